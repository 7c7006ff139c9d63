"""Sentences that say exactly what a search covered."""

import numpy as np

from evenhand.guardrails.feasibility.findings import Hold
from evenhand.guardrails.feasibility.sweep import Sweep
from evenhand.law.provision import Provision, load_law
from evenhand.presentation.figures import counted, people, score_text, whole
from evenhand.spec import Spec


def scope(sweep: Sweep, spec: Spec, hold: Hold | None, scored: int, read: int) -> str:
    low, high = map(score_text, sorted(sweep.cutoffs(np.array([0, -1]))))
    scores = f"{counted(len(sweep.ends), 'value', 'values')} from {low} to {high}"
    tried = f"Every distinct “{spec.score}” ({scores}) was tried as one cutoff for everyone."
    if hold:
        tried = (
            f"“{hold.category}” was held at a cutoff of {score_text(hold.cutoff)}. Every distinct "
            f"“{spec.score}” among everyone else ({scores}) was tried as their cutoff."
        )
    rest = f" of the {whole(read)} read; the rest are excluded or have no score" * (read > scored)
    return (
        f"{tried} A score at or {_better(spec)} the cutoff is selected. "
        f"It covers {people(scored)}{rest}."
    )


def definition(cutoff: float, spec: Spec, hold: Hold | None) -> str:
    held = f" ({score_text(hold.cutoff)} for “{hold.category}”)" if hold else ""
    return (
        f"A person counts as selected if “{spec.score}” is at or {_better(spec)} "
        f"{score_text(cutoff)}{held}."
    )


def caution() -> str:
    law = load_law("group_cutoffs", Provision)
    return (
        "This is a diagnostic, not a remedy: it gives groups different cutoffs, and any use of it "
        f"needs counsel. {law.note} See {law.source}."
    )


def _better(spec: Spec) -> str:
    return "below" if spec.lower_is_better else "above"
