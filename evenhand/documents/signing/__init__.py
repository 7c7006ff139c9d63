"""PAdES signatures on reports: keys, signing, and verification with no server."""
