"""One file for each family of remedies. Each learns from the training rows alone."""
