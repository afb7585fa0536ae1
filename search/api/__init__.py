"""Risk, advice and a review for other programs."""
