"""Sign with a new key from now on, and erase the old one.

Reports already signed still verify, because trust.pem keeps every earlier certificate. Anyone who
checks newer reports needs a fresh copy of it.
"""

import argparse

from evenhand.errors import InputError
from evenhand_site.cli.data_dir import add_data_dir
from evenhand_site.cli.output import add_format, print_json

EXAMPLE = "evenhand rotate-keys --data-dir ./evenhand-data"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_dir(parser)
    add_format(parser)


def run(arguments: argparse.Namespace) -> int:
    from evenhand_site.installation import data_dir_from_environment, start_django

    data_dir = arguments.data_dir or data_dir_from_environment()
    if not (data_dir / "keys").is_dir():
        raise InputError(f"{data_dir} holds no installation. Name its folder with --data-dir.")
    start_django(data_dir)

    from django.utils import timezone

    from evenhand.documents.signing.certificates import fingerprint
    from reports.keys import installation_authority

    authority = installation_authority()
    authority.rotate(now=timezone.now())
    roots = [fingerprint(root).hex() for root in authority.roots()]
    if arguments.format == "json":
        print_json({"roots": roots})
    else:
        print(f"New signatures rest on the certificate with SHA-256 {roots[-1]}.")
        print(f"trust.pem now holds {len(roots)} certificates. Send it to whoever checks reports.")
    return 0
