"""Versioned policies, their verdicts on runs, and releases."""
