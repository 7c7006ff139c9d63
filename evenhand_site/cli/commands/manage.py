"""Run one of Django's management commands on an installation."""

import argparse

from evenhand_site.cli.data_dir import add_data_dir

EXAMPLE = "evenhand manage --data-dir ./evenhand-data migrate"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_dir(parser)
    parser.add_argument("django", nargs=argparse.REMAINDER, metavar="COMMAND ...")


def run(arguments: argparse.Namespace) -> int:
    from django.core.management import execute_from_command_line

    from evenhand_site.installation import start_django

    start_django(arguments.data_dir)
    execute_from_command_line(["evenhand manage", *arguments.django])
    return 0
