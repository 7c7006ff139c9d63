"""The steps of an audit, and which of them comes next."""

from dataclasses import dataclass
from typing import Any

import msgspec

from audits.models import Audit, LabelSurvey, RunState
from audits.selectors import label_survey, may_change
from compliance.accounts.access import Actor
from compliance.models import Job, JobState
from compliance.selectors import latest_job
from evenhand.ingest.survey import Survey
from evenhand_site.web.pages import org_url

STEPS = {"files": "Files", "columns": "Columns", "labels": "Labels", "run": "Results"}


def stepper(step: str) -> dict[str, Any]:
    return {"steps": list(STEPS.values()), "current": list(STEPS).index(step) + 1}


@dataclass(frozen=True)
class SurveyState:
    row: LabelSurvey | None
    job: Job | None

    @classmethod
    def of(cls, actor: Actor, audit: Audit) -> "SurveyState":
        row = label_survey(actor, audit)
        return cls(row, latest_job(actor, row) if row else None)

    @property
    def error(self) -> str:
        return self.job.error if self.job and self.job.state == JobState.FAILED else ""

    @property
    def found(self) -> Survey | None:
        text = self.row and self.row.survey_json
        return msgspec.json.decode(text, type=Survey) if text else None


@dataclass(frozen=True)
class Standing:
    """An audit as a list shows it."""

    audit: Audit
    status: str
    tone: str
    action: str
    url: str


def standing(actor: Actor, audit: Audit) -> Standing:
    """`audit` comes from `list_audits`."""
    mine = may_change(actor, audit)
    run = next(iter(audit.last_runs), None)  # type: ignore[attr-defined]
    if run is None:
        url = org_url(actor, "audits:detail", audit.id)
        return Standing(audit, "Being set up", "", "Continue" if mine else "", url)
    url = org_url(actor, "audits:run", run.id)
    if run.state == RunState.QUEUED:
        return Standing(audit, "Calculating", "accent", "", url)
    if run.state == RunState.FAILED:
        return Standing(audit, "Stopped", "error", "See why" if mine else "", url)
    if not run.ratios:
        return Standing(audit, "No ratio is calculable", "flag", "See results", url)
    status = f"{run.ratios_below:,} of {run.ratios:,} ratios below the benchmark"
    return Standing(audit, status, "flag" if run.ratios_below else "", "See results", url)
