"""Everything that looks ahead. Importing this package loads neither Numba nor OR-Tools."""
