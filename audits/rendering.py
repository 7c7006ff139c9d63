"""A run's result as HTML. Only a cache holds it, so a change to the engine draws it afresh."""

import functools
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from uuid import UUID

from django.core.cache import cache

import evenhand
from audits.models import Run
from evenhand.analysis.comparison import compare
from evenhand.presentation.comparison import comparison_section
from evenhand.presentation.html import render_blocks
from evenhand.presentation.outline import (
    analysis_sections,
    data_section,
    headline,
    judgment_section,
)
from evenhand.result import Result

KEPT_SECONDS = 30 * 24 * 3600


@dataclass(frozen=True)
class Part:
    title: str
    html: str


def result_parts(run: Run) -> list[Part]:
    return cache.get(_key(run.id)) or render_parts(run.id, run.result)


def comparison_html(previous: Run, run: Run) -> str | None:
    def render() -> str:
        section = comparison_section(compare(previous.result, run.result))
        return render_blocks(section.blocks, level=3)

    return cache.get_or_set(f"{_key(run.id)}:{previous.id}", render, KEPT_SECONDS)


def render_parts(run_id: UUID, result: Result) -> list[Part]:
    """The summary first, then one part for each section."""
    sections = (*analysis_sections(result), data_section(result), judgment_section(result))
    parts = [Part("Summary", render_blocks(headline(result), level=3))]
    parts += [Part(each.title, render_blocks(each.blocks, level=3)) for each in sections]
    cache.set(_key(run_id), parts, KEPT_SECONDS)
    return parts


def _key(run_id: UUID) -> str:
    return f"results:{engine_digest(Path(evenhand.__file__).parent)}:{run_id}"


@functools.cache
def engine_digest(package: Path) -> str:
    """An installation from git can change its wording or its law data, and not its version."""
    sources = (path for path in package.rglob("*") if path.suffix in (".py", ".html", ".yaml"))
    return sha256(b"".join(path.read_bytes() for path in sorted(sources))).hexdigest()[:16]
