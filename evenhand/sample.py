"""What reading a file leaves for the analysis: weighted cells, with nothing that names a person."""

from dataclasses import dataclass
from typing import Literal

import polars as pl

from evenhand.provenance import Exclusion, Fingerprint, Placement, Reconciliation

# Columns of `Sample.cells`. Each but PEOPLE is present only if the spec asks for it.
PEOPLE = "people"  # integer, at least 1
STRATUM = "stratum"  # Enum, never null
OUTCOME = "outcome"  # Boolean, true if favorable
SCORE = "score"  # Float64, finite
CLASS = "class"  # Enum
STAGE = "stage"  # Enum, in the order of Spec.stages
TRUTH = "truth"  # Boolean, true if the person merited the favorable decision

Measure = Literal["outcome", "score", "class", "stage", "truth"]


@dataclass(frozen=True, kw_only=True)
class Attribute:
    """One way to group people."""

    # "sex", "race_ethnicity", or a group column's header. Also the name of its table.
    name: str
    # The header in the file.
    source: str
    # The Enum column of `Sample.cells`. Null means unknown.
    column: str
    # In display order. Listed even if empty.
    categories: tuple[str, ...]
    # Answers with no row in the rule (non-binary; MENA when kept apart), if anyone gave them.
    extra: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Sample:
    """Assessed people. Equal cells are merged where that is cheap, so always sum PEOPLE."""

    cells: pl.DataFrame
    attributes: tuple[Attribute, ...]
    rows: Reconciliation
    # A person with an outcome but no score, say, is assessed and has a null score. This says why
    # each measure is null; people with no usable measure at all are in `rows.excluded` instead.
    gaps: dict[Measure, tuple[Exclusion, ...]]
    placements: tuple[Placement, ...]
    files: tuple[Fingerprint, ...]
