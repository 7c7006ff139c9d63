"""Check every organization's activity log for altered or missing entries.

Exits with 1 if a chain is broken. Keep the printed fingerprints outside the installation: given
back with --expect, they also expose a log that was rewritten whole or cut short.
"""

import argparse

from evenhand_site.cli.data_dir import add_data_dir
from evenhand_site.cli.output import add_format, print_json

EXAMPLE = "evenhand verify-log --data-dir ./evenhand-data"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_dir(parser)
    parser.add_argument(
        "--expect",
        action="append",
        default=[],
        type=str.lower,
        metavar="FINGERPRINT",
        help="a fingerprint from an earlier check or a report, which must still be in a log",
    )
    add_format(parser)


def run(arguments: argparse.Namespace) -> int:
    from evenhand_site.installation import start_existing

    start_existing(arguments.data_dir)
    from compliance.accounts.log import verify_chain
    from compliance.accounts.models import LogEntry, Organization

    checks = {org.slug: verify_chain(org) for org in Organization.objects.order_by("slug")}
    missing = [one for one in arguments.expect if not LogEntry.objects.filter(digest=one).exists()]
    whole = not missing and not any(check.fault for check in checks.values())
    if arguments.format == "json":
        print_json({"whole": whole, "organizations": checks, "missing": missing})
    else:
        for slug, check in checks.items():
            intact = f"whole through entry {check.head.length:,}, fingerprint {check.head.digest}"
            print(f"{slug}: BROKEN. {check.fault}" if check.fault else f"{slug}: {intact}")
        for fingerprint in missing:
            print(f"MISSING: no entry has the fingerprint {fingerprint}")
        if not checks:
            print("This installation has no organizations, and so no log.")
    return 0 if whole else 1
