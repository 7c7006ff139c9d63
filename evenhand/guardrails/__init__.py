"""Policies of guardrails, their verdicts on counts, and the search for cutoffs that meet them."""
