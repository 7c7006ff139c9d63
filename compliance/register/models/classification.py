"""A system's answers under the EU AI Act, what came of them, and legal's review."""

from functools import cached_property
from hashlib import sha256

import msgspec
from django.db import models

from compliance.accounts.models import TenantModel, User
from compliance.models import AISystem
from evenhand.law.ai_act import classify
from evenhand.law.ai_act.act import act
from evenhand.law.ai_act.answers import Answers


class Review(models.TextChoices):
    ANSWERING = "answering", "Being answered"
    WAITING = "waiting", "Awaiting legal review"
    RETURNED = "returned", "Sent back by legal"
    SIGNED = "signed", "Signed by legal"


class Classification(TenantModel):
    """It changes with each answer until it is signed. After that, an answer starts the next one."""

    system = models.ForeignKey(AISystem, models.PROTECT, related_name="+")
    number = models.PositiveIntegerField()
    system_revision = models.PositiveIntegerField()
    answers_json = models.TextField()
    result_json = models.TextField()
    # Copied from the result, so that lists need not read it. `starts` are days still to come.
    tier = models.CharField(max_length=12)
    rules_version = models.CharField(max_length=32)
    prohibited_from = models.DateField(null=True)
    starts = models.JSONField(default=list)
    # The id of whoever last gave each answer, by question. None of them may sign.
    authors = models.JSONField(default=dict)
    answered_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    review = models.CharField(max_length=12, choices=Review)
    reviewed_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    reviewed_at = models.DateTimeField(null=True)
    review_note = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["system", "number"], name="each_classification_once")
        ]

    def __str__(self) -> str:
        return f"classification {self.number} of {self.system}"

    @cached_property
    def answers(self) -> Answers:
        return msgspec.json.decode(self.answers_json, type=Answers)

    @cached_property
    def result(self) -> classify.Classification:
        return msgspec.json.decode(self.result_json, type=classify.Classification)

    @property
    def is_signed(self) -> bool:
        return self.review == Review.SIGNED

    @property
    def digest(self) -> str:
        """What a signature is bound to. The log holds it, so the recipe must not change."""
        parts = (self.system_id, self.system_revision, self.answers_json, self.result_json)
        return sha256("\n".join(map(str, parts)).encode()).hexdigest()

    @property
    def outdated(self) -> str:
        return why_outdated(self.system_revision, self.system.revision, self.rules_version)


def why_outdated(answered_for: int, revision: int, rules_version: str) -> str:
    if answered_for != revision:
        return "The system changed materially after these answers were given."
    if rules_version != act().version:
        return "The rules were updated after these answers were given."
    return ""
