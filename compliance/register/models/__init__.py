from compliance.register.models.classification import Classification, Review
from compliance.register.models.duties import UNFINISHED, Adoption, Duty, Evidence, Progress
from compliance.register.models.ll144 import (
    Answer,
    CandidateNotice,
    DataRequest,
    NoticeState,
    Posted,
    Posting,
    ScopeDecision,
)

__all__ = [
    "UNFINISHED",
    "Adoption",
    "Answer",
    "CandidateNotice",
    "Classification",
    "DataRequest",
    "Duty",
    "Evidence",
    "NoticeState",
    "Posted",
    "Posting",
    "Progress",
    "Review",
    "ScopeDecision",
]
