"""Measures how much of a block of CSV is beyond doubt, at about a gigabyte a second.

Each kind of special byte becomes a mask with one bit for each byte of the block, so that 64 bytes
are judged at a time (Langdale and Lemire, "Parsing Gigabytes of JSON per Second", 2019).
"""

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.uint64]

# Small enough to stay in the processor's cache.
PIECE_BYTES = 1 << 20


def regular_rows(block: bytes, start: int, delimiter: str, width: int) -> tuple[int, int]:
    """Where the run of whole RFC 4180 rows of this width ends, and how many rows it has."""
    total = 0
    while start < len(block):
        size, rows = _piece(block, start, min(start + PIECE_BYTES, len(block)), delimiter, width)
        if not rows:
            break
        start, total = start + size, total + rows
    return start, total


def _piece(block: bytes, start: int, end: int, delimiter: str, width: int) -> tuple[int, int]:
    data = np.frombuffer(block, np.uint8)[start:end]
    matches = np.empty(len(data) // 64 * 64 + 64, np.bool_)
    matches[len(data) :] = False

    def mask(character: str) -> Mask:
        if block.find(ord(character), start, end) < 0:
            return np.zeros(len(matches) // 64, np.uint64)
        np.equal(data, ord(character), out=matches[: len(data)])
        return np.packbits(matches, bitorder="little").view("<u8")

    quotes = mask('"')
    outside = ~_inside(quotes)
    delimiters, returns, line_ends = (mask(each) & outside for each in (delimiter, "\r", "\n"))
    ends = _positions(line_ends)
    words, bits = ends >> 6, np.uint64(1) << (ends & 63).astype(np.uint64)

    counts = np.bitwise_count(delimiters)
    before_word = np.cumsum(counts, dtype=np.int64) - counts
    before_end = before_word[words] + np.bitwise_count(delimiters[words] & (bits - np.uint64(1)))
    irregular = before_end != np.arange(1, len(ends) + 1) * (width - 1)

    # A quotation mark opens a cell, closes one, or is one of a doubled pair.
    edges = delimiters | line_ends | quotes
    misplaced = (
        (quotes & ~outside & ~_after(edges))
        | (quotes & outside & ~_before(edges | returns))
        | (returns & ~_before(line_ends))
    )
    if misplaced.any():
        irregular |= ends > _positions(misplaced.view(np.uint64))[0]
    rows = int(irregular.argmax()) if irregular.any() else len(ends)
    return (int(ends[rows - 1]) + 1 if rows else 0), rows


def _positions(mask: Mask) -> NDArray[np.intp]:
    octets = mask.view(np.uint8)
    marked = np.flatnonzero(octets != 0)
    bits = np.flatnonzero(np.unpackbits(octets[marked], bitorder="little").view(np.bool_))
    return (marked[bits >> 3] << 3) + (bits & 7)


def _inside(quotes: Mask) -> Mask:
    """The bytes that have an odd number of quotation marks up to and including them."""
    odd = quotes.copy()
    for shift in (1, 2, 4, 8, 16, 32):
        odd ^= odd << np.uint64(shift)
    odd[1:] ^= -np.bitwise_xor.accumulate(odd[:-1] >> np.uint64(63))
    return odd


def _after(mask: Mask) -> Mask:
    """The bytes that follow a marked one, and the first of the block."""
    moved = mask << np.uint64(1)
    moved[1:] |= mask[:-1] >> np.uint64(63)
    moved[0] |= np.uint64(1)
    return moved


def _before(mask: Mask) -> Mask:
    moved = mask >> np.uint64(1)
    moved[:-1] |= mask[1:] << np.uint64(63)
    return moved
