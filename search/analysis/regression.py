"""Fits a chance of winning to the results of games."""

import numpy as np


def logistic_regression(
    terms: np.ndarray, won: np.ndarray, offset: np.ndarray | float = 0.0, pull: float = 1.0
) -> np.ndarray:
    """The weights of what `terms` add to the log-odds in `offset`, by Newton's method.

    The `pull` toward zero is for when every game went one way.
    """
    # It starts from a straight line, for it diverges from zero.
    weights: np.ndarray = np.linalg.lstsq(terms, 2 * won - 1 - offset, rcond=None)[0]
    for _ in range(20):
        chance = 1 / (1 + np.exp(np.clip(-terms @ weights - offset, -30, 30)))
        curvature = (terms.T * chance * (1 - chance)) @ terms + pull * np.eye(len(weights))
        weights += np.linalg.solve(curvature, terms.T @ (won - chance) - pull * weights)
    return weights
