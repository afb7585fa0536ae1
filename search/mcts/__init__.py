"""The tree search from its root: proposing plans, sharing the budget, and per-thread memory."""
