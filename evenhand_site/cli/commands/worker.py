"""Run background jobs for an installation.

With EVENHAND_BROKER_URL set, these are Celery workers. Each takes one job at a time.
"""

import argparse

from evenhand_site.cli.data_dir import add_data_dir

EXAMPLE = "evenhand worker --data-dir /srv/evenhand --queue quick --queue heavy --queue heavy"
QUEUES = ("quick", "heavy")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_dir(parser)
    parser.add_argument(
        "--queue",
        action="append",
        choices=QUEUES,
        help="start one worker on this queue; repeat for more (default: one on each)",
    )


def run(arguments: argparse.Namespace) -> int:
    import threading

    from evenhand_site.installation import require_database, start_django
    from evenhand_site.server.supervisor import workers

    start_django(arguments.data_dir)
    require_database()
    queues = arguments.queue or QUEUES
    with workers(queues):
        print(f"Starting workers: {', '.join(queues)}. Press Ctrl-C to stop.", flush=True)
        threading.Event().wait()
    return 0
