"""A rendered report as PDF/A-3b, carrying the snapshot that it was drawn from."""

from io import BytesIO

from PIL import ImageCms
from pyhanko.pdf_utils import embed, generic
from pyhanko.pdf_utils.metadata.model import NS, ExpandedName, XmpStructure, XmpValue
from pyhanko.pdf_utils.reader import PdfFileReader
from pyhanko.pdf_utils.writer import PdfFileWriter, copy_into_new_writer

from evenhand.documents.document import SNAPSHOT_NAME, RenderedPdf


def archival_pdf(rendered: RenderedPdf, snapshot_json: bytes) -> bytes:
    """Return the file to be signed. Its identifier and time of writing differ on every call."""
    reader = PdfFileReader(BytesIO(rendered.content))
    described = reader.document_meta_view
    # Copying also mends ReportLab's stream endings, which PDF/A rejects.
    writer = copy_into_new_writer(reader, {"info": None})
    metadata = writer.document_meta
    metadata.title, metadata.subject = described.title, described.subject
    metadata.author, metadata.creator = described.author, described.creator
    metadata.created = described.created
    metadata.xmp_extra = [
        XmpStructure.of(
            (ExpandedName(NS["pdfaid"], "part"), XmpValue("3")),
            (ExpandedName(NS["pdfaid"], "conformance"), XmpValue("B")),
        )
    ]
    writer.root["/OutputIntents"] = generic.ArrayObject([_srgb_intent(writer)])
    snapshot = embed.EmbeddedFileObject.from_file_data(
        writer, snapshot_json, params=embed.EmbeddedFileParams(), mime_type="application/json"
    )
    embed.embed_file(
        writer,
        embed.FileSpec(
            file_spec_string=SNAPSHOT_NAME,
            file_name=SNAPSHOT_NAME,
            embedded_data=snapshot,
            description="The facts, settings and figures that this report was drawn from",
            af_relationship=generic.pdf_name("/Source"),
        ),
    )
    # Embedding raises the version to 2.0, but PDF/A-3 is a profile of 1.7.
    writer.output_version = (1, 7)
    file = BytesIO()
    writer.write(file)
    return file.getvalue()


def _srgb_intent(writer: PdfFileWriter) -> generic.DictionaryObject:
    profile = generic.StreamObject(
        {generic.pdf_name("/N"): generic.NumberObject(3)},
        stream_data=ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes(),
    )
    return generic.DictionaryObject(
        {
            generic.pdf_name("/Type"): generic.pdf_name("/OutputIntent"),
            generic.pdf_name("/S"): generic.pdf_name("/GTS_PDFA1"),
            generic.pdf_name("/OutputConditionIdentifier"): generic.pdf_string("sRGB"),
            generic.pdf_name("/DestOutputProfile"): writer.add_object(profile),
        }
    )
