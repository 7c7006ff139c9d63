"""Print a link with which someone who forgot their password sets a new one.

The link works once, for a day. Making it is recorded in the log of each of their organizations.
"""

import argparse

from evenhand_site.cli.address import DEFAULT_PORT
from evenhand_site.cli.data_dir import add_data_dir

EXAMPLE = "evenhand reset-password --data-dir ./evenhand-data pat@example.com"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("email", metavar="EMAIL")
    add_data_dir(parser)
    parser.add_argument(
        "--port",
        type=int,
        default=DEFAULT_PORT,
        metavar="N",
        help="the site's port, if EVENHAND_PUBLIC_URL is not set (default: %(default)s)",
    )


def run(arguments: argparse.Namespace) -> int:
    from evenhand_site.installation import start_existing

    start_existing(arguments.data_dir)
    from django.conf import settings
    from django.urls import reverse

    from compliance.accounts.services.passwords import allow_password_reset

    address = settings.PUBLIC_URL or f"http://127.0.0.1:{arguments.port}"
    print(address + reverse("reset_password", args=allow_password_reset(email=arguments.email)))
    return 0
