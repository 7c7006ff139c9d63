"""Ways to alter a PDF by an appended update, which leaves the signed bytes as they were."""

from io import BytesIO

from pyhanko.pdf_utils import generic
from pyhanko.pdf_utils.incremental_writer import IncrementalPdfFileWriter


def updated(pdf, change):
    writer = IncrementalPdfFileWriter(BytesIO(pdf))
    change(writer)
    output = BytesIO()
    writer.write(output)
    return output.getvalue()


def paint_over_page(writer):
    paint = generic.StreamObject(stream_data=b"q 1 g 0 500 600 200 re f Q")
    writer.add_stream_to_page(0, writer.add_object(paint))


def swap_attachment(writer):
    files = writer.root["/Names"]["/EmbeddedFiles"]["/Names"][1]["/EF"]
    files["/F"] = writer.add_object(generic.StreamObject(stream_data=b'{"format":2}'))
    writer.update_container(files)


def annotate(writer):
    note = generic.DictionaryObject(
        {
            generic.pdf_name("/Subtype"): generic.pdf_name("/FreeText"),
            generic.pdf_name("/Rect"): generic.ArrayObject(
                map(generic.NumberObject, (0, 0, 99, 99))
            ),
            generic.pdf_name("/Contents"): generic.pdf_string("All is well"),
        }
    )
    writer.register_annotation(writer.find_page_for_modification(0)[0], writer.add_object(note))


def retitle(writer):
    writer.document_meta.title = "A clean bill of health"
    writer.update_root()


UPDATES = (paint_over_page, swap_attachment, annotate, retitle)
