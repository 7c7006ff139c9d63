"""Attest a prepared report with your own PKCS#12 key, on your own machine.

Download the PDF from the report's page, read it, sign it here and upload the result. The key's
password is asked for, or read from EVENHAND_KEY_PASSWORD.
"""

import argparse
import getpass
import os
import sys
from datetime import UTC, datetime
from pathlib import Path

from evenhand.errors import InputError
from evenhand_site.cli.output import add_format, print_json

EXAMPLE = "evenhand sign report.pdf --key auditor.p12 --output report-signed.pdf"
PASSWORD_VARIABLE = "EVENHAND_KEY_PASSWORD"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("pdf", type=Path, metavar="PDF", help="the report, as downloaded")
    parser.add_argument(
        "--key", type=Path, required=True, metavar="P12", help="your key, as a .p12 or .pfx file"
    )
    parser.add_argument(
        "--output", type=Path, metavar="PDF", help="a new file to write (default: NAME-signed.pdf)"
    )
    parser.add_argument(
        "--timestamp-url", default="", metavar="URL", help="an RFC 3161 timestamp service"
    )
    add_format(parser)


def run(arguments: argparse.Namespace) -> int:
    from evenhand.documents.signing.own_key import open_key, sign_with_own_key

    pdf, pkcs12 = arguments.pdf.read_bytes(), arguments.key.read_bytes()
    output = arguments.output or arguments.pdf.with_name(f"{arguments.pdf.stem}-signed.pdf")
    if output.exists():
        raise InputError(f"{output} already exists. Name a new file with --output.")
    signed = sign_with_own_key(
        pdf,
        open_key(pkcs12, _password(arguments.key), str(arguments.key)),
        now=datetime.now(UTC),
        name=str(arguments.pdf),
        timestamp_url=arguments.timestamp_url,
    )
    output.write_bytes(signed)
    if arguments.format == "json":
        print_json({"output": str(output)})
    else:
        print(f"Signed. Upload {output} on the report's page.")
    return 0


def _password(key: Path) -> str:
    if PASSWORD_VARIABLE in os.environ:
        return os.environ[PASSWORD_VARIABLE]
    if not sys.stdin.isatty():
        raise InputError(f"There is no terminal to ask for the password. Set {PASSWORD_VARIABLE}.")
    return getpass.getpass(f"Password for {key}: ")
