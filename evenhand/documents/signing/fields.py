"""The signature fields, all added before anyone signs."""

from io import BytesIO
from typing import cast

from pyhanko.pdf_utils.incremental_writer import IncrementalPdfFileWriter
from pyhanko.pdf_utils.reader import PdfFileReader
from pyhanko.sign import fields

from evenhand.documents.document import SignatureBox
from evenhand.documents.signing.certificates import ROLE_TITLES
from evenhand.documents.signing.declaration import Role

_SIGNING_ORDERS: tuple[tuple[Role, Role], ...] = (("auditor", "legal"), ("preparer", "legal"))


def add_signature_fields(pdf: bytes, boxes: tuple[SignatureBox, ...]) -> bytes:
    """Return the prepared report. The last signature will lock it against any further change."""
    writer = IncrementalPdfFileWriter(BytesIO(pdf))
    for box in boxes:
        locks = box is boxes[-1]
        spec = fields.SigFieldSpec(
            box.role,
            on_page=box.page,
            box=box.corners,
            readable_field_name=ROLE_TITLES[cast(Role, box.role)],
            doc_mdp_update_value=fields.MDPPerm.NO_CHANGES if locks else None,
            field_mdp_spec=fields.FieldMDPSpec(fields.FieldMDPAction.ALL) if locks else None,
        )
        fields.append_signature_field(writer, spec)
    prepared = BytesIO()
    writer.write(prepared)
    return prepared.getvalue()


def signing_order(reader: PdfFileReader) -> tuple[Role, Role] | None:
    """Return the report's two roles, or None if its fields are not those of a report."""
    names = tuple(name for name, _, _ in fields.enumerate_sig_fields(reader))
    return next((order for order in _SIGNING_ORDERS if order == names), None)
