"""All that reaches into Numba."""
