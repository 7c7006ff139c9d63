"""The pages that every area shares: organizations, systems, people and activity."""
