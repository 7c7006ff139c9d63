"""Policies, what was judged by them, searches for a cutoff, decisions and releases.

No verdict, decision or release changes once it is stored.
"""

from functools import cached_property
from typing import Self

import msgspec
from django.db import models

from audits.models import Run
from compliance.accounts.models import TenantModel, User
from compliance.models import AISystem
from evenhand.guardrails.feasibility.findings import Feasibility, Hold
from evenhand.guardrails.policy import Guardrail
from evenhand.guardrails.policy import Policy as Rules
from evenhand.guardrails.verdicts import Check, Finding, Verdict
from evenhand.record import Record


class Policy(TenantModel):
    """One version of a system's policy. `rules` is what the engine takes."""

    system = models.ForeignKey(AISystem, models.PROTECT, related_name="+")
    number = models.PositiveIntegerField()
    rules_json = models.TextField()
    # Why it differs from the version before.
    reason = models.TextField(blank=True)
    written_by = models.ForeignKey(User, models.PROTECT, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["system", "number"], name="one_policy_a_number")
        ]

    def __str__(self) -> str:
        return f"policy version {self.number}"

    @cached_property
    def rules(self) -> Rules:
        return msgspec.json.decode(self.rules_json, type=Rules)


class Outcome(Record):
    """A verdict in brief, so that a system's whole history is quick to read."""

    guardrail: Guardrail
    verdict: Verdict
    # Each is a table's title and a category.
    breached: frozenset[tuple[str, str]]
    within: frozenset[tuple[str, str]]

    @classmethod
    def of(cls, finding: Finding) -> Self:
        breached, within = (
            frozenset((c.table, c.category) for c in finding.comparisons if c.verdict == verdict)
            for verdict in ("breached", "within")
        )
        return cls(
            guardrail=finding.guardrail, verdict=finding.verdict, breached=breached, within=within
        )


class Judgment(TenantModel):
    """One policy version's verdicts on one run, or on one evaluation of a monitor."""

    system = models.ForeignKey(AISystem, models.PROTECT, related_name="+")
    policy = models.ForeignKey(Policy, models.PROTECT, related_name="+")
    run = models.ForeignKey(Run, models.PROTECT, null=True, related_name="+")
    key = models.CharField(max_length=200)
    label = models.TextField()
    path = models.TextField()
    observed_at = models.DateTimeField()
    # The day of the earliest decision, if the data says.
    first_date = models.DateField(null=True)
    # Data behind it was withdrawn, so its passes no longer count. Its breaches still do.
    withdrawn = models.BooleanField(default=False)
    # The system's version when the data began.
    system_version = models.CharField(max_length=60, blank=True)
    outcomes_json = models.TextField(default="[]")
    check_json = models.TextField(blank=True)  # for a run; a monitor keeps its own detail

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["system", "key", "policy"], name="judged_once")
        ]

    def __str__(self) -> str:
        return self.label

    @cached_property
    def outcomes(self) -> tuple[Outcome, ...]:
        return msgspec.json.decode(self.outcomes_json, type=tuple[Outcome, ...])

    @cached_property
    def details(self) -> Check:
        return msgspec.json.decode(self.check_json, type=Check)


class Search(TenantModel):
    """A search of one run's scores for a cutoff that meets one policy version."""

    system = models.ForeignKey(AISystem, models.PROTECT, related_name="+")
    policy = models.ForeignKey(Policy, models.PROTECT, related_name="+")
    run = models.ForeignKey(Run, models.PROTECT, related_name="+")
    held_category = models.TextField(blank=True)
    held_cutoff = models.FloatField(null=True)
    started_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    result_json = models.TextField(blank=True)  # blank until its job has succeeded
    feasible = models.BooleanField(null=True)

    def __str__(self) -> str:
        return f"cutoff search on {self.run}"

    @property
    def is_conflict(self) -> bool:
        """A search by group is only a diagnostic, so nothing is ever decided on it."""
        return self.feasible is False and self.held_cutoff is None

    @property
    def hold(self) -> Hold | None:
        if self.held_cutoff is None:
            return None
        return Hold(category=self.held_category, cutoff=self.held_cutoff)

    @cached_property
    def result(self) -> Feasibility:
        return msgspec.json.decode(self.result_json, type=Feasibility)


class Choice(models.TextChoices):
    ACCEPT = "accept", "Accept a stated trade-off"
    CHANGE = "change", "Change the model or workflow"
    WITHHOLD = "withhold", "Withhold deployment"


class Decision(TenantModel):
    """The answer to a conflict that a search found."""

    SYSTEM_LOOKUP = "search__system_id"

    search = models.OneToOneField(Search, models.PROTECT, related_name="decision")
    choice = models.CharField(max_length=12, choices=Choice)
    gives_up = models.JSONField(default=list)  # guardrails' names
    reason = models.TextField()
    system_version = models.CharField(max_length=60, blank=True)
    decided_by = models.ForeignKey(User, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return self.get_choice_display()


class Release(TenantModel):
    system = models.ForeignKey(AISystem, models.PROTECT, related_name="+")
    version = models.CharField(max_length=60)
    policy = models.ForeignKey(Policy, models.PROTECT, null=True, related_name="+")
    # What stood in the way, as sentences, and the recorded decision to release all the same.
    obstacles = models.JSONField(default=list)
    decision = models.TextField(blank=True)
    released_by = models.ForeignKey(User, models.PROTECT, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["system", "version"], name="one_release_a_version")
        ]

    def __str__(self) -> str:
        return f"release of version {self.version}"
