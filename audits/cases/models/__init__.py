from audits.cases.models.case import (
    CASE_FLOW,
    CLOSED,
    UNCLOSED,
    Case,
    CaseState,
    Cause,
    Origin,
    Severity,
)
from audits.cases.models.counsel import CounselNote, CounselSeat
from audits.cases.models.history import Event, Measurement

__all__ = [
    "CASE_FLOW",
    "CLOSED",
    "UNCLOSED",
    "Case",
    "CaseState",
    "Cause",
    "CounselNote",
    "CounselSeat",
    "Event",
    "Measurement",
    "Origin",
    "Severity",
]
