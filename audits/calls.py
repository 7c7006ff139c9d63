"""Keeps the record of judgment calls: who made each, when, why and with what in view."""

from collections.abc import Mapping

from msgspec.structs import replace

from evenhand.spec import Reason, Spec

# Each call that needs a reason once it leaves its default: its key in `Spec.reasons`, then the
# fields that hold it.
CALLS: dict[str, tuple[str, ...]] = {
    "since": ("since", "until"),
    "where": ("where",),
    "repeats": ("repeats",),
    "mena": ("mena",),
    "hispanic_unanswered": ("hispanic_unanswered",),
    "exclude_small": ("exclude_small",),
    "small_base": ("small_base",),
    "reference": ("reference",),
    "median_ties": ("median_ties",),
    "benchmark": ("benchmark",),
}
# Parts of the mapping that move results. A change is recorded, but needs no reason.
_MAPPING_CALLS: dict[str, tuple[str, ...]] = {
    "favorable": ("outcome", "favorable", "unfavorable"),
    "not_assessed": ("not_assessed",),
    "lower_is_better": ("score", "lower_is_better"),
    "cutoffs": ("cutoffs",),
    "top_k": ("top_k",),
    "tiers": ("tiers",),
    "stages": ("stages",),
    "truth_favorable": ("truth", "truth_favorable", "truth_unfavorable"),
    "labels": ("labels",),
    "bands": ("bands",),
    "by": ("by", "by_period"),
}
_DEFAULTS = Spec()


def without_idle_filters(spec: Spec) -> Spec:
    """An audit may name a column to filter by before any value is chosen. A run may not."""
    return replace(spec, where={column: kept for column, kept in spec.where.items() if kept})


def at_defaults(spec: Spec) -> Spec:
    defaults = {field: getattr(_DEFAULTS, field) for fields in CALLS.values() for field in fields}
    return replace(spec, **defaults, reasons={})


def is_default(spec: Spec, call: str) -> bool:
    return not _differs(spec, _DEFAULTS, CALLS[call])


def unexplained(spec: Spec) -> list[str]:
    """The calls that are off their default, and for which nobody here has given a reason."""
    reasons = {call: spec.reasons.get(call, Reason()) for call in CALLS}
    return [
        call
        for call, reason in reasons.items()
        if not is_default(spec, call) and not (reason.author and reason.text)
    ]


def with_reasons(old: Spec, new: Spec, texts: Mapping[str, str], stamp: Reason) -> Spec:
    """Stamp each call whose choice or reason changed. The others keep the record that they have."""
    reasons = dict(old.reasons)
    for call, fields in (CALLS | _MAPPING_CALLS).items():
        before = reasons.get(call, Reason())
        changed = _differs(old, new, fields)
        text = texts.get(call, "")
        if changed and call in CALLS and is_default(new, call) and text == before.text:
            text = ""  # it explained the choice that was just undone
        if changed or (call in texts and (text != before.text or (text and not before.author))):
            reasons[call] = replace(stamp, text=text)
    return replace(new, reasons=reasons)


def as_drafts(spec: Spec) -> Spec:
    """A file can claim any author and time, so its reasons count only once confirmed here."""
    reasons = {
        call: Reason(text=spec.reasons[field].text)
        for call, fields in CALLS.items()
        for field in fields
        if field in spec.reasons and not is_default(spec, call)
    }
    return replace(spec, reasons=reasons)


def _differs(one: Spec, other: Spec, fields: tuple[str, ...]) -> bool:
    one, other = without_idle_filters(one), without_idle_filters(other)
    return any(getattr(one, field) != getattr(other, field) for field in fields)
