"""Which tables an audit has, and which categories each of them lists."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

from evenhand.errors import InputError
from evenhand.ingest.matching import fold
from evenhand.presentation.figures import capitalized
from evenhand.sample import Attribute
from evenhand.spec import Spec

# One value for each of a table's attributes. In a `Key`, None is unknown.
Category = tuple[str, ...]
Key = tuple[str | None, ...]

SEPARATOR = " / "
_REQUIRED_TITLES = {"sex": "Sex", "race_ethnicity": "Race/ethnicity"}


@dataclass(frozen=True, kw_only=True)
class TableLayout:
    name: str
    title: str
    attributes: tuple[Attribute, ...]
    # The category that the auditor chose for tests to compare with.
    comparator: Category | None = None

    @property
    def columns(self) -> list[str]:
        return [attribute.column for attribute in self.attributes]

    def listed(self, present: Iterable[Category], *, pooled: bool) -> list[Category]:
        """Order the categories with people in them, and those listed even if empty."""
        categories = set(present)
        required = all(attribute.name in _REQUIRED_TITLES for attribute in self.attributes)
        if required or (pooled and len(self.attributes) == 1):
            categories.update(product(*(attribute.categories for attribute in self.attributes)))
        return sorted(categories, key=lambda one: (self.is_extra(one), self._position(one)))

    def is_extra(self, category: Category) -> bool:
        return any(
            value in attribute.extra
            for attribute, value in zip(self.attributes, category, strict=True)
        )

    def find(self, label: str) -> Category | None:
        """Read a category as a person would type it: "female / asian"."""
        parts = label.split(SEPARATOR, len(self.attributes) - 1)
        found = tuple(
            value
            for values, part in zip(self._positions, parts, strict=False)
            for value in values
            if same_name(value, part)
        )
        return found if len(found) == len(self.attributes) else None

    def _position(self, category: Category) -> list[int]:
        return [order[value] for order, value in zip(self._positions, category, strict=True)]

    @cached_property
    def _positions(self) -> list[dict[str, int]]:
        return [
            {value: place for place, value in enumerate(attribute.categories + attribute.extra)}
            for attribute in self.attributes
        ]


def label(category: Category) -> str:
    return SEPARATOR.join(category)


def same_name(one: str, other: str) -> bool:
    return fold(one) == fold(other)


def table_layouts(attributes: Sequence[Attribute], spec: Spec) -> list[TableLayout]:
    required = tuple(one for name in _REQUIRED_TITLES for one in attributes if one.name == name)
    layouts = [_crossing(one) for one in required]
    if len(required) == len(_REQUIRED_TITLES):
        layouts.append(replace(_crossing(*required), name="intersectional"))
    layouts += [_crossing(one) for one in attributes if one not in required]
    for columns in spec.intersections:
        crossed = dict.fromkeys(_attribute(column, attributes, spec) for column in columns)
        if all(set(crossed) != set(layout.attributes) for layout in layouts):
            layouts.append(_crossing(*crossed))
    for table, category in spec.reference.items():
        _choose_comparator(layouts, table, category)
    return layouts


def _crossing(*attributes: Attribute) -> TableLayout:
    return TableLayout(
        name=" × ".join(one.name for one in attributes),
        title=" × ".join(
            _REQUIRED_TITLES.get(one.name, capitalized(one.name)) for one in attributes
        ),
        attributes=attributes,
    )


def _attribute(column: str, attributes: Sequence[Attribute], spec: Spec) -> Attribute:
    name = "race_ethnicity" if same_name(column, spec.hispanic or "") else column
    for attribute in attributes:
        if same_name(attribute.source, column) or same_name(attribute.name, name):
            return attribute
    raise InputError(
        f"An intersection names “{column}”, which is not the sex, race or a group column. "
        "Add it as a group column, or take it out of the intersection."
    )


def _choose_comparator(layouts: list[TableLayout], table: str, category: str) -> None:
    for index, layout in enumerate(layouts):
        sources = " × ".join(attribute.source for attribute in layout.attributes)
        if same_name(layout.name, table) or same_name(sources, table):
            found = layout.find(category)
            if found is None:
                raise InputError(
                    f"The comparison group “{category}” is not a category of the table "
                    f"“{layout.name}”. Write it as that table does."
                )
            layouts[index] = replace(layout, comparator=found)
            return
    names = ", ".join(layout.name for layout in layouts)
    raise InputError(f"A comparison group is set for “{table}”, but the tables are: {names}.")
