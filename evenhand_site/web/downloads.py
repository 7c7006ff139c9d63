"""Files leave only as attachments, so that no browser runs one as a page."""

import io
import re
from typing import IO

from django.http import FileResponse

from compliance.models import StoredFile
from compliance.storage import open_stored


def download(content: StoredFile | bytes, name: str) -> FileResponse:
    """The caller has checked the right to the row that owns the file."""
    file: IO[bytes] = io.BytesIO(content) if isinstance(content, bytes) else open_stored(content)
    response = FileResponse(file, as_attachment=True, filename=safe_file_name(name))
    response["Content-Security-Policy"] = "default-src 'none'; sandbox"
    return response


def safe_file_name(name: str) -> str:
    return re.sub(r"[^\w .()-]+", "-", name)[-150:].strip(" .-") or "download"
