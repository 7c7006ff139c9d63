"""A report's facts in words, the same on its first page, in its body and in the public summary."""

from datetime import date

from evenhand.documents.facts import DataAccount, ReportFacts, Tool
from evenhand.presentation.blocks import Paragraph
from evenhand.presentation.figures import long_date

NOT_STATED = "Not stated"

_DATA_TYPES = {
    None: NOT_STATED,
    "historical": "Historical data from the employer’s own use of the tool",
    "pooled": "Historical data that includes other employers’ use of the tool",
    "test": "Test data, not from real use of the tool",
}
_POOLING = {
    None: NOT_STATED,
    "contributed": "The employer gave the auditor the data from its own use of the tool.",
    "never_used": "The employer has never used the tool.",
}


def stated(text: str) -> str:
    return " ".join(text.split()) or NOT_STATED


def stated_date(day: date | None) -> str:
    return long_date(day) if day else NOT_STATED


def paragraphs(text: str) -> tuple[Paragraph, ...]:
    return tuple(Paragraph(text=line.strip()) for line in text.splitlines() if line.strip())


def reference(facts: ReportFacts) -> str:
    if facts.kind == "unsigned":
        return "Unsigned report"
    return " ".join(f"Report {facts.number}".split()) + f", version {facts.version}"


def author(facts: ReportFacts) -> str:
    return stated(", ".join(filter(str.strip, (facts.author.name, facts.author.firm))))


def tool_and_version(tool: Tool) -> str:
    return stated(tool.name) + (f", version {stated(tool.version)}" if tool.version.strip() else "")


def distribution_date(tool: Tool) -> str:
    if tool.distribution_date is None and tool.not_yet_in_use:
        return "None: the tool is not yet in use"
    return stated_date(tool.distribution_date)


def data_type(data: DataAccount) -> str:
    return _DATA_TYPES[data.type]


def data_period(data: DataAccount) -> str:
    if data.since and data.until:
        return f"{long_date(data.since)} to {long_date(data.until)}"
    if data.since:
        return f"From {long_date(data.since)}"
    return f"Up to {long_date(data.until)}" if data.until else NOT_STATED


def data_items(data: DataAccount) -> tuple[tuple[str, str], ...]:
    """Give the explanations of the data that 6 RCNY 5-302 and 5-303 call for."""
    items = [
        ("Source", stated(data.source)),
        ("Explanation", stated(data.explanation)),
        ("Period", data_period(data)),
        ("Type of data", data_type(data)),
    ]
    if data.type == "pooled":
        items.append(("Ground for pooled data", _POOLING[data.pooling_basis]))
    if data.type == "test":
        items.append(("Why historical data was not used", stated(data.why_test_data)))
        items.append(("How the test data was made", stated(data.how_test_data_was_made)))
    return tuple(items)
