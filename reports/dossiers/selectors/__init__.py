"""Every reading of a system’s paperwork. Auditors see none of it."""
