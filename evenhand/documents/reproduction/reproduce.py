"""Checks a bundle against itself, then recomputes its results from the data."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from evenhand.documents.bundle import REPORT, read_bundle
from evenhand.documents.document import SNAPSHOT_NAME
from evenhand.documents.reproduction import integrity
from evenhand.documents.reproduction.data_files import check_data, match_files
from evenhand.documents.reproduction.figures import compare_figures
from evenhand.documents.reproduction.outcome import Check, Difference, Reproduction
from evenhand.documents.reproduction.pages import check_pages
from evenhand.documents.snapshot import Snapshot, decode
from evenhand.engine import run_audit
from evenhand.errors import InputError
from evenhand.ingest.source import DataFile
from evenhand.presentation.figures import whole
from evenhand.presentation.parts import result_labels
from evenhand.provenance import Fingerprint
from evenhand.result import Result


def reproduce(
    bundle: Path, data: Sequence[Path], *, progress: Callable[[float], None] | None = None
) -> Reproduction:
    members = read_bundle(bundle)
    snapshot = decode(members[SNAPSHOT_NAME])
    if not snapshot.results or not all(result.files for result in snapshot.results):
        raise InputError(f"The snapshot in {bundle.name} names no data file to recompute from.")
    wanted = list(dict.fromkeys(file for result in snapshot.results for file in result.files))
    files = match_files(wanted, data)
    figures, compared, differences = _recompute(snapshot, files, progress)
    checks = (
        integrity.check_hashes(members),
        integrity.check_settings(members, snapshot),
        integrity.check_embedded(members[REPORT], members[SNAPSHOT_NAME]),
        integrity.check_printed(snapshot),
        check_pages(members[REPORT], snapshot),
        *(check_data(file, files[file]) for file in wanted),
        *figures,
        *(integrity.check_comparison(each, snapshot) for each in snapshot.comparisons),
    )
    return Reproduction(
        reproduced=all(check.status in ("held", "not_checked") for check in checks),
        report=snapshot.document.reference,
        checks=checks,
        figures_compared=compared,
        differences=tuple(differences),
    )


def _recompute(
    snapshot: Snapshot,
    files: Mapping[Fingerprint, DataFile],
    progress: Callable[[float], None] | None,
) -> tuple[list[Check], int, list[Difference]]:
    checks, total, differences = [], 0, []
    labels = result_labels(snapshot.results) if len(snapshot.results) > 1 else ("",)
    for label, reported in zip(labels, snapshot.results, strict=True):
        title = f"Figures: {label}" if label else "Figures"
        sources = [files[file] for file in reported.files]
        join = sources[1] if len(sources) > 1 else None
        try:
            recomputed = run_audit(sources[0], reported.spec, join=join, progress=progress)
        except InputError as error:
            detail = f"The report’s settings cannot be run on this data. {error}"
            checks.append(Check(name="figures", title=title, status="failed", detail=detail))
            continue
        compared, found = compare_figures(label, reported, recomputed)
        detail = (
            f"Recomputed {whole(compared)}. Differences: {whole(len(found))}."
            if found
            else f"All {whole(compared)} were recomputed, and are the same."
        )
        check = Check(
            name="figures", title=title, status="failed" if found else "held", detail=detail
        )
        if found and _only_reworded(reported, recomputed):
            detail = (
                "Every figure is the same, but a note is worded differently. The bundle says that "
                f"Evenhand {reported.engine_version} computed it. Run this with that version."
            )
            check = replace(check, status="unconfirmed", detail=detail)
        checks.append(check)
        total += compared
        differences += found
    return checks, total, differences


def _only_reworded(reported: Result, recomputed: Result) -> bool:
    _, differences = compare_figures("", reported, recomputed, with_wording=False)
    return reported.engine_version != recomputed.engine_version and not differences
