"""Every reading of a report."""
