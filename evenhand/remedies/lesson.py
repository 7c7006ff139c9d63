"""What a stand-in model may learn from: usable features, a label and the groups to even out."""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from evenhand.analysis.layouts import TableLayout, table_layouts
from evenhand.errors import InputError
from evenhand.ingest.features import Feature, identifies_rows, states_sex_or_race
from evenhand.ingest.matching import listed, quoted
from evenhand.provenance import Exclusion
from evenhand.remedies.findings import Omission
from evenhand.remedies.makeup import find_table
from evenhand.remedies.people import People
from evenhand.remedies.settings import Plan
from evenhand.sample import TRUTH
from evenhand.spec import Spec

MAX_PEOPLE = 500_000
# A smaller group's rate is mostly chance, so no method is fitted to it. It is still measured.
FEWEST_IN_A_GROUP = 40
FEWEST_IN_A_CLASS = 10
MAX_GROUPS = 50


@dataclass(frozen=True, kw_only=True)
class Lesson:
    # Only those who have a label and, if the Spec names one, a decision.
    people: People
    excluded: tuple[Exclusion, ...]
    labels: np.ndarray
    label: str
    label_is_truth: bool
    # -1 for people whose group is unknown or too small.
    groups: np.ndarray
    group_names: list[str]
    small_groups: list[str]
    # The target's title, and the tables whose ratios are reported.
    target: str
    tables: list[TableLayout]

    @property
    def strata(self) -> np.ndarray:
        """Whatever the target, so that a retrained model is never tested on its own rows."""
        return 2 * self.people.groups(self.people.sample.attributes)[0] + self.labels


def prepare(people: People, spec: Spec, plan: Plan) -> Lesson:
    people, excluded = _labeled(people)
    if len(people.rows) > MAX_PEOPLE:
        raise InputError(
            f"There are {len(people.rows):,} people, past the limit of {MAX_PEOPLE:,} for "
            "what-ifs. Choose a shorter period, or export a random sample."
        )
    labels = people.sample.cells.get_column(TRUTH, default=people.selected)
    assert labels is not None
    label = spec.truth or spec.outcome or spec.stage or spec.class_column or spec.score or ""
    _require_two_classes(labels, label)
    tables = table_layouts(people.sample.attributes, spec)
    attributes = people.sample.attributes
    if plan.target:
        tables = [find_table(plan.target, tables)]
        attributes = tables[0].attributes
    target = " × ".join(attribute.source for attribute in attributes)
    codes, names = people.groups(attributes)
    sizes = np.bincount(codes[codes >= 0], minlength=len(names))
    large = np.flatnonzero(sizes >= FEWEST_IN_A_GROUP)
    _require_groups(names, len(large), target)
    return Lesson(
        people=_with_usable_features(people),
        excluded=excluded,
        labels=labels.to_numpy(),
        label=label,
        # A true outcome that only repeats the decision would make today's policy look perfect.
        label_is_truth=bool(spec.truth)
        and (people.selected is None or bool((labels != people.selected).any())),
        groups=np.where(np.isin(codes, large), np.searchsorted(large, codes), -1),
        group_names=[names[at] for at in large],
        small_groups=[name for at, name in enumerate(names) if at not in large],
        target=target,
        tables=tables,
    )


def _labeled(people: People) -> tuple[People, tuple[Exclusion, ...]]:
    if people.selected is None and TRUTH not in people.sample.cells.columns:
        raise InputError("A what-if needs something to learn: name the true outcome or the tiers.")
    excluded = []
    for reason in ("no true outcome", "no decision"):
        truth = people.sample.cells.get_column(TRUTH, default=None)
        values = truth if reason == "no true outcome" else people.selected
        if values is not None and values.has_nulls():
            excluded.append(Exclusion(reason=reason, count=values.null_count()))
            people = people.only(values.is_not_null())
    return people, tuple(excluded)


def _require_two_classes(labels: pl.Series, name: str) -> None:
    favorable = int(labels.sum())
    fewer = min(favorable, len(labels) - favorable)
    if fewer < FEWEST_IN_A_CLASS:
        problem = "too few of one class" if fewer else "only one class"
        raise InputError(
            f"Column {quoted(name)} has {problem}: {favorable:,} favorable and "
            f"{len(labels) - favorable:,} unfavorable. A model needs at least {FEWEST_IN_A_CLASS} "
            "of each to learn from."
        )


def _require_groups(names: list[str], large: int, target: str) -> None:
    if len(names) < 2:
        who = f"only one group, {quoted(names[0])}" if names else "no known group"
        raise InputError(f"{quoted(target)} has {who}. A what-if needs at least two groups.")
    if not 2 <= large <= MAX_GROUPS:
        raise InputError(
            f"A what-if needs from 2 to {MAX_GROUPS} groups of at least {FEWEST_IN_A_GROUP} people "
            f"with an outcome, and {quoted(target)} has {large:,}. Add data, or choose one table "
            "as the target."
        )


def _with_usable_features(people: People) -> People:
    reasons = {feature.name: _unusable(feature, people) for feature in people.features}
    usable = tuple(feature for feature in people.features if not reasons[feature.name])
    if not usable:
        raise InputError(
            f"No feature can be used: {listed(reasons)} identify people, state their sex or race, "
            "or never vary. Name columns that the model takes as input."
        )
    omitted = (Omission(name=name, reason=reason) for name, reason in reasons.items() if reason)
    return replace(people, features=usable, left_out=(*people.left_out, *omitted))


def _unusable(feature: Feature, people: People) -> str | None:
    if states_sex_or_race(feature):
        return "it states sex or race, which is never an input to a prediction"
    if copied := _copied_attribute(feature, people):
        return f"it only repeats “{copied}” in other terms, which is never an input to a prediction"
    if identifies_rows(feature):
        return "nearly every row has its own value, as with an id or a name"
    return "everyone has the same value" if feature.values.n_unique() == 1 else None


def _copied_attribute(feature: Feature, people: People) -> str | None:
    """With a column such as is_male, any method could give each group a cutoff of its own."""
    for attribute in people.sample.attributes:
        group = people.sample.cells[attribute.column]
        pairs = pl.DataFrame({"group": group, "value": feature.values}).drop_nulls()
        distinct = pairs.unique()
        one_each = distinct["group"].is_unique().all() and distinct["value"].n_unique() > 1
        if one_each and len(pairs) >= FEWEST_IN_A_GROUP:
            return attribute.source
    return None
