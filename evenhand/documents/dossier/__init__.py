"""What an organization writes about its own system: the AI Act’s documents, and model cards."""
