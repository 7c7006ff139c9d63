"""Investigations, from a breach to a decision and a retest."""
