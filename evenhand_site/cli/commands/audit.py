"""Compute selection or scoring rates and impact ratios from a data file.

Needs no server. Column names and values match whatever their letter case and outer spaces.
A low ratio is a result, not an error: the exit status is 0.
"""

import argparse
import sys
from pathlib import Path

from evenhand_site.cli.audit_flags import add_audit_flags, check_target, spec_from
from evenhand_site.cli.output import add_format, print_json
from evenhand_site.cli.progress import progress_line

EXAMPLE = (
    "evenhand audit applicants.csv --sex Gender --race Race --outcome Status --favorable Advanced"
)

# Each flag, the method of `Audit` that writes its file, and its help.
_FILES = (
    ("pdf", "save_pdf", "write the report, marked as unsigned"),
    ("xlsx", "save_workbook", "write a workbook with live formulas"),
    ("problem_rows", "save_problem_rows", "list excluded, unknown and unmatched rows, as CSV"),
    ("save_mapping", "save_mapping", "write these settings, for --mapping"),
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_audit_flags(parser)
    add_format(parser, "csv")
    output = parser.add_argument_group("output")
    output.add_argument("--name", help="what to call this audit in a report")
    output.add_argument(
        "--detail", action="store_true", help="also print tests, bounds, strata and labels"
    )
    for name, _, purpose in _FILES:
        output.add_argument(f"--{name.replace('_', '-')}", metavar="FILE", type=Path, help=purpose)


def run(arguments: argparse.Namespace) -> int:
    from evenhand.library import audit

    wanted = [(path, method) for name, method, _ in _FILES if (path := getattr(arguments, name))]
    for path, _ in wanted:
        check_target(path, arguments)
    spec = spec_from(arguments)
    with progress_line("Reading") as progress:
        done = audit(arguments.file, join=arguments.join, mapping=spec, progress=progress)
    for path, method in wanted:
        getattr(done, method)(path)
        print(f"Wrote {path}", file=sys.stderr)

    if arguments.format == "json":
        print_json(done.result)
    elif arguments.format == "csv":
        from evenhand.documents.tabular import tables_csv

        sys.stdout.buffer.write(tables_csv([done.result]))
    else:
        from evenhand.presentation.outline import outline
        from evenhand.presentation.text import print_blocks

        print_blocks(outline(done.result), detail=arguments.detail)
        if not arguments.detail:
            print("\nAdd --detail for tests, missing-data bounds, labels and judgment calls.")
    return 0
