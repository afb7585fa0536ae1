"""The board on screen, for any position."""
