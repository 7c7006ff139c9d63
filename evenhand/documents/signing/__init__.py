"""PAdES signatures on reports: keys, signing, and verification with no server."""

import warnings

# pyHanko's own import of DSA, which no report uses, would put this on every user's terminal.
warnings.filterwarnings("ignore", "DSA is deprecated")
