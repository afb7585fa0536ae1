"""A game in progress, for any front end. Start at `game.LiveGame` and `view.GameView`."""
