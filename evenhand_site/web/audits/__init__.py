"""The pages of the audits app."""
