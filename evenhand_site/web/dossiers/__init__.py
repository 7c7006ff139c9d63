"""A system’s Documents tab."""
