"""Reports of record: the snapshot, its PDF and exports, signatures and verification."""

import warnings

# pyHanko's own import of DSA, which no report uses, would put this on every user's terminal.
warnings.filterwarnings("ignore", "DSA is deprecated")
