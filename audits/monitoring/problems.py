"""Why a batch was not counted, with what a person needs in order to mend the mapping."""

from contextlib import suppress

from msgspec.structs import replace

from audits.monitoring.mapping import Mapping
from evenhand.errors import InputError
from evenhand.ingest.matching import words
from evenhand.ingest.preview import preview
from evenhand.ingest.source import Source
from evenhand.ingest.survey import SurveyColumn, survey
from evenhand.record import Record


class Problem(Record, omit_defaults=True):
    message: str
    # It covers the same days as a batch that was counted.
    overlap: bool = False
    # The mapping's columns that the file lacks, and the file's that the mapping does not use.
    missing: tuple[str, ...] = ()
    spare: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()
    # Only the values that have no place yet.
    unplaced: tuple[SurveyColumn, ...] = ()


def diagnose(source: Source, mapping: Mapping, message: str) -> Problem:
    with suppress(InputError):  # then `message` already says all that is known
        top = preview(source, mapping.spec.layout)
        if top.needs_sheet:
            return Problem(message=message, sheets=top.sheets)
        headers = top.columns
        present, used = set(map(words, headers)), set(map(words, mapping.columns))
        if missing := tuple(name for name in mapping.columns if words(name) not in present):
            # With nothing in common, the first row may be a person and not a header.
            spare = tuple(name for name in headers if present & used and words(name) not in used)
            return Problem(message=message, missing=missing, spare=spare)
        unplaced = tuple(
            replace(column, values=values)
            for column in survey(source, mapping.spec).columns
            if column.choices
            and (values := tuple(one for one in column.values if one.category is None))
        )
        return Problem(message=message, unplaced=unplaced)
    return Problem(message=message)
