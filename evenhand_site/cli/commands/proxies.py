"""Rank features by how well they reveal a protected attribute, and audit the data.

Strength is measured on held-out rows. With an outcome, it also shows how much of the gap goes with
each feature; with --by and --by-period, signs of a feedback loop. It needs the mitigation extra.
"""

import argparse

from evenhand.errors import InputError
from evenhand_site.cli.audit_flags import add_audit_flags, spec_from
from evenhand_site.cli.feature_flags import add_feature_flags
from evenhand_site.cli.output import add_format, print_json
from evenhand_site.cli.progress import progress_line

EXAMPLE = (
    "evenhand proxies applicants.csv --sex Gender --outcome Status --favorable Advanced "
    "--feature ZIP --feature School"
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--population",
        metavar="'COL:CATEGORY=SHARE'",
        action="append",
        default=[],
        help="a group's share of a reference population, such as sex:Female=0.47 (repeatable)",
    )
    add_format(parser)
    add_feature_flags(parser)
    add_audit_flags(parser)


def run(arguments: argparse.Namespace) -> int:
    from evenhand.presentation.proxies import proxy_blocks
    from evenhand.presentation.text import print_blocks
    from evenhand.remedies.library import proxies

    with progress_line("Scanning") as progress:
        scan = proxies(
            arguments.file,
            feature=arguments.feature,
            categorical=arguments.categorical,
            population=_population(arguments.population),
            seed=arguments.seed,
            join=arguments.join,
            mapping=spec_from(arguments),
            progress=progress,
        ).result
    if arguments.format == "json":
        print_json(scan)
    else:
        print_blocks(proxy_blocks(scan))
    return 0


def _population(texts: list[str]) -> dict[str, dict[str, float]]:
    population: dict[str, dict[str, float]] = {}
    for text in texts:
        left, _, share = text.rpartition("=")
        try:
            table, category = left.rsplit(":", 1)
            value = float(share.removesuffix("%")) / (100 if share.endswith("%") else 1)
        except ValueError:
            raise InputError(
                f"--population “{text}” must read COL:CATEGORY=SHARE, such as sex:Female=0.47."
            ) from None
        population.setdefault(table, {})[category] = value
    return population
