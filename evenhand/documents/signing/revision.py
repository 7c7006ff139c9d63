"""Shows that an upload added a signature to the prepared report, and did nothing else.

A signature vouches for whatever was changed along with it, so its validity cannot show this.
"""

from io import BytesIO
from typing import Any

from pyhanko.pdf_utils import generic
from pyhanko.pdf_utils.reader import PdfFileReader
from pyhanko.sign import fields


def adds_only_a_signature(prepared: bytes, signed: bytes) -> bool:
    if not signed.startswith(prepared):
        return False
    try:
        return _compare(PdfFileReader(BytesIO(prepared)), PdfFileReader(BytesIO(signed)))
    except Exception:
        # A damaged file can make the parser raise anything.
        return False


def _compare(before: PdfFileReader, after: PdfFileReader) -> bool:
    revision = before.total_revisions
    if after.total_revisions != revision + 1 or after.xrefs.refs_freed_in_revision(revision):
        return False
    [signature] = after.embedded_regular_signatures
    if signature.docmdp_level != fields.MDPPerm.FILL_FORMS or signature.fieldmdp:
        return False
    if _identity(before) != _identity(after):
        return False
    may_change = _what_signing_changes(before)
    metadata = before.root.raw_get("/Metadata").idnum
    for reference in after.xrefs.explicit_refs_in_revision(revision):
        number = reference.idnum
        if number >= before.trailer["/Size"] or number == metadata:
            continue
        if number not in may_change:
            return False
        old = before.get_object(generic.Reference(number, reference.generation, before))
        if _written(old, may_change[number]) != _written(
            reference.get_object(), may_change[number]
        ):
            return False
    return True


def _what_signing_changes(reader: PdfFileReader) -> dict[int, set[str]]:
    """Map each object that signing rewrites to the entries that it may touch."""
    _, _, first_field = next(iter(fields.enumerate_sig_fields(reader)))
    return {
        reader.root_ref.idnum: {"/Perms", "/Extensions", "/Version"},
        reader.root.raw_get("/AcroForm").idnum: {"/SigFlags"},
        first_field.idnum: {"/V", "/AP"},
    }


def _identity(reader: PdfFileReader) -> tuple[object, ...]:
    about = reader.document_meta_view
    info = reader.trailer_view.get("/Info", generic.DictionaryObject()).get_object()
    described = _written(info, {"/ModDate", "/Producer"})
    return reader.root_ref.idnum, described, about.title, about.author, about.subject


def _written(dictionary: Any, ignored: set[str]) -> dict[str, bytes]:
    entries = {}
    for key in dictionary.keys() - ignored:
        entry = BytesIO()
        dictionary.raw_get(key).write_to_stream(entry)
        entries[key] = entry.getvalue()
    return entries
