"""How well a table plays, and its own chance of winning.

Only `regret`, `players` and `fitting` load Numba. The other modules are cheap to import.
"""
