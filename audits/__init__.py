"""Datasets, audits and their runs."""
