"""What the PDF and HTML renderers take, and what the PDF renderer hands on for signing."""

from dataclasses import dataclass
from datetime import date

from evenhand.presentation.blocks import Block, Section
from evenhand.record import Record

# The snapshot's name in the PDF and in the bundle.
SNAPSHOT_NAME = "snapshot.json"


class SignatureSlot(Record):
    """A place for one signature, in signing order."""

    # The PDF field's name: "auditor", "preparer" or "legal".
    role: str
    title: str
    # What the signer affirms, printed beside the signature.
    statement: str


class Document(Record):
    title: str
    subtitle: str
    # Printed on every page, such as "Internal assessment" or "Unsigned". Empty for none.
    marking: str = ""
    issuer: str = ""
    # A PNG.
    logo: bytes | None = None
    # The report's number and version, for the footer.
    reference: str
    dated: date
    first_page: tuple[Block, ...]
    sections: tuple[Section, ...]
    signatures: tuple[SignatureSlot, ...] = ()
    # For a few pages: the sections follow the opening at once, with no contents.
    brief: bool = False


@dataclass(frozen=True, kw_only=True)
class SignatureBox:
    role: str
    # Counted from zero.
    page: int
    # Left, bottom, right and top, in points.
    corners: tuple[int, int, int, int]


@dataclass(frozen=True, kw_only=True)
class RenderedPdf:
    content: bytes
    boxes: tuple[SignatureBox, ...]
