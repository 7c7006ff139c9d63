"""Checks a bundle, and recomputes its figures from the data."""
