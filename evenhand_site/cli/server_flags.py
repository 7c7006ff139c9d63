"""The flags that the server's commands share."""

import argparse
from pathlib import Path

DEFAULT_PORT = 8000


def add_data_dir(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data-dir",
        type=Path,
        metavar="DIR",
        help="where the installation keeps its database, files and keys "
        "(default: $EVENHAND_DATA_DIR, or ./evenhand-data)",
    )


def add_address(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)"
    )
    parser.add_argument(
        "--port",
        type=int,
        default=DEFAULT_PORT,
        metavar="N",
        help="the port to listen on; 0 takes any free one (default: %(default)s)",
    )
