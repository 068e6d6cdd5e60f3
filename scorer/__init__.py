"""Scores relations against gold ones."""
