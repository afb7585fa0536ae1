"""The team plan: hand-overs, builds and cures, scheduled from the cards in hand."""
