"""Writes small applicant files, and reads Samples back as plain values."""

import csv
import io

import polars as pl
import xlsxwriter
from msgspec.structs import replace

from evenhand.sample import PEOPLE
from evenhand.spec import Spec

SELECTION = Spec(sex="sex", outcome="hired", favorable=("yes",))
SCORING = Spec(sex="sex", score="score")


def csv_text(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


def workbook(first_row=0, **sheets):
    out = io.BytesIO()
    options = {"in_memory": True, "default_date_format": "yyyy-mm-dd", "strings_to_formulas": False}
    with xlsxwriter.Workbook(out, options) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows, first_row):
                sheet.write_row(number, 0, row)
    return out.getvalue()


def people(sample, *columns):
    """People by the values of the columns. An attribute goes by its name."""
    names = {attribute.name: attribute.column for attribute in sample.attributes}
    groups = sample.cells.group_by(names.get(name, name) for name in columns).agg(pl.sum(PEOPLE))
    return {row[0] if len(columns) == 1 else row[:-1]: row[-1] for row in groups.iter_rows()}


def counted(exclusions):
    return {each.reason: each.count for each in exclusions}


def content(sample):
    """All of a Sample that does not describe the file itself."""
    return (
        sample.cells.schema,
        sample.cells.sort(pl.all()).rows(),
        sample.attributes,
        replace(sample.rows, skipped_lines=()),
        sample.gaps,
        sample.placements,
    )
