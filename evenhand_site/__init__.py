"""The site, its workers and the command line."""
