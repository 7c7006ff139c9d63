"""Setting up monitors, receiving batches, evaluating, and reminding."""
