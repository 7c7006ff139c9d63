"""What an employer has done under Local Law 144, apart from the audit."""

from datetime import date
from functools import cached_property

import msgspec
from django.db import models

from compliance.accounts.models import TenantModel, User
from compliance.models import AISystem
from evenhand.law.ll144_duties.applicability import Applicability
from evenhand.law.ll144_duties.clocks import answer_request_by
from evenhand.law.ll144_duties.notice import Notice, NoticeFacts


class ScopeDecision(TenantModel):
    """Counsel's decision on whether the law applies. It never changes; the latest one counts."""

    system = models.ForeignKey(AISystem, models.PROTECT, related_name="+")
    system_revision = models.PositiveIntegerField()
    answers = models.JSONField()
    result_json = models.TextField()
    applies = models.BooleanField()
    rules_version = models.CharField(max_length=32)
    reasoning = models.TextField()
    decided_by = models.ForeignKey(User, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return f"Local Law 144 {'applies' if self.applies else 'does not apply'}"

    @cached_property
    def result(self) -> Applicability:
        return msgspec.json.decode(self.result_json, type=Applicability)


class Posted(models.TextChoices):
    SUMMARY = "summary", "audit summary"
    DATA_POLICY = "data_policy", "data policy"


class Posting(TenantModel):
    """A period during which something stood on the careers site."""

    system = models.ForeignKey(AISystem, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=12, choices=Posted)
    # Whose summary it is. Reports lie in a higher app, so this is no foreign key.
    report_id = models.UUIDField(null=True)
    url = models.URLField(max_length=500)
    posted_on = models.DateField()
    removed_on = models.DateField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["system", "kind"],
                condition=models.Q(removed_on=None),
                name="one_posting_of_a_kind",
            )
        ]

    def __str__(self) -> str:
        return self.get_kind_display()


class NoticeState(models.TextChoices):
    DRAFT = "draft"
    GIVEN = "given"
    WITHDRAWN = "withdrawn"


class CandidateNotice(TenantModel):
    system = models.ForeignKey(AISystem, models.PROTECT, related_name="+")
    state = models.CharField(max_length=12, choices=NoticeState, default=NoticeState.DRAFT)
    given_on = models.DateField()  # for a draft, the day planned
    facts_json = models.TextField()
    notice_json = models.TextField()
    where = models.CharField(max_length=500, blank=True)

    def __str__(self) -> str:
        return f"notice of {self.given_on}"

    @cached_property
    def facts(self) -> NoticeFacts:
        return msgspec.json.decode(self.facts_json, type=NoticeFacts)

    @cached_property
    def notice(self) -> Notice:
        return msgspec.json.decode(self.notice_json, type=Notice)


class Answer(models.TextChoices):
    PROVIDED = "provided", "Information provided"
    WITHHELD = "withheld", "Withheld, with an explanation"


class DataRequest(TenantModel):
    """It holds nothing about the person who asked."""

    system = models.ForeignKey(AISystem, models.PROTECT, related_name="+")
    reference = models.CharField(max_length=40)
    received_on = models.DateField()
    answered_on = models.DateField(null=True)
    answer = models.CharField(max_length=8, choices=Answer, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["system", "reference"], name="each_request_once")
        ]

    def __str__(self) -> str:
        return self.reference

    @property
    def due_on(self) -> date:
        return answer_request_by(self.received_on)

    @property
    def was_late(self) -> bool:
        return self.answered_on is not None and self.answered_on > self.due_on
