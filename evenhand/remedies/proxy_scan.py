"""Ranks features by how well they reveal each protected attribute, and audits the data."""

from collections.abc import Mapping

import numpy as np
import polars as pl
from msgspec.structs import replace
from threadpoolctl import threadpool_limits

from evenhand.analysis.layouts import TableLayout, table_layouts
from evenhand.errors import InputError
from evenhand.guardrails.counts import counts_by_stratum
from evenhand.ingest.features import Feature, identifies_rows
from evenhand.ingest.source import Progress, Source
from evenhand.ingest.strata import BLANK
from evenhand.remedies.feedback import feedback_signs
from evenhand.remedies.findings import AttributeProxies, FeedbackCheck, Proxy, ProxyScan
from evenhand.remedies.gap import GapStudy
from evenhand.remedies.makeup import Population, audit_makeup
from evenhand.remedies.people import People, read_people
from evenhand.remedies.progress import part
from evenhand.remedies.reveal import FEWEST, Task, alone, binned, together
from evenhand.remedies.settings import Inputs
from evenhand.remedies.split import HELD_OUT, hold_out
from evenhand.spec import Spec
from evenhand.version import __version__


def scan_proxies(
    source: Source,
    spec: Spec,
    inputs: Inputs,
    join: Source | None,
    population: Population,
    progress: Progress,
) -> ProxyScan:
    people = read_people(source, spec, inputs, join, part(progress, 0, 0.5))
    layouts = table_layouts(people.sample.attributes, spec)
    makeup = audit_makeup(people, layouts, population)
    bins = {}
    for index, feature in enumerate(people.features):
        if not identifies_rows(feature):
            bins[feature.name] = binned(feature)
        progress(0.5 + 0.2 * index / len(people.features))
    single = [layout for layout in layouts if len(layout.attributes) == 1]
    steps = np.linspace(0.7, 1, len(single) + 1).tolist()
    # One thread gives the same sums on every machine, and leaves the server its other cores.
    with threadpool_limits(1):
        attributes = [
            _attribute(people, layout, bins, inputs.seed, part(progress, *steps[at : at + 2]))
            for at, layout in enumerate(single)
        ]
    if not any(attribute.features for attribute in attributes):
        raise InputError("\n".join(f"{one.title}: {one.note}" for one in attributes))
    strongest: dict[str, Proxy] = {}
    for proxy in _ranked([proxy for one in attributes for proxy in one.features]):
        strongest.setdefault(proxy.name, proxy)
    return ProxyScan(
        engine_version=__version__,
        files=people.sample.files,
        rows=people.sample.rows,
        seed=inputs.seed,
        features=tuple(strongest.values()),
        attributes=tuple(attributes),
        left_out=people.left_out,
        definition=people.definition,
        makeup=makeup,
        feedback=_feedback(people) if spec.by_period and people.definition else None,
    )


def _attribute(
    people: People,
    layout: TableLayout,
    bins: Mapping[str, np.ndarray],
    seed: int,
    progress: Progress,
) -> AttributeProxies:
    groups, names = people.groups(layout.attributes)
    task = Task.of(groups, names, hold_out(groups, people.ids, seed))
    found = AttributeProxies(
        name=layout.name,
        title=layout.title,
        training=len(task.training),
        held_out=len(task.held_out),
        unknown=int((groups < 0).sum()),
        too_small=tuple(name for at, name in enumerate(names) if at not in task.measurable),
    )
    if len(names) < 2:
        who = f"Everyone is in one group, {names[0]}" if names else "Nobody's group is known"
        return replace(found, note=f"{who}. A proxy scan needs at least two groups.")
    if len(task.measurable) < 2:
        needed = int(FEWEST / HELD_OUT) + 1
        return replace(found, note=f"A proxy scan needs two groups of {needed} people or more.")
    selected = people.selected
    study = None if selected is None else GapStudy(task, selected.cast(pl.Float64).to_numpy())
    proxies = []
    for index, feature in enumerate(people.features):
        proxies.append(_proxy(feature, layout.title, bins.get(feature.name), task, study))
        progress(0.5 * index / len(people.features))
    usable = [feature for feature in people.features if feature.name in bins]
    return replace(
        found,
        features=tuple(_ranked(proxies)),
        together=together(usable, list(bins.values()), task, seed) if usable else None,
        gap=study.gap if study else None,
    )


def _proxy(
    feature: Feature, attribute: str, bins: np.ndarray | None, task: Task, study: GapStudy | None
) -> Proxy:
    if bins is None:
        note = "Not measured: nearly every row has its own value, as with an id or a name."
        return Proxy(name=feature.name, attribute=attribute, strength=0.0, note=note)
    reveal = alone(bins, task, ordered=feature.is_numeric)
    gap_share, why_not = study.share(bins) if study else (None, None)
    return Proxy(
        name=feature.name,
        attribute=attribute,
        strength=reveal.strength,
        interval=reveal.interval,
        category=reveal.category,
        gap_share=gap_share,
        note=why_not,
    )


def _ranked(proxies: list[Proxy]) -> list[Proxy]:
    return sorted(proxies, key=lambda proxy: (-proxy.strength, proxy.interval is None))


def _feedback(people: People) -> FeedbackCheck:
    periods = counts_by_stratum(people.audit)
    return feedback_signs({name: counts for name, counts in periods.items() if name != BLANK})
