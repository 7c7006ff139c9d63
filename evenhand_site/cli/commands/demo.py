"""Run the site with a made-up organization, and print a sign-in for each role.

With --export, write one approved audit's files instead, and exit.
"""

import argparse
import sys
from functools import partial
from pathlib import Path

from evenhand_site.cli.address import add_address

EXAMPLE = "evenhand demo --data-dir ./evenhand-demo --export ./sample"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data-dir",
        type=Path,
        default=Path("evenhand-demo"),
        metavar="DIR",
        help="where the demo keeps its database, files and keys (default: ./%(default)s)",
    )
    add_address(parser)
    parser.add_argument("--export", type=Path, metavar="OUT", help="the folder to write to")


def run(arguments: argparse.Namespace) -> int:
    from evenhand_site.server.serving import listen, serve

    if arguments.export:
        _open(arguments.data_dir)
        from evenhand_site.demo.build import export_demo

        print("\n".join(f"Wrote {path}" for path in export_demo(arguments.export)))
        return 0
    with listen(arguments.host, arguments.port) as listener:
        serve(listener, partial(_greeting, _open(arguments.data_dir)))
    return 0


def _open(data_dir: Path) -> dict[str, str]:
    from evenhand_site.server.serving import open_installation

    print("Preparing the demo…", file=sys.stderr)
    open_installation(data_dir)
    # Models can be imported only once Django has started.
    from evenhand_site.demo.build import open_demo

    return open_demo()


def _greeting(passwords: dict[str, str], address: str) -> str:
    import threading
    import webbrowser

    from evenhand_site.demo.cast import email_of

    if sys.stdout.isatty():
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    sign_ins = (f"  {role:<11} {email_of(role):<23} {word}" for role, word in passwords.items())
    return "\n".join(
        [
            f"Evenhand is running at {address}/",
            "Its organization, people and applicants are made up. Sign in as:\n",
            f"  {'Role':<11} {'Email':<23} Password",
            *sign_ins,
            "\nPress Ctrl-C to stop.",
        ]
    )
