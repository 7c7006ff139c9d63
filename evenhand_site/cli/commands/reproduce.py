"""Recompute every figure of a report from its bundle and its data.

Exits 0 if the report reproduces, 1 if a check fails or cannot be confirmed, and 2 if the bundle
cannot be read or a data file is lacking.
"""

import argparse
from pathlib import Path

from evenhand_site.cli.output import add_format, print_json

EXAMPLE = "evenhand reproduce bundle.zip --data applicants.csv"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("bundle", type=Path, metavar="BUNDLE", help="the report's bundle.zip")
    parser.add_argument(
        "--data",
        type=Path,
        action="append",
        required=True,
        metavar="FILE",
        help="a file that was audited; repeat it for each one, in any order",
    )
    add_format(parser)


def run(arguments: argparse.Namespace) -> int:
    from evenhand.documents.reproduction.explanation import reproduction_blocks
    from evenhand.documents.reproduction.reproduce import reproduce
    from evenhand.presentation.text import print_blocks
    from evenhand_site.cli.progress import progress_line

    with progress_line("Recomputing") as progress:
        reproduction = reproduce(arguments.bundle, arguments.data, progress=progress)
    if arguments.format == "json":
        print_json(reproduction)
    else:
        print_blocks(reproduction_blocks(reproduction))
    return 0 if reproduction.reproduced else 1
