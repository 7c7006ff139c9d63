"""The signature fields, all added before anyone signs."""

from io import BytesIO
from typing import cast

from pyhanko.pdf_utils.generic import DictionaryObject, pdf_name
from pyhanko.pdf_utils.incremental_writer import IncrementalPdfFileWriter
from pyhanko.pdf_utils.reader import PdfFileReader
from pyhanko.sign import fields

from evenhand.documents.document import SignatureBox
from evenhand.documents.signing.certificates import ROLE_TITLES
from evenhand.documents.signing.declaration import Role

_SIGNING_ORDERS: tuple[tuple[Role, Role], ...] = (("auditor", "legal"), ("preparer", "legal"))


def add_signature_fields(pdf: bytes, boxes: tuple[SignatureBox, ...]) -> bytes:
    """Return the prepared report. The last signature will lock it against any further change."""
    # Verifying also imports this module, and needs no fonts.
    from evenhand.documents.signing.stamp import not_signed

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
        *_, (_, _, field) = fields.enumerate_sig_fields(writer)
        left, bottom, right, top = box.corners
        empty = not_signed(writer, right - left, top - bottom)
        field.get_object()["/AP"] = DictionaryObject({pdf_name("/N"): empty})
    prepared = BytesIO()
    writer.write(prepared)
    return prepared.getvalue()


def signing_order(reader: PdfFileReader) -> tuple[Role, Role] | None:
    """Return the report's two roles, or None if its fields are not those of a report."""
    names = tuple(name for name, _, _ in fields.enumerate_sig_fields(reader))
    return next((order for order in _SIGNING_ORDERS if order == names), None)
