"""The division of strips into pages."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from evenhand.documents.pdf.marks import Bookmark
from evenhand.documents.pdf.strips import HEIGHT, TOP, Strip, height_of


@dataclass
class Page:
    # Each strip with the height of its top edge above the foot of the paper.
    placed: list[tuple[float, Strip]] = field(default_factory=list)
    used: float = 0

    def add(self, strip: Strip) -> None:
        if self.placed:
            self.used += strip.space_above
        self.placed.append((TOP - self.used, strip))
        self.used += strip.height

    def has_room(self, height: float) -> bool:
        return self.used + height <= HEIGHT

    def bookmarks(self) -> list[Bookmark]:
        return [m for _, strip in self.placed for m in strip.marks if isinstance(m, Bookmark)]


def paginate(strips: Iterable[Strip]) -> list[Page]:
    pages = [Page()]
    for group in _groups(strips):
        if pages[-1].placed and not pages[-1].has_room(height_of(group)):
            pages.append(Page())
            for strip in group[0].repeated:
                pages[-1].add(strip)
        for strip in group:
            pages[-1].add(strip)
    return pages if pages[0].placed else []


def opening_sections(pages: Iterable[Page]) -> Iterator[Bookmark | None]:
    """For each page, the section that it continues, or None if it opens with a heading."""
    current = None
    for page in pages:
        _, first = page.placed[0]
        yield None if any(isinstance(mark, Bookmark) for mark in first.marks) else current
        current = next(reversed(page.bookmarks()), current)


def _groups(strips: Iterable[Strip]) -> Iterator[list[Strip]]:
    """Gather the strips that stay together, as far as one page can hold them."""
    group: list[Strip] = []
    height = 0.0
    for strip in strips:
        needed = strip.space_above + strip.height
        if group and (not group[-1].keep_with_next or height + needed > HEIGHT):
            yield group
            group = []
        if not group:
            height = height_of(strip.repeated) if strip.repeated else -strip.space_above
        group.append(strip)
        height += needed
    if group:
        yield group
