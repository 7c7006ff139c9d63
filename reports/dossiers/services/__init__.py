"""Every change to a system’s paperwork."""
