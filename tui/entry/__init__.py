"""Turns keys into entries, as dialogues of short questions. Nothing here needs a screen."""
