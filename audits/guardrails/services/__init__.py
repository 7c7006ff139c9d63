"""Writing policies, acting on verdicts, searching for cutoffs, and releasing."""
