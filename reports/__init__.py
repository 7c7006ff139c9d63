"""Report versions, sign-offs and publication."""
