"""Turns a file as people really save it into a Sample, and accounts for every row."""
