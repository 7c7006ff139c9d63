"""Reports of record: the snapshot, its PDF and exports, signatures and verification."""
