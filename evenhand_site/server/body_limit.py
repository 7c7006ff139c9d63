"""waitress writes a whole request to disk before Django sees it, so sizes are checked here."""

import copy
import shutil
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import Error, connection
from django.http import parse_cookie
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.utilities import RequestEntityTooLarge

ANONYMOUS_LIMIT = 64 * 1024**2  # room for any report on the public checking page
FORM_OVERHEAD = 1024**2
SPARE_DISK = 256 * 1024**2  # so that an upload never leaves the database without room


class _LimitedParser(HTTPRequestParser):
    refusal = ""

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.chunked or self.content_length > FORM_OVERHEAD:
            self.adj: Any = copy.copy(self.adj)
            self.adj.max_request_body_size, self.refusal = min(self._limits())

    def received(self, data: bytes) -> int:
        consumed = super().received(data)
        if isinstance(self.error, RequestEntityTooLarge):
            self.error: Any = RequestEntityTooLarge(self.refusal)
        return consumed

    def _limits(self) -> list[tuple[int, str]]:
        # For a moment there are two copies: the request, and the file within it.
        room = (shutil.disk_usage(settings.DATA_DIR).free - SPARE_DISK) // 2
        largest = settings.MAX_UPLOAD_BYTES
        limits = [
            (largest + FORM_OVERHEAD, f"Evenhand takes files of up to {largest // 1024**3} GB."),
            (room, "The server's disk has no room for this file. Tell its operator."),
        ]
        if not self._is_signed_in():
            limits.append((ANONYMOUS_LIMIT, "Sign in to send a file of more than 64 MB."))
        return limits

    def _is_signed_in(self) -> bool:
        key = parse_cookie(self.headers.get("COOKIE", "")).get(settings.SESSION_COOKIE_NAME)
        try:
            return SESSION_KEY in SessionStore(key)
        except (Error, ValueError):
            return False
        finally:
            connection.close()


class LimitedChannel(HTTPChannel):
    parser_class = _LimitedParser
