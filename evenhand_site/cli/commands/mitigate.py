"""Test less discriminatory alternatives, and compare each with today's policy.

Methods train a stand-in model on the features, and are measured on held-out rows. With no --truth,
the outcome is the label to learn. The same seed gives the same result. It needs the mitigation
extra.
"""

import argparse
import sys
from datetime import date
from pathlib import Path

from evenhand.errors import InputError
from evenhand_site.cli.audit_flags import add_audit_flags, check_target, spec_from
from evenhand_site.cli.feature_flags import add_feature_flags
from evenhand_site.cli.output import add_format, print_json
from evenhand_site.cli.progress import progress_line

EXAMPLE = (
    "evenhand mitigate applicants.csv --sex Gender --outcome Status --favorable Advanced "
    "--feature Years --feature School --method reweight --seed 1"
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--policy", metavar="FILE", type=Path, help="guardrails to judge each by")
    parser.add_argument("--detail", action="store_true", help="also print recall and precision")
    parser.add_argument(
        "--write-rows",
        metavar="FILE",
        type=Path,
        help="write one method's weights or resampled training rows, as CSV",
    )
    add_format(parser)
    add_feature_flags(parser)

    add = parser.add_argument_group("alternatives").add_argument
    add(
        "--method",
        metavar="M",
        action="append",
        help="reweight, oversample, undersample, smote, drop_proxies, constrained, adversarial, "
        "cutoff or recalibrate (repeatable; default: all of these)",
    )
    add("--target", metavar="TABLE", help="the groups to even out (default: all, crossed)")
    add("--drop", metavar="COL", action="append", default=[], help="for drop_proxies (repeatable)")
    add("--new-cutoff", metavar="X", type=float, help="for cutoff (default: searched for)")
    add(
        "--retrained",
        metavar="COL",
        action="append",
        default=[],
        help="scores from your own retrained model (repeatable)",
    )
    add("--retrained-file", metavar="FILE", type=Path, help="a file with those scores and the id")

    add = parser.add_argument_group(
        "the methods group_cutoffs and group_calibration",
        "They are refused for US employment, and elsewhere need all four flags.",
    ).add_argument
    add("--not-us-employment", action="store_true", help="declare that this is another use")
    add("--approved-by", metavar="NAME", help="who in legal approved")
    add("--approved-on", metavar="YYYY-MM-DD", type=date.fromisoformat, help="when")
    add("--approval-reference", metavar="TEXT", help="where the advice is recorded")
    add_audit_flags(parser)


def run(arguments: argparse.Namespace) -> int:
    from evenhand.presentation.mitigation import mitigation_blocks
    from evenhand.presentation.text import print_blocks
    from evenhand.remedies.library import mitigate

    if arguments.write_rows:
        _check_rows_target(arguments)
    with progress_line("Comparing") as progress:
        done = mitigate(
            arguments.file,
            feature=arguments.feature,
            categorical=arguments.categorical,
            method=arguments.method,
            seed=arguments.seed,
            policy=arguments.policy,
            target=arguments.target,
            drop=arguments.drop,
            new_cutoff=arguments.new_cutoff,
            retrained=arguments.retrained,
            retrained_file=arguments.retrained_file,
            us_employment=not arguments.not_us_employment,
            approval=_approval(arguments),
            join=arguments.join,
            mapping=spec_from(arguments),
            progress=progress,
        )
    if arguments.write_rows:
        done.save_rows(arguments.write_rows)
        print(f"Wrote {arguments.write_rows}. It holds applicant rows.", file=sys.stderr)
    if arguments.format == "json":
        print_json(done.result)
    else:
        print_blocks(mitigation_blocks(done.result), detail=arguments.detail)
    return 0


def _approval(arguments: argparse.Namespace) -> dict[str, object] | None:
    given = arguments.approved_by, arguments.approved_on, arguments.approval_reference
    return dict(zip(("by", "on", "reference"), given, strict=True)) if all(given) else None


def _check_rows_target(arguments: argparse.Namespace) -> None:
    from evenhand.remedies.plan_checks import writable_method

    path = arguments.write_rows
    writable_method(arguments.method or ())
    check_target(path, arguments)
    for read in filter(None, (arguments.retrained_file, arguments.policy, arguments.mapping)):
        if path.exists() and path.samefile(read):
            raise InputError(f"{path} is one of the input files. Choose another name for the rows.")
