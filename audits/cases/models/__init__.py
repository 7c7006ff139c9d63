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
from audits.cases.models.study import (
    STUDY_FLOW,
    Choice,
    GroupApproval,
    Study,
    StudyKind,
    StudyState,
)

__all__ = [
    "CASE_FLOW",
    "CLOSED",
    "STUDY_FLOW",
    "UNCLOSED",
    "Case",
    "CaseState",
    "Cause",
    "Choice",
    "CounselNote",
    "CounselSeat",
    "Event",
    "GroupApproval",
    "Measurement",
    "Origin",
    "Severity",
    "Study",
    "StudyKind",
    "StudyState",
]
