"""Reads. An auditor is refused all of them."""
