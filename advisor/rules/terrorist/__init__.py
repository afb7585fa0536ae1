"""The Bio-Terrorist challenge: what the team sees, what follows from it, and the truth."""
