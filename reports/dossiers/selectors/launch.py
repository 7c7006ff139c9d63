"""The launch checklist. It is read off the record, so nobody can tick it."""

from dataclasses import dataclass

from audits.monitoring.status import status_of
from evenhand.documents.dossier.groups import has_ratios
from reports.dossiers.selectors.knowledge import Knowledge
from reports.dossiers.selectors.passages import run_label


@dataclass(frozen=True)
class Item:
    title: str
    done: bool
    # What shows it, or what is left to do.
    detail: str


def launch_checklist(known: Knowledge) -> list[Item]:
    groups = known.system.protected_groups.strip()
    return [
        Item(
            "Groups named",
            bool(groups),
            groups or "Name the protected groups in the system’s details.",
        ),
        _data(known),
        _measured(known, "Metrics computed", crossed=False),
        _measured(known, "Intersections tested", crossed=True),
        _monitor(known),
    ]


def _data(known: Knowledge) -> Item:
    if known.run is None:
        return Item("Data checked", False, "Run an audit, then write its data’s datasheet.")
    if known.datasheet is None:
        return Item("Data checked", False, f"Write the datasheet of {known.run.dataset}.")
    return Item("Data checked", True, f"{known.run.dataset} is counted and has a datasheet.")


def _measured(known: Knowledge, title: str, *, crossed: bool) -> Item:
    run = known.run
    if run is None:
        return Item(title, False, "Run an audit.")
    if known.is_outdated(run):
        return Item(title, False, "The system changed materially after the last run. Run it again.")
    if not has_ratios(run.result, crossed=crossed):
        what = "intersections" if crossed else "groups"
        return Item(title, False, f"The latest run could compare no two {what}.")
    return Item(title, True, run_label(run))


def _monitor(known: Knowledge) -> Item:
    if (monitor := known.monitor) is None:
        return Item("Monitor running", False, "Set up a monitor.")
    status = status_of(monitor)
    running = monitor.is_active and not monitor.is_overdue and status.name != "not_assessable"
    return Item("Monitor running", running, f"{status.title}. {status.detail}")
