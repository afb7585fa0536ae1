"""Answers as plain sentences, which read well aloud: no boxes, colours or columns."""
