"""What each phone may tap, and what a tap does. It needs no browser and no server."""
