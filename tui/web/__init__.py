"""The game in a phone's browser. It draws what `tui.taps` offers, and sends the taps back."""
