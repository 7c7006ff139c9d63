"""Other laws and standards. Each is one file in data/frameworks, and needs no code."""

from collections.abc import Collection
from datetime import date
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Annotated, Literal, get_args

import msgspec

from evenhand.errors import InputError
from evenhand.law.ai_act.questions import Role
from evenhand.law.finding import Dated, require_known
from evenhand.law.obligation import Duty, Obligation, oblige, status_on
from evenhand.law.provision import Standing
from evenhand.record import Record

# A US law's "developer" is a provider; its "employer" or "business" is a deployer.
FrameworkRole = Literal["provider", "deployer"]


class FrameworkDuties(Record):
    roles: Annotated[tuple[FrameworkRole, ...], msgspec.Meta(min_length=1)]
    since: date
    standing: Standing
    duties: tuple[Duty, ...]


class Framework(Record):
    title: str
    place: str
    force: Literal["binding", "voluntary", "never_enacted", "repealed"]
    version: str
    checked: date
    standing: Standing
    # Whom and what it reaches. People decide whether that describes their system.
    covers: str
    note: str = ""
    groups: tuple[FrameworkDuties, ...] = ()

    def __post_init__(self) -> None:
        ids = [duty.id for group in self.groups for duty in group.duties]
        if len(ids) != len(set(ids)):
            raise ValueError("two duties have the same id")
        if bool(ids) != (self.force in ("binding", "voluntary")):
            raise ValueError("it must have duties if, and only if, it is binding or voluntary")

    def obligations(self, id: str, roles: Collection[str], on: date) -> tuple[Obligation, ...]:
        return tuple(
            oblige(
                duty,
                framework=id,
                roles=held,
                applies_from=group.since,
                status="voluntary" if self.force == "voluntary" else status_on(on, group.since),
                standing=group.standing,
            )
            for group in self.groups
            if (held := tuple(role for role in group.roles if role in roles))
            for duty in group.duties
        )


class FrameworkResult(Dated):
    framework: str
    obligations: tuple[Obligation, ...]
    note: str


@cache
def frameworks() -> dict[str, Framework]:
    """By id, which is the file's name."""
    return read_frameworks(files("evenhand.law") / "data" / "frameworks")


def read_frameworks(folder: Traversable) -> dict[str, Framework]:
    found = {}
    for file in sorted(folder.iterdir(), key=lambda file: file.name):
        if file.name.endswith(".yaml"):
            try:
                framework = msgspec.yaml.decode(file.read_bytes(), type=Framework)
            except msgspec.DecodeError as error:
                raise ValueError(f"{file.name} is not a valid framework: {error}") from None
            found[file.name.removesuffix(".yaml")] = framework
    return found


def framework_duties(id: str, *, roles: Collection[str], on: date) -> FrameworkResult:
    """The duties of one framework that is taken to cover the system."""
    require_known(id, frameworks(), "framework")
    if not roles:
        raise InputError("Name a role, such as provider or deployer: the duties depend on it.")
    for role in roles:
        require_known(role, get_args(Role), "role")
    framework = frameworks()[id]
    return FrameworkResult(
        rules_version=framework.version,
        as_of=on,
        framework=id,
        obligations=framework.obligations(id, roles, on),
        note=framework.note,
    )
