"""What people write about a report, outside it: comments, reasons and conditions."""

from uuid import UUID

from django.db import transaction

from compliance.accounts.access import Action, Actor, require
from compliance.accounts.log import record
from evenhand.errors import InputError
from reports.models import Comment
from reports.selectors.reports import get_report

MAX_NOTE_LENGTH = 4000


def checked_note(text: str, *, missing: str = "") -> str:
    """With `missing`, the note is required, and that is the message for a blank one."""
    note = "\n".join(text.strip().splitlines())
    if missing and not note:
        raise InputError(missing)
    if len(note) > MAX_NOTE_LENGTH:
        raise InputError(f"Shorten this to {MAX_NOTE_LENGTH:,} characters. It has {len(note):,}.")
    return note


@transaction.atomic
def add_comment(*, actor: Actor, report_id: UUID, text: str) -> Comment:
    report = get_report(actor, report_id)
    require(actor, Action.COMMENT, report)
    text = checked_note(text, missing="Write a comment first.")
    comment = Comment.objects.create(org=actor.org, report=report, user=actor.user, text=text)
    record(actor, "report.commented", report, f"commented on {report}", comment=comment.id)
    return comment
