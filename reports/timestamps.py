"""The timestamp service that this installation's signatures use."""

import os


def timestamp_url() -> str:
    """Empty if there is none."""
    return os.environ.get("EVENHAND_TIMESTAMP_URL", "")
