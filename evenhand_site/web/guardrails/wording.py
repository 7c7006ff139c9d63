"""Verdicts as the pages' badges and rows."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from audits.guardrails.gate import Gate, Standing
from audits.guardrails.models import Judgment, Outcome
from compliance.accounts.access import Actor
from evenhand.guardrails.verdicts import Verdict
from evenhand.presentation.guardrails import ACTION_TITLES, VERDICT_TITLES, rule_text
from evenhand_site.web.pages import org_url

_TONES: dict[Verdict | None, str] = {"breached": "flag", "within": "accent"}


def standing_rows(actor: Actor, gate: Gate) -> list[dict[str, Any]]:
    return [
        {
            "guardrail": one.guardrail,
            "rule": rule_text(one.guardrail),
            "action": ACTION_TITLES[one.guardrail.action],
            "verdict": _title(one.verdict),
            "tone": _TONES.get(one.verdict, ""),
            "judgment": one.judgment,
            "url": one.judgment and _page_of(actor, one.judgment),
        }
        for one in gate.standings
    ]


def verdict_badges(judged: Iterable[Outcome | Standing]) -> list[tuple[str, str]]:
    """Each badge's text, such as "2 inconclusive", and its tone."""
    counts = Counter(one.verdict for one in judged)
    return [
        (f"{counts[verdict]} {_title(verdict).lower()}", _TONES.get(verdict, ""))
        for verdict in ("breached", "inconclusive", "not_assessable", None, "within")
        if counts[verdict]
    ]


def _title(verdict: Verdict | None) -> str:
    return VERDICT_TITLES[verdict] if verdict else "Never judged"


def _page_of(actor: Actor, judgment: Judgment) -> str:
    if judgment.run_id:
        return org_url(actor, "guardrails:verdicts", judgment.id)
    return org_url(actor, "home") + judgment.path
