"""Made-up reports, and ways to read what they print."""

from datetime import date

from msgspec.structs import replace

from evenhand.documents.bundle import build_bundle
from evenhand.documents.facts import (
    Author,
    DataAccount,
    Independence,
    Narrative,
    ReportFacts,
    Tool,
)
from evenhand.documents.pdf.archive import archival_pdf
from evenhand.documents.pdf.render import render_pdf
from evenhand.documents.snapshot import encode
from evenhand.presentation.blocks import Grid, Section
from evenhand.presentation.text import blocks_text
from evenhand.sample import OUTCOME, PEOPLE
from evenhand.spec import Spec
from tests.support.samples import result_of, selections

BLACK = "Black or African American"
MARKUP = '<script>alert("R&D")</script>'
FORMULA = '=HYPERLINK("https://example.com","x")'

HIRING = Spec(sex="sex", race="race", outcome="hired", favorable=("yes",), id="id")
FACTS = ReportFacts(
    kind="independent",
    dated=date(2026, 3, 2),
    number="EX-7",
    employer="Made-up Freight",
    audit_date=date(2026, 3, 1),
    tool=Tool(
        name="Made-up Screener",
        vendor="Made-up Software",
        version="4.2",
        purpose="Picks applicants for a first interview.",
        distribution_date=date(2024, 6, 3),
    ),
    data=DataAccount(
        source="The applicant tracking system.",
        explanation="All applicants in 2025, with self-reported sex and race/ethnicity.",
        since=date(2025, 1, 1),
        until=date(2025, 12, 31),
        type="historical",
    ),
    author=Author(name="Avery Example", firm="Made-up Assurance"),
    independence=Independence(no_involvement=True, no_employment=True, no_financial_interest=True),
    narrative=Narrative(
        opinion="The gap deserves study.",
        use="Recruiters see only those whom it picks.",
        limitations="One office kept no records.",
    ),
    log_head="ab" * 32,
)


def facts_with(**changes):
    """Change facts. A dict changes fields of the record that it names."""
    return replace(
        FACTS,
        **{
            name: replace(getattr(FACTS, name), **value) if isinstance(value, dict) else value
            for name, value in changes.items()
        },
    )


def hiring_cells(**columns):
    """Men 90/200 and women 60/200; White 100/200 and Black 50/200; 5 of 10 unknown."""
    tallies = {
        ("Male", "White"): (60, 100),
        ("Female", "White"): (40, 100),
        ("Male", BLACK): (30, 100),
        ("Female", BLACK): (20, 100),
        (None, None): (5, 10),
    }
    return [
        cell
        for (sex, race), tally in tallies.items()
        for cell in selections(*tally, sex=sex, race_ethnicity=race, **columns)
    ]


def hiring_result(**settings):
    return result_of(hiring_cells(), **settings)


def words(*blocks):
    return " ".join(blocks_text(blocks, detail=True).split())


def document_words(document):
    return words(*document.first_page, *document.sections)


def section(document, title):
    return next(each for each in document.sections if each.title == title)


def grids(blocks):
    for block in blocks:
        if isinstance(block, Section):
            yield from grids(block.blocks)
        elif isinstance(block, Grid):
            yield block


def hiring_file(path, extra=""):
    """The people of `hiring_cells`, one to a row, each with an id that no report may print."""
    rows = [
        f"{cell['sex'] or ''},{cell['race_ethnicity'] or ''},{'yes' if cell[OUTCOME] else 'no'}"
        for cell in hiring_cells()
        for _ in range(cell[PEOPLE])
    ]
    numbered = "".join(f"applicant-{number},{row}\n" for number, row in enumerate(rows))
    path.write_text(f"id,sex,race,hired\n{numbered}{extra}")
    return path


def bundle_of(snapshot, path, *, pages=None, embedded=None):
    """Write a bundle. A forger may give it another snapshot's `pages` or `embedded` JSON."""
    pdf = archival_pdf(render_pdf((pages or snapshot).document), encode(embedded or snapshot))
    path.write_bytes(build_bundle(encode(snapshot), pdf))
    return path
