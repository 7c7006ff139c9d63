"""Judge a data file against a policy of guardrails.

Each verdict is within, breached, inconclusive or not assessable. The exit status is 0 only when
every verdict is within, and otherwise 1, so the command can gate a pipeline.
"""

import argparse
from pathlib import Path

from evenhand_site.cli.audit_flags import add_audit_flags, spec_from
from evenhand_site.cli.output import add_format, print_json
from evenhand_site.cli.progress import progress_line

EXAMPLE = (
    "evenhand check applicants.csv --policy policy.yaml --sex Gender --outcome Status "
    "--favorable Advanced"
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--policy", metavar="FILE", type=Path, required=True, help="see `evenhand policy`"
    )
    parser.add_argument(
        "--analysis", metavar="TITLE", help="which of several to judge (default: the decision)"
    )
    parser.add_argument("--detail", action="store_true", help="also print every category")
    add_format(parser)
    add_audit_flags(parser)


def run(arguments: argparse.Namespace) -> int:
    from evenhand.library import check
    from evenhand.presentation.guardrails import check_blocks
    from evenhand.presentation.text import print_blocks

    with progress_line("Reading") as progress:
        found = check(
            arguments.file,
            policy=arguments.policy,
            analysis=arguments.analysis,
            join=arguments.join,
            mapping=spec_from(arguments),
            progress=progress,
        ).result
    if arguments.format == "json":
        print_json(found)
    else:
        print_blocks(check_blocks(found), detail=arguments.detail)
    return 0 if found.passed else 1
