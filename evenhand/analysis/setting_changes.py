"""The settings that differ between two audits, and so may explain a change in their figures."""

from collections.abc import Iterator

from evenhand.ingest.matching import fold
from evenhand.record import Record
from evenhand.result import Result

_NOT_USED = "Not used."
# The Spec fields that no judgment call describes.
_COLUMNS = {
    "sex": "Sex column",
    "race": "Race column",
    "hispanic": "Hispanic column",
    "groups": "Other group columns",
    "count": "Count column",
    "id": "Id column",
}


class SettingChange(Record):
    setting: str
    previous: str
    current: str


def setting_changes(previous: Result, current: Result) -> Iterator[SettingChange]:
    before, after = _settings(previous), _settings(current)
    for setting in after | before:
        old, new = before.get(setting, _NOT_USED), after.get(setting, _NOT_USED)
        if fold(old) != fold(new):
            yield SettingChange(setting=setting, previous=old, current=new)
    placed = {(fold(one.column), fold(one.label)): one.category for one in previous.placements}
    for one in current.placements:
        old = placed.pop((fold(one.column), fold(one.label)), one.category)
        if fold(old) != fold(one.category):
            setting = f"Label “{one.label}” in “{one.column}”"
            yield SettingChange(setting=setting, previous=old, current=one.category)


def _settings(result: Result) -> dict[str, str]:
    settings = {"Version of the rules": result.rules_version}
    settings |= {call.title: call.choice for call in result.judgment_calls}
    for field, title in _COLUMNS.items():
        if value := getattr(result.spec, field):
            settings[title] = value if isinstance(value, str) else ", ".join(value)
    return settings
