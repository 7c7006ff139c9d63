"""The forms that set up an audit, one for each step."""
