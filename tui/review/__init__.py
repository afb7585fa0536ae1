"""Shows a review: in the app, as text, as JSON and as a page."""
