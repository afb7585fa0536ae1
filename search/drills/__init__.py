"""Positions to practise on, and when each is due. Only `finding` loads Numba."""
