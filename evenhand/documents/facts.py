"""Everything that a report prints and that is not a result.

A draft may leave any of it blank: `checklist` says what is still missing.
"""

from datetime import date
from typing import Literal

from evenhand.record import Record

# "unsigned" is the calculation alone, made with no server, and nobody answers for it.
Kind = Literal["independent", "internal", "unsigned"]
# "historical" is the employer's own; "pooled" includes other employers' (6 RCNY 5-302).
DataType = Literal["historical", "pooled", "test"]
# The two grounds on which an employer may rely on pooled data (6 RCNY 5-302(a)).
PoolingBasis = Literal["contributed", "never_used"]


class Tool(Record, omit_defaults=True):
    name: str = ""
    vendor: str = ""
    version: str = ""
    purpose: str = ""
    # The day this employer began to use the tool, not the day the vendor released it.
    distribution_date: date | None = None
    not_yet_in_use: bool = False


class DataAccount(Record, omit_defaults=True):
    """Where the data came from. All of it is printed in the public summary too."""

    source: str = ""
    explanation: str = ""
    since: date | None = None
    until: date | None = None
    type: DataType | None = None
    pooling_basis: PoolingBasis | None = None
    why_test_data: str = ""
    how_test_data_was_made: str = ""
    # Needed only if the sex, race/ethnicity or intersectional table cannot be made.
    why_tables_are_missing: str = ""


class Author(Record, omit_defaults=True):
    """The auditor, or whoever prepared an internal assessment."""

    name: str = ""
    firm: str = ""
    # A PNG, from `documents.logo.read_logo`.
    logo: bytes | None = None


class Independence(Record, omit_defaults=True):
    """The three conditions of 6 RCNY 5-300, worded in `law.ll144.ll144().independence`."""

    no_involvement: bool = False
    no_employment: bool = False
    no_financial_interest: bool = False


class Narrative(Record, omit_defaults=True):
    """The author's own words, as plain text. A line break starts a new paragraph."""

    opinion: str = ""
    use: str = ""
    limitations: str = ""


class TrackedFinding(Record, omit_defaults=True):
    """A matter that someone is following up. Flagged ratios are listed without being asked."""

    title: str
    status: str = ""
    owner: str = ""
    due: date | None = None


class Superseded(Record, omit_defaults=True):
    """The earlier version of the same report that this one replaces."""

    version: int
    digest: str
    reason: str = ""


class ReportFacts(Record, omit_defaults=True):
    kind: Kind
    # The day this version was drafted.
    dated: date
    number: str = ""
    version: int = 1
    supersedes: Superseded | None = None
    employer: str = ""
    audit_date: date | None = None
    tool: Tool = Tool()
    data: DataAccount = DataAccount()
    author: Author = Author()
    independence: Independence = Independence()
    narrative: Narrative = Narrative()
    findings: tuple[TrackedFinding, ...] = ()
    # The newest hash in the organization's activity log when this version was drafted.
    log_head: str = ""
