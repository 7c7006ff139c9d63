"""Show what changed between two audits of the same system.

Each file is the output of `evenhand audit ... --format json`. A change is a result, not an error:
the exit status is 0.
"""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from evenhand.errors import InputError
from evenhand_site.cli.output import add_format, print_json

if TYPE_CHECKING:
    from evenhand.result import Result

EXAMPLE = "evenhand compare 2025.json 2026.json"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("previous", type=Path, metavar="PREVIOUS", help="the earlier result")
    parser.add_argument("current", type=Path, metavar="CURRENT", help="the later result")
    add_format(parser)


def run(arguments: argparse.Namespace) -> int:
    from evenhand.analysis.comparison import compare
    from evenhand.presentation.comparison import comparison_section
    from evenhand.presentation.text import print_blocks

    comparison = compare(_read_result(arguments.previous), _read_result(arguments.current))
    if arguments.format == "json":
        print_json(comparison)
    else:
        print_blocks([comparison_section(comparison)])
    return 0


def _read_result(path: Path) -> "Result":
    import json

    import msgspec

    from evenhand.result import Result

    try:
        # json.loads also takes the UTF-16 that PowerShell's ">" writes.
        result = msgspec.convert(json.loads(path.read_bytes()), Result)
    except (ValueError, msgspec.ValidationError, RecursionError) as error:
        raise InputError(
            f"{path} is not an audit result that this release can read ({error}). "
            "Save one with: evenhand audit FILE ... --format json"
        ) from None
    rows = (row for one in result.analyses for table in one.tables for row in table.rows)
    for row in rows:
        ratio_fits = not row.exact_ratio or (row.count and row.exact_ratio[1] > 0)
        if not (0 <= row.selected <= row.count and ratio_fits and result.benchmark[1] > 0):
            raise InputError(f"{path} holds impossible figures. Run the audit again.")
    return result
