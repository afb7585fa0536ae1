"""What the `set` lines do. Their entries are in `repairs`."""
