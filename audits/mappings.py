"""Specs derived from other specs: for next year's audit, for a survey, for new columns."""

from msgspec.structs import replace

from audits.calls import at_defaults
from evenhand.ingest.matching import words
from evenhand.spec import Layout, Spec
from evenhand.spec_checks import check_spec


def carried_over(spec: Spec) -> Spec:
    """Columns and labels carry over. The period, the other calls and their reasons do not."""
    return replace(
        at_defaults(spec),
        name=None,
        layout=Layout(),
        join_layout=Layout(),
        where=dict.fromkeys(spec.where, ()),
    )


def has_columns(spec: Spec) -> bool:
    people = spec.sex or spec.race or spec.groups
    return bool(people and (spec.outcome or spec.score or spec.class_column or spec.stage))


def survey_spec(spec: Spec, *, joined: bool) -> Spec:
    """Only what decides which labels are found. Every row counts, so no filter can hide one."""
    filters = [*spec.where, *([spec.by] if spec.by and not spec.by_period else [])]
    return Spec(
        layout=spec.layout,
        join_layout=spec.join_layout,
        sex=spec.sex,
        race=spec.race,
        hispanic=spec.hispanic,
        groups=spec.groups,
        bands=spec.bands,
        outcome=spec.outcome,
        score=spec.score,
        class_column=spec.class_column,
        stage=spec.stage,
        truth=spec.truth,
        by=spec.by,
        by_period=spec.by_period,
        count=spec.count,
        id=spec.id if joined else None,
        join_id=spec.join_id if joined else None,
        date_column=spec.date_column,
        where=dict.fromkeys(sorted(filters), ()),
    )


def without_orphans(old: Spec, new: Spec) -> Spec:
    """Forget what was said about a column that `new` no longer uses in that role."""

    def moved(field: str) -> bool:
        return words(getattr(old, field) or "") != words(getattr(new, field) or "")

    stale: dict[str, object] = {}
    if moved("outcome"):
        stale |= {"favorable": (), "unfavorable": (), "not_assessed": ()}
    if moved("truth"):
        stale |= {"truth_favorable": (), "truth_unfavorable": ()}
    if moved("class_column"):
        stale["tiers"] = ()
    if moved("stage"):
        stale["stages"] = ()
    if not new.date_column:
        stale |= {"since": None, "until": None}
    if not new.id or new.count:
        stale["repeats"] = "all"
    if not new.race:
        stale["mena"] = "white"
    if not new.hispanic:
        stale["hispanic_unanswered"] = "race"
    if not new.score:
        stale["median_ties"] = "not_beyond"
    kept = _label_roles(old) & _label_roles(new)
    in_use = {column for _, column in kept}
    labels = {column: placed for column, placed in new.labels.items() if words(column) in in_use}
    return replace(new, **stale, labels=labels)


def check_columns(spec: Spec, *, joined: bool) -> None:
    """`check_spec`, apart from the values that are chosen once the labels have been listed."""
    undecided = ("first", "second")
    check_spec(
        replace(
            at_defaults(spec),
            favorable=undecided if spec.outcome else (),
            truth_favorable=undecided if spec.truth else (),
            stages=undecided if spec.stage else (),
        ),
        joined=joined,
    )


def _label_roles(spec: Spec) -> set[tuple[str, str]]:
    fields = ("sex", "race", "hispanic", "outcome", "class_column", "stage", "truth", "by")
    named = [(field, getattr(spec, field)) for field in fields]
    named += [("groups", column) for column in spec.groups]
    return {(role, words(column)) for role, column in named if column}
