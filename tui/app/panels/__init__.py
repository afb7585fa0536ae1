"""The panels around the map. Each is a function from the sitting and a size to lines of text."""
