"""Search every cutoff for those that meet a policy of guardrails.

Tries each distinct score as one cutoff for everyone, and names the guardrails that conflict.
A conflict is a result, not an error: the exit status is 0 either way.
"""

import argparse
from pathlib import Path

from evenhand.errors import InputError
from evenhand_site.cli.audit_flags import add_audit_flags, spec_from
from evenhand_site.cli.output import add_format, print_json
from evenhand_site.cli.progress import progress_line

EXAMPLE = (
    "evenhand feasibility scores.csv --policy policy.yaml --sex Gender --score Score "
    "--truth Qualified --truth-favorable Yes"
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--policy", metavar="FILE", type=Path, required=True, help="see `evenhand policy`"
    )
    parser.add_argument("--at", metavar="X", type=float, help="describe this cutoff in full")
    parser.add_argument(
        "--hold",
        metavar="CATEGORY=X",
        action="append",
        help="fix one category's cutoff and search everyone else's; a diagnostic that needs "
        "counsel, and never a remedy in US employment",
    )
    add_format(parser)
    add_audit_flags(parser)


def run(arguments: argparse.Namespace) -> int:
    from evenhand.library import feasibility
    from evenhand.presentation.feasibility import feasibility_blocks
    from evenhand.presentation.text import print_blocks

    with progress_line("Reading") as progress:
        found = feasibility(
            arguments.file,
            policy=arguments.policy,
            hold=dict(map(_held, arguments.hold)) if arguments.hold else None,
            at=arguments.at,
            join=arguments.join,
            mapping=spec_from(arguments),
            progress=progress,
        ).result
    if arguments.format == "json":
        print_json(found)
    else:
        print_blocks(feasibility_blocks(found))
    return 0


def _held(text: str) -> tuple[str, float]:
    try:
        category, cutoff = text.rsplit("=", 1)
        return category.strip(), float(cutoff)
    except ValueError:
        raise InputError(f"--hold “{text}” must read CATEGORY=X, such as Male=0.5.") from None
