"""Check that a published audit's rates and ratios reproduce and add up.

The file has one row for each category, and the columns sex, race_ethnicity, applicants, selected,
published_rate and published_impact_ratio. Leave blank whatever was not published; a row with both
a sex and a race is intersectional. Exits 0 if nothing is found, and 1 if there is a discrepancy.
"""

import argparse
from pathlib import Path

from evenhand_site.cli.output import add_format, print_json

EXAMPLE = "evenhand check-table vendor-audit.csv"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the table, as CSV or a workbook")
    add_format(parser)


def run(arguments: argparse.Namespace) -> int:
    from evenhand.analysis.published import check_published
    from evenhand.presentation.published import published_blocks
    from evenhand.presentation.text import print_blocks

    check = check_published(arguments.file)
    if arguments.format == "json":
        print_json(check)
    else:
        print_blocks(published_blocks(check))
    return 0 if check.reproduces else 1
