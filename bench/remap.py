"""Time a new result after a change of mapping, as a running worker gives it.

python bench/remap.py [ROWS]. Writing the workbook takes a few minutes at a million rows.
"""

import hashlib
import sys
import tempfile
import time
from pathlib import Path

import xlsxwriter
from applicants import applicants
from msgspec.structs import replace

from evenhand.engine import run_audit
from evenhand.ingest.source import DataFile
from evenhand.spec import Spec

FIRST = Spec(sex="sex", race="race_ethnicity", outcome="selected", favorable=("1",))
CHANGED = replace(FIRST, labels={"race_ethnicity": {"Two or More Races": "unknown"}})


def write_files(folder: Path, rows: int) -> list[Path]:
    people = applicants(0, rows)
    text, workbook = folder / "applicants.csv", folder / "applicants.xlsx"
    people.write_csv(text)
    options = {"constant_memory": True, "default_date_format": "yyyy-mm-dd"}
    with xlsxwriter.Workbook(workbook, options) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([people.columns, *people.iter_rows()]):
            sheet.write_row(number, 0, row)
    return [text, workbook]


def seconds(file: DataFile, spec: Spec) -> float:
    start = time.perf_counter()
    run_audit(file, spec)
    return time.perf_counter() - start


def main(rows: int) -> None:
    print("| File | First result, seconds | After a change, seconds |\n|---|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for path in write_files(Path(folder), rows):
            sha256 = hashlib.sha256(path.read_bytes()).hexdigest()
            file = DataFile(path, path.name, sha256, Path(folder) / "cache")
            first, changed = seconds(file, FIRST), seconds(file, CHANGED)
            print(f"| {rows:,} rows, {path.suffix[1:]} | {first:.2f} | {changed:.2f} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000)
