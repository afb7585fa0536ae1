"""What matters in a turn: the stakes, the needs, a plan's purpose and its price.

`telling` and `closed_hands` are cheap to import. The other modules load Numba.
"""
