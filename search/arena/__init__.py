"""Whole games on hidden decks, played by the same advice as the app's."""
