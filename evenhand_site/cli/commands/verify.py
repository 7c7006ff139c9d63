"""Check a signed report offline: who signed what, and when.

Exits 0 if the file is exactly as it was signed by people whom the trust file vouches for, 1 if it
is altered, unsigned, untrusted or short of --require, and 2 if it is not a PDF.
"""

import argparse
from pathlib import Path

from evenhand_site.cli.output import add_format, print_json

EXAMPLE = "evenhand verify report.pdf --trust trust.pem --require approved"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("pdf", type=Path, metavar="PDF", help="the signed report")
    parser.add_argument(
        "--trust",
        type=Path,
        required=True,
        metavar="PEM",
        help="the issuer's trust.pem, obtained apart from the report",
    )
    parser.add_argument(
        "--require",
        choices=("attested", "approved"),
        default="attested",
        help="the least status that passes; approval with conditions counts as approved",
    )
    parser.add_argument(
        "--timestamp-trust",
        type=Path,
        metavar="PEM",
        help="root certificates of the timestamp services that you trust",
    )
    add_format(parser)


def run(arguments: argparse.Namespace) -> int:
    import msgspec

    from evenhand.documents.signing import explanation
    from evenhand.documents.signing.certificates import read_trust
    from evenhand.documents.signing.verification import verify
    from evenhand.presentation.blocks import Paragraph

    roots = read_trust(arguments.trust.read_bytes(), str(arguments.trust))
    clocks = arguments.timestamp_trust
    verdict = verify(
        arguments.pdf.read_bytes(),
        roots,
        timestamp_roots=read_trust(clocks.read_bytes(), str(clocks)) if clocks else (),
        name=str(arguments.pdf),
    )
    passed = verdict.approved if arguments.require == "approved" else verdict.valid
    if arguments.format == "json":
        check = {"passed": passed, "required": arguments.require}
        limits = {"cannot_know": explanation.OFFLINE_LIMITS}
        print_json(check | msgspec.structs.asdict(verdict) | limits)
    else:
        from evenhand.presentation.text import print_blocks

        blocks = explanation.verdict_blocks(verdict)
        if verdict.valid:
            blocks += (explanation.offline_limits(),)
        if verdict.valid and not passed:
            unmet = "Failed: approval is required, and this file has no legal approval."
            blocks += (Paragraph(text=unmet, tone="warning"),)
        print_blocks(blocks)
    return 0 if passed else 1
