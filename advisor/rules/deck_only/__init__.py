"""A game that tracks only the infection deck: no seats, no board, and any cards."""
