"""A game in progress, with all that the app knows about it. Nothing here needs a screen."""
