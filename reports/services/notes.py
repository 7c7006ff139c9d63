"""What people write about a report, outside it: comments, reasons and conditions."""

from uuid import UUID

from django.db import transaction

from compliance.accounts.access import Action, Actor, require
from compliance.accounts.log import record
from evenhand.errors import InputError
from reports.models import Comment
from reports.selectors.reports import get_signable

MAX_NOTE_LENGTH = 4000


def checked_note(text: str, *, missing: str = "", most: int = MAX_NOTE_LENGTH) -> str:
    """With `missing`, the note is required, and that is the message for a blank one."""
    note = "\n".join(text.strip().splitlines())
    if "\0" in note:
        raise InputError("This text holds a null character, which cannot be stored. Retype it.")
    if missing and not note:
        raise InputError(missing)
    if len(note) > most:
        raise InputError(f"Shorten this to {most:,} characters. It has {len(note):,}.")
    return note


@transaction.atomic
def add_comment(*, actor: Actor, report_id: UUID, text: str) -> Comment:
    report = get_signable(actor, report_id)
    require(actor, Action.COMMENT, report)
    text = checked_note(text, missing="Write a comment first.")
    comment = Comment.objects.create(org=actor.org, report=report, user=actor.user, text=text)
    summary = f"commented on {report}"
    record(actor, f"{report.noun}.commented", report, summary, comment=comment.id)
    return comment
