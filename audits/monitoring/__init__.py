"""Batches of decisions, judged over windows of time."""
