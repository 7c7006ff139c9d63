"""Notices in the app, by email and by webhook."""
