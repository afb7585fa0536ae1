"""A review in words, and as a page of HTML and SVG."""
