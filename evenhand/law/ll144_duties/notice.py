"""The notice to candidates and employees, as plain text for the employer to review."""

from datetime import date
from typing import Literal

from evenhand.errors import InputError
from evenhand.law.finding import Dated
from evenhand.law.ll144_duties.clocks import earliest_use
from evenhand.law.ll144_duties.rules import clause, employer_rules
from evenhand.presentation.figures import long_date
from evenhand.record import Record


class DataDisclosure(Record):
    """Each is one or more whole sentences."""

    collected: str
    source: str
    retention: str


class NoticeFacts(Record):
    employer: str
    tool: str
    audience: Literal["candidates", "employees"]
    # The job qualifications and characteristics that the tool assesses.
    assesses: tuple[str, ...]
    # Where to write: an email or postal address.
    contact: str
    data: DataDisclosure
    # A notice on a website need not name one.
    position: str = ""
    summary_url: str = ""


class Notice(Dated):
    """`as_of` is the day on which the notice is given."""

    title: str
    paragraphs: tuple[str, ...]
    earliest_use: date
    # For the employer, and no part of the notice.
    guidance: tuple[str, ...]

    @property
    def text(self) -> str:
        return "\n\n".join((self.title, *self.paragraphs))


def write_notice(facts: NoticeFacts, *, given_on: date) -> Notice:
    assesses = "; ".join(each.strip() for each in facts.assesses if each.strip())
    _require_stated(facts, assesses)
    first_day = earliest_use(given_on)
    subject = "candidates" if facts.audience == "candidates" else "employees for promotion"
    position = f" for the position of {facts.position}" if facts.position else ""
    if position and facts.audience == "employees":
        position = f" to the position of {facts.position}"
    paragraphs: tuple[str, ...] = (
        f"{facts.employer} will use an automated employment decision tool, {facts.tool}, to help "
        f"assess {subject}{position}. This notice is given on {long_date(given_on)}, under New "
        f"York City’s Local Law 144 of 2021. The tool will not be used to assess you before "
        f"{long_date(first_day)}.",
        f"The tool assesses these job qualifications and characteristics: {assesses}.",
        "To ask for an alternative selection process, or for a reasonable accommodation under "
        f"other laws, if available, write to {facts.contact}.",
        f"Data collected for the tool: {facts.data.collected}",
        f"Source of the data: {facts.data.source}",
        f"Retention policy: {facts.data.retention}",
        f"You may also request this information about the data by writing to {facts.contact}. We "
        f"will answer within {employer_rules().periods.request_days} days.",
    )
    if facts.summary_url:
        paragraphs += (f"The results of the tool’s latest bias audit: {facts.summary_url}",)
    return Notice(
        rules_version=employer_rules().version,
        as_of=given_on,
        title="Notice of use of an automated employment decision tool",
        paragraphs=paragraphs,
        earliest_use=first_day,
        guidance=tuple(
            clause(name).requires
            for name in (f"{facts.audience}_channels", "website_notice", "business_day")
        ),
    )


def _require_stated(facts: NoticeFacts, assesses: str) -> None:
    needed = {
        "the employer": facts.employer,
        "the tool": facts.tool,
        "the qualifications and characteristics that it assesses": assesses,
        "where to write": facts.contact,
        "the type of data collected": facts.data.collected,
        "the source of the data": facts.data.source,
        "the retention policy": facts.data.retention,
    }
    if blank := [name for name, value in needed.items() if not value.strip()]:
        raise InputError(f"The notice must state: {'; '.join(blank)}.")
