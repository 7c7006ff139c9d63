"""Finds the commands, and turns unusable input into a message and exit status 2."""

import argparse
import gc
import importlib
import io
import os
import pkgutil
import sys
from collections.abc import Sequence

from evenhand.errors import InputError
from evenhand.version import __version__
from evenhand_site.cli import commands

UNUSABLE_INPUT = 2
INTERRUPTED = 130
PIPE_CLOSED = 141

# For each setting that a refusal can name, the flags that set it.
_FLAGS = {
    "labels": "--map 'COL:VALUE=CATEGORY'",
    "unfavorable": "--favorable V, --unfavorable V or --not-assessed V",
    "truth_unfavorable": "--truth-favorable V, --truth-unfavorable V or --not-assessed V",
    "tiers": "--tiers V ... or --not-assessed V",
    "stages": "--stages V ... or --not-assessed V",
    "where": "--where COL=VALUE",
    "repeats": "--repeats first, last or best, or --repeats-within COL",
    "sheet": "--sheet NAME",
    "join_layout.sheet": "--join-sheet NAME",
    "header_row": "--header-row N",
    "encoding": "--encoding NAME",
    "decimal": "--decimal . or --decimal ,",
    "date_order": "--date-order mdy or --date-order dmy",
}


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="evenhand",
        description="Bias audits and signed, checkable reports for AI that decides about people.",
        epilog="example:\n  evenhand audit --help",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"evenhand {__version__}")
    choices = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for found in pkgutil.iter_modules(commands.__path__):
        module = importlib.import_module(f"{commands.__name__}.{found.name}")
        description = module.__doc__ or ""
        command = choices.add_parser(
            found.name.replace("_", "-"),
            help=description.partition("\n")[0],
            description=description,
            epilog=f"example:\n  {module.EXAMPLE}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    # Imports make many objects and no garbage. The default would search them some hundred times.
    gc.set_threshold(100_000)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A label that the terminal's code page lacks must not end the run.
        sys.stdout.reconfigure(errors="replace")
    arguments = build_parser().parse_args(argv)
    try:
        return arguments.run(arguments)
    except InputError as error:
        return _refuse(f"{error}{_flag_hint(error.option, arguments)}")
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough. Python would flush again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        return _refuse(f"{place}{error.strerror or error}")
    except KeyboardInterrupt:
        return INTERRUPTED


def _flag_hint(option: str | None, arguments: argparse.Namespace) -> str:
    flags = _FLAGS.get(option or "")
    # Not every command that reads a table has the flags of `audit`.
    if flags and hasattr(arguments, flags.split()[0].removeprefix("--").replace("-", "_")):
        return f"\nUse {flags}"
    return ""


def _refuse(message: str) -> int:
    from evenhand.presentation.text import printable

    print(f"evenhand: {printable(message)}", file=sys.stderr)
    return UNUSABLE_INPUT
