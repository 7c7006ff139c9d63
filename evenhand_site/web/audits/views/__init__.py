"""The views of the audits app, one module for each step."""
