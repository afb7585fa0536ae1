"""The panels around the map. Each is a function from the live game and a size to lines of text."""
