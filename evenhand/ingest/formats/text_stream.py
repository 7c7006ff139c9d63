"""Gives a text file as UTF-8, in blocks of whole lines."""

import codecs
import io
from collections.abc import Callable
from typing import BinaryIO

from evenhand.errors import InputError
from evenhand.ingest import limits
from evenhand.ingest.matching import quoted

HEAD_BYTES = 1 << 18
BLOCK_BYTES = 1 << 24

_ONE_BYTE_UNITS = ["utf_8", "cp1252"]
_TWO_BYTE_UNITS = ["utf_16", "utf_16_le", "utf_16_be"]
_SAMPLE_BYTES = 1 << 14

# glibc keeps freed memory up to twice the largest block that it has seen freed (mallopt(3)). Having
# seen this one, it reuses the blocks' memory, and no longer faults each in afresh: 12% of the time.
bytes(2 * BLOCK_BYTES - (1 << 20))


class TextStream:
    def __init__(
        self, name: str, stream: BinaryIO, encoding: str | None, done: Callable[[], float]
    ) -> None:
        self.name = name
        self.done = done
        # None while everything read is ASCII, which the usual encodings share.
        self.encoding = encoding
        self.ended = False
        self._stream = stream
        self._decoder: codecs.IncrementalDecoder | None = None
        self._unpacked = 0
        self._partial_line = b""

        start = stream.read(_SAMPLE_BYTES)
        stream.seek(0)
        if encoding is None and start.count(0) * 10 > len(start):
            self.encoding = self._detect(start, _TWO_BYTE_UNITS)
        self.head = self.read(HEAD_BYTES).removeprefix(codecs.BOM_UTF8)
        if self.head.count(0) * 10 > len(self.head):
            raise self._not_text()

    def read(self, size: int | None = None) -> bytes:
        """The next lines. Only the file's last line can lack its line end."""
        size = size or BLOCK_BYTES
        while not self.ended:
            chunk = self._next_chunk(size)
            # A final carriage return may be half of a Windows line end.
            cut = chunk.rfind(b"\n") + 1 or chunk.rfind(b"\r", 0, -1) + 1
            if cut and not self.ended:
                block, self._partial_line = self._partial_line + chunk[:cut], chunk[cut:]
                return block
            self._partial_line += chunk
            if not cut and len(self._partial_line) > limits.ROW_BYTES:
                raise InputError(
                    f"{self.name} has a row longer than the limit of "
                    f"{limits.ROW_BYTES // 10**6} MB. Export it without the long text columns."
                )
        block, self._partial_line = self._partial_line, b""
        return block

    def _next_chunk(self, size: int) -> bytes:
        if isinstance(self._stream, io.BufferedReader):
            # A chunk that ends at a line end needs no copying to become a block.
            start = self._stream.tell()
            self._stream.seek(start + size)
            size += len(self._stream.readline(_SAMPLE_BYTES))
            self._stream.seek(start)
        chunk = self._stream.read(size)
        self.ended = len(chunk) < size
        self._unpacked += len(chunk)
        if self._unpacked > limits.FILE_BYTES:
            raise InputError(
                f"{self.name} unpacks to more than the limit of {limits.FILE_BYTES // 10**9} GB. "
                "Export only the columns that the audit needs."
            )
        if self.encoding is None:
            if chunk.isascii():
                return chunk
            chunk += self._stream.readline(limits.ROW_BYTES)
            accented = [line for line in chunk.splitlines(True) if not line.isascii()]
            if len(accented) > 1 and not chunk[-1:].isascii():
                accented.pop()  # it may stop in the middle of a character
            self.encoding = self._detect(b"".join(accented), _ONE_BYTE_UNITS)
        return self._decode(chunk, self.encoding)

    def _decode(self, chunk: bytes, encoding: str) -> bytes:
        try:
            if self._decoder is None:
                b"  ".decode(encoding, "ignore")  # refuses codecs that do not give text
                self._decoder = codecs.getincrementaldecoder(encoding)()
            text = self._decoder.decode(chunk, self.ended)
            return chunk if encoding == "utf_8" else text.encode()
        except LookupError:
            raise InputError(
                f"{quoted(encoding)} is not an encoding. Try utf-8, utf-16 or cp1252.",
                option="encoding",
            ) from None
        except UnicodeError:
            raise InputError(
                f"{self.name} is not {encoding.replace('_', '-').upper()} text all the way "
                "through. Save it again as CSV UTF-8, or set the encoding.",
                option="encoding",
            ) from None

    def _detect(self, sample: bytes, encodings: list[str]) -> str:
        from charset_normalizer import from_bytes

        # Tables are full of punctuation, which the default threshold takes for a wrong guess.
        matches = from_bytes(sample, cp_isolation=encodings, threshold=float("inf"))
        if not matches:
            raise self._not_text()
        # Bytes are all but never valid UTF-8 by chance, however odd the text looks.
        return max(matches, key=lambda match: "utf_8" in match.could_be_from_charset).encoding

    def _not_text(self) -> InputError:
        return InputError(
            f"{self.name} is not text in UTF-8, UTF-16 or Windows-1252, a workbook or a Parquet "
            "file. Save it as CSV UTF-8, or set the encoding.",
            option="encoding",
        )
