"""Searching and sampling: the turn planner, the tree, risk and self-play."""
