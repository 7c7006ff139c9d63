"""Write a workbook that tells a client which data an audit needs."""

import argparse
from pathlib import Path

EXAMPLE = "evenhand data-request request.xlsx"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a new .xlsx file")


def run(arguments: argparse.Namespace) -> int:
    from evenhand.ingest.request import data_request

    with arguments.file.open("xb") as out:
        out.write(data_request())
    print(f"Wrote {arguments.file}")
    return 0
