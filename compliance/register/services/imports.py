"""Bringing a spreadsheet into the register: all of it, or none."""

from collections import defaultdict
from dataclasses import dataclass, field
from hashlib import sha256

from django.db import transaction

from compliance.accounts.access import Action, Actor, require
from compliance.accounts.log import record
from compliance.accounts.models import Organization
from compliance.models import AISystem
from compliance.models.system import FACT_LABELS
from compliance.register.spreadsheet import Sheet
from compliance.selectors import list_systems
from compliance.services import edit_system
from compliance.system_facts import Changes, apply_facts, fact_text, material
from evenhand.errors import InputError
from evenhand.ingest.matching import fold
from evenhand.presentation.figures import counted

IMPORTED = "register.imported"


@dataclass(frozen=True)
class Planned:
    row: int
    system: AISystem
    changes: Changes

    @property
    def is_material(self) -> bool:
        return bool(material(self.changes))

    @property
    def differences(self) -> list[tuple[str, str, str]]:
        return [
            (FACT_LABELS[name], fact_text(it["from"]), fact_text(it["to"]))
            for name, it in self.changes.items()
        ]


@dataclass(frozen=True)
class Plan:
    new: list[Planned] = field(default_factory=list)
    changed: list[Planned] = field(default_factory=list)
    unchanged: list[Planned] = field(default_factory=list)
    problems: list[tuple[int, str]] = field(default_factory=list)

    @property
    def digest(self) -> str:
        effects = [[(one.row, one.changes) for one in rows] for rows in (self.new, self.changed)]
        return sha256(repr(effects).encode()).hexdigest()


def plan_import(*, actor: Actor, sheet: Sheet) -> Plan:
    """What the import would do. A row updates the system that has its name, if there is one."""
    require_importer(actor)
    registered = defaultdict(list)
    for system in list_systems(actor):
        registered[fold(system.name)].append(system)
    plan, first_rows = Plan(), dict[str, int]()
    for row, facts in sheet.rows.items():
        name = fold(facts["name"])
        namesakes = registered[name]
        system = namesakes[0] if namesakes else AISystem(org=actor.org)
        try:
            if name and first_rows.setdefault(name, row) != row:
                raise InputError(f"It has the same name as row {first_rows[name]:,}.")
            if len(namesakes) > 1:
                raise InputError("Several registered systems have this name. Rename them first.")
            if row in sheet.problems:
                raise InputError(sheet.problems[row])
            planned = Planned(row, system, apply_facts(system, facts))
        except InputError as error:
            plan.problems.append((row, str(error)))
            continue
        known = plan.changed if planned.changes else plan.unchanged
        (known if namesakes else plan.new).append(planned)
    return plan


@transaction.atomic
def import_systems(*, actor: Actor, sheet: Sheet, seen_digest: str) -> Plan:
    # Systems, then the organization, as every writer locks them. A second import waits here.
    list(list_systems(actor).select_for_update(no_key=True).values_list("id"))
    Organization.objects.select_for_update(no_key=True).get(id=actor.org.id)
    plan = plan_import(actor=actor, sheet=sheet)
    if plan.problems or plan.digest != seen_digest:
        raise InputError("The register changed after the preview. Upload the file again.")
    AISystem.objects.bulk_create((one.system for one in plan.new), batch_size=500)
    for one in plan.changed:
        edit_system(actor=actor, system_id=one.system.id, **sheet.rows[one.row])
    what = f"imported {sheet.name}: {counted(len(plan.new), 'new system', 'new systems')}"
    added = {str(one.system.id): one.system.name for one in plan.new}
    record(actor, IMPORTED, actor.org, f"{what}, {len(plan.changed):,} updated", added=added)
    return plan


def require_importer(actor: Actor) -> None:
    require(actor, Action.EDIT_SYSTEMS)
    require(actor, Action.VIEW_GOVERNANCE)
