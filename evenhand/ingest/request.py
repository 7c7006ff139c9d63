"""The workbook that an auditor sends to a client to ask for data."""

import io
from datetime import UTC, datetime

from evenhand.ingest.vocabulary import categories

_DECLINED = "Decline to self-identify"
_ROWS_WITH_MENUS = 100_000

_COLUMNS = [
    ("application_id", "Yes", "A code for each application, the same in every file. Not a name."),
    ("candidate_id", "If people apply twice", "A code for each person. Not a name or an email."),
    ("applied_on", "Yes", "The day of the application or assessment, written like 2026-01-31."),
    ("job", "Yes", "The job, job family or requisition."),
    ("location", "If there are several", "Where the job is."),
    ("sex", "Yes", "As the person reported it. Leave it blank if they did not. Never guess."),
    (
        "race_ethnicity",
        "Yes",
        "As the person reported it. Separate several answers with semicolons.",
    ),
    ("hispanic", "If asked separately", "The answer to “Are you Hispanic or Latino?”"),
    (
        "score",
        "If the tool scores",
        "The tool’s own score, unrounded. Tell us which end is better.",
    ),
    (
        "outcome",
        "If the tool selects",
        "What the tool decided, not what a recruiter decided later.",
    ),
]
_GUIDANCE = [
    "Give one row for every application that the tool assessed, on the Applicants sheet. A CSV "
    "export with the same facts, under your own column names, is just as good.",
    "Include people who skipped the demographic questions. Some EEO reports leave them out, so "
    "start from the list of everyone assessed.",
    "If scores and demographics are in different systems, send two files that share an id.",
    "Mark withdrawn and pending applications as such, rather than as rejected.",
    "Leave out names, email addresses, birth dates and résumés.",
    "If you use codes, such as 1 to 7 for race, send the code book.",
    "Tell us the period that the data covers, the tool’s version, any cutoff in use, and which "
    "rows you left out and why.",
]


def data_request() -> bytes:
    import xlsxwriter

    out = io.BytesIO()
    book = xlsxwriter.Workbook(out, {"in_memory": True})
    # A fixed date keeps the bytes the same from one download to the next.
    book.set_properties({"title": "Data request", "created": datetime(2000, 1, 1, tzinfo=UTC)})
    heading = book.add_format({"bold": True, "font_color": "white", "bg_color": "#0d5c63"})
    wrapped = book.add_format({"text_wrap": True, "valign": "top"})

    guide = book.add_worksheet("Instructions")
    guide.hide_gridlines(2)
    guide.set_landscape()
    guide.set_column(0, 1, 22)
    guide.set_column(2, 2, 74)
    guide.fit_to_pages(1, 1)
    guide.write(
        0, 0, "Data request for a bias audit", book.add_format({"bold": True, "font_size": 16})
    )
    for row, sentence in enumerate(_GUIDANCE, 2):
        guide.merge_range(row, 0, row, 2, sentence, wrapped)
        guide.set_row(row, 32)
    top = len(_GUIDANCE) + 3
    guide.write_row(top, 0, ("Column", "Needed", "What it holds"), heading)
    for row, column in enumerate(_COLUMNS, top + 1):
        guide.write_row(row, 0, column, wrapped)

    sheet = book.add_worksheet("Applicants")
    names = [name for name, _, _ in _COLUMNS]
    # Ids are text, so that Excel keeps their leading zeros.
    sheet.set_column(0, 1, 18, book.add_format({"num_format": "@"}))
    sheet.set_column(2, 2, 18, book.add_format({"num_format": "yyyy-mm-dd"}))
    sheet.set_column(3, len(names) - 1, 24)
    sheet.write_row(0, 0, names, heading)
    sheet.freeze_panes(1, 0)
    menus = {
        "sex": categories("sex"),
        "race_ethnicity": categories("race"),
        "hispanic": ("Yes", "No"),
    }
    for name, answers in menus.items():
        at = names.index(name)
        menu = {"validate": "list", "source": [*answers, _DECLINED], "show_error": False}
        sheet.data_validation(1, at, _ROWS_WITH_MENUS, at, menu)
    book.close()
    return out.getvalue()
