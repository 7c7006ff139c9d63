"""Run the site and, unless a broker is configured, its workers.

The first start creates the installation and prints a link that sets up its first account.
"""

import argparse

from evenhand_site.cli.address import add_address
from evenhand_site.cli.data_dir import add_data_dir

EXAMPLE = "evenhand serve --data-dir ./evenhand-data --port 8000"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_dir(parser)
    add_address(parser)


def run(arguments: argparse.Namespace) -> int:
    from evenhand_site.server.serving import listen, open_installation, serve

    with listen(arguments.host, arguments.port) as listener:
        open_installation(arguments.data_dir)
        serve(listener, _greeting)
    return 0


def _greeting(address: str) -> str:
    from django.conf import settings
    from django.urls import reverse

    from compliance.accounts.services.setup import setup_token

    lines = [f"Evenhand is running at {address}/", f"Its data is in {settings.DATA_DIR}"]
    if settings.BROKER_URL:
        lines.append("A broker is configured, so jobs wait for `evenhand worker`.")
    if token := setup_token():
        link = address + reverse("setup", args=[token])
        lines.append(f"\nOpen this link to create your account and organization:\n  {link}\n")
    return "\n".join([*lines, "Press Ctrl-C to stop."])
