"""What can be said of a position without the tree: risk, evaluation, counting and routes."""
