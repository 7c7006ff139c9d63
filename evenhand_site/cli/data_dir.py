"""The `--data-dir` flag that the server's commands share."""

import argparse
from pathlib import Path


def add_data_dir(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data-dir",
        type=Path,
        metavar="DIR",
        help="where the installation keeps its database, files and keys "
        "(default: $EVENHAND_DATA_DIR, or ./evenhand-data)",
    )
