"""Which parts of the record each document draws on, and whether they have changed since."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from hashlib import sha256

import msgspec

from evenhand.law.ai_act.act import act
from evenhand.law.obligation import DocumentKey
from evenhand.presentation.blocks import Block
from evenhand.presentation.figures import listed
from reports.dossiers.selectors import passages
from reports.dossiers.selectors.knowledge import Knowledge


@dataclass(frozen=True)
class Source:
    # It completes "Changed since: ...".
    title: str
    blocks: Callable[[Knowledge], Iterable[Block]]
    # What must differ for a document to go stale. Stored documents hold a hash of it.
    stamp: Callable[[Knowledge], object]


def _system(known: Knowledge) -> object:
    one = known.system
    return one.revision, one.name, one.vendor, one.version, one.purpose


def _use(known: Knowledge) -> object:
    one = known.system
    return one.lifecycle, one.first_used_on, one.jobs, one.places


def _classification(known: Knowledge) -> object:
    one, newer = known.classification, known.newer_answers
    return one and (one.answers_json, one.tier, one.is_signed, newer and newer.tier)


def _monitor(known: Knowledge) -> object:
    one = known.monitor
    breached = bool(one and one.latest and one.latest.status == "breached")
    return one and (one.id, one.state, one.cadence, breached)


def _findings(known: Knowledge) -> object:
    cases = sorted((case.number, case.is_closed) for case in known.cases)
    breached = [one.guardrail.name for one in known.breaches]
    return cases, breached, [run.id for run in passages.flagged_runs(known)]


def _risks(known: Knowledge) -> object:
    return [
        (r.title, r.harm, r.likelihood, r.severity, r.measures, r.residual, r.state)
        for r in known.risks
    ]


def _attached(key: DocumentKey, title: str) -> Source:
    def stamp(known: Knowledge) -> object:
        approved = known.approved(key)
        return approved and approved.digest

    return Source(title, lambda known: passages.signed([known.approved(key)]), stamp)


SOURCES = {
    "system": Source("the system’s details", passages.identity, _system),
    "use": Source("the system’s details", passages.use, _use),
    "revisions": Source("the system’s details", passages.revisions, lambda k: k.system.revision),
    "classification": Source("the classification", passages.classification, _classification),
    "people": Source(
        "the data’s make-up",
        passages.people,
        lambda k: (k.system.protected_groups, k.run and k.run.id),
    ),
    "datasheet": Source(
        "the datasheet", passages.datasheet, lambda k: k.datasheet and k.datasheet.id
    ),
    "results": Source("the results", passages.results, lambda k: k.run and k.run.id),
    "reports": Source(
        "the signed reports",
        lambda k: passages.signed(k.reports),
        lambda k: [one.digest for one in k.reports],
    ),
    "findings": Source("the open findings", passages.findings, _findings),
    "remedies": Source("the remedies", passages.remedies, lambda k: [one.id for one in k.choices]),
    "guardrails": Source("the guardrails", passages.guardrails, lambda k: k.policy and k.policy.id),
    "monitor": Source("the monitor", passages.monitor, _monitor),
    "risks": Source("the risk register", passages.risks, _risks),
    "oversight": Source(
        "human oversight", passages.oversight, lambda k: k.oversight and k.oversight.id
    ),
    "incidents": Source(
        "the serious incidents",
        passages.incidents,
        lambda k: [(one.id, one.state) for one in k.incidents],
    ),
    "declaration": _attached("declaration", "the declaration"),
    "plan": _attached("monitoring_plan", "the monitoring plan"),
    "access": Source("access", passages.access, lambda k: None),
    "outsiders": Source(
        "auditors’ access",
        passages.outsiders,
        lambda k: sorted({one.firm for one in k.engagements}),
    ),
    "files": Source("the data files", passages.files, lambda k: [one.id for one in k.datasets]),
}

# By section. Nothing feeds a statement of conformity: those words are the signer's alone.
SECTION_SOURCES: dict[DocumentKey, dict[str, tuple[str, ...]]] = {
    "technical_documentation": {
        "description": ("system", "classification"),
        "data": ("people", "datasheet"),
        "oversight": ("oversight",),
        "testing": ("results", "reports"),
        "control": ("findings", "incidents"),
        "metrics": ("guardrails",),
        "risk_management": ("risks", "remedies"),
        "changes": ("revisions",),
        "declaration": ("declaration",),
        "monitoring": ("plan", "monitor"),
    },
    "impact_assessment": {
        "processes": ("system", "classification"),
        "period": ("use",),
        "people": ("people",),
        "risks": ("risks", "results", "findings"),
        "oversight": ("oversight",),
        "response": ("guardrails", "monitor", "incidents"),
    },
    "declaration": {"system": ("system",)},
    "derogation_record": {"purpose": ("system",), "listed_use": ("classification",)},
    "monitoring_plan": {
        "scope": ("system", "use"),
        "data": ("monitor",),
        "analysis": ("guardrails",),
        "action": ("findings", "incidents"),
        "review": ("risks",),
    },
    "sensitive_data_record": {
        "no_alternative": ("people",),
        "access": ("access",),
        "no_transfer": ("outsiders",),
        "deletion": ("files",),
    },
}
# The sections that need no words of the author's once their first source holds something.
_ANSWERED_BY_RECORD = {
    "technical_documentation": ("oversight", "changes", "declaration", "monitoring"),
    "impact_assessment": ("risks", "oversight"),
    "monitoring_plan": ("analysis",),
}
CARD_SOURCES = ("system", "classification", "results", "findings", "remedies", "incidents")
_RULES = "rules"


@dataclass(frozen=True)
class Prefilled:
    blocks: tuple[Block, ...]
    suffices: bool


def prefilled(known: Knowledge, key: DocumentKey) -> dict[str, Prefilled]:
    sections = {}
    for section, names in SECTION_SOURCES[key].items():
        parts = [tuple(SOURCES[name].blocks(known)) for name in names]
        suffices = bool(parts[0]) and section in _ANSWERED_BY_RECORD.get(key, ())
        sections[section] = Prefilled(sum(parts, ()), suffices)
    return sections


def document_basis(known: Knowledge, key: DocumentKey) -> dict[str, str]:
    names = [name for names in SECTION_SOURCES[key].values() for name in names]
    return basis(known, ("system", *names)) | {_RULES: act().version}


def basis(known: Knowledge, names: Iterable[str]) -> dict[str, str]:
    return {
        name: sha256(msgspec.json.encode(SOURCES[name].stamp(known))).hexdigest()[:16]
        for name in names
    }


def staleness(known: Knowledge, then: Mapping[str, str]) -> str:
    """A sentence on what has changed, or nothing."""
    now = basis(known, (name for name in then if name in SOURCES))
    changed = [SOURCES[name].title for name in now if now[name] != then[name]]
    if then.get(_RULES, act().version) != act().version:
        changed.append("the rules")
    titles = list(dict.fromkeys(changed))
    return f"Changed since it was written: {listed(titles)}." if titles else ""
