"""The `--host` and `--port` flags of the commands that serve the site."""

import argparse

DEFAULT_PORT = 8000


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
