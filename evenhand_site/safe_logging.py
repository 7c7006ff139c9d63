"""Tracebacks without messages: a library's error may quote an applicant's row."""

import logging
import traceback
from typing import Any


class WithoutErrorMessages(logging.Formatter):
    def formatException(self, ei: Any) -> str:
        error, parts, seen = ei[1], [], set()
        while error is not None and id(error) not in seen:
            seen.add(id(error))
            frames = "".join(traceback.format_tb(error.__traceback__))
            parts.append(f"{frames}{type(error).__module__}.{type(error).__qualname__}")
            error = error.__cause__ or error.__context__
        return "\n-- which led to --\n".join(reversed(parts))
