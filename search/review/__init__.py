"""The review of a game: which decisions mattered, and what was luck.

Only `analysis`, `grading`, `routine` and `luck` load Numba. The other modules are cheap to import.
"""
