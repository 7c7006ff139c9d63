"""The `--format` flag that commands share."""

import argparse
import sys


def add_format(parser: argparse.ArgumentParser, *others: str) -> None:
    parser.add_argument(
        "--format",
        choices=("table", "json", *others),
        default="table",
        help="what to print (default: table)",
    )


def print_json(value: object) -> None:
    import msgspec

    sys.stdout.buffer.write(msgspec.json.encode(value) + b"\n")
