"""Every change to a report."""
