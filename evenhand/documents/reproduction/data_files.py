"""Pairs the data files that were given with those that a report names."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from evenhand.documents.reproduction.outcome import Check
from evenhand.errors import InputError
from evenhand.ingest.source import DataFile
from evenhand.presentation.figures import listed
from evenhand.provenance import Fingerprint


def match_files(
    wanted: Sequence[Fingerprint], paths: Sequence[Path]
) -> dict[Fingerprint, DataFile]:
    """Match by SHA-256; what is left, by name; and a last file that is left, by elimination."""
    given = {_sha256(path): path for path in paths}
    matched = {
        file: DataFile(given[file.sha256], file.name, file.sha256)
        for file in wanted
        if file.sha256 in given
    }
    used = {file.sha256 for file in matched}
    spare = [DataFile(path, path.name, sha) for sha, path in given.items() if sha not in used]
    for file in wanted:
        namesakes = [each for each in spare if each.name == file.name]
        if file not in matched and len(namesakes) == 1:
            matched[file] = namesakes[0]
            spare.remove(namesakes[0])
    lacking = [file for file in wanted if file not in matched]
    if len(spare) == 1 and len({file.sha256 for file in lacking}) == 1:
        return matched | dict.fromkeys(lacking, spare[0])
    if lacking:
        names = listed([f"{file.name} (SHA-256 {file.sha256})" for file in lacking])
        raise InputError(f"The report also needs {names}. Give each file with its own --data.")
    if spare:
        names = listed([file.name for file in spare])
        raise InputError(f"The report does not use {names}. Give only the files that it names.")
    return matched


def check_data(reported: Fingerprint, given: DataFile) -> Check:
    title = f"Data: {reported.name}"
    if reported.sha256 is None:
        detail = "The report was made from a table in memory, which has no fingerprint."
        return Check(name="data", title=title, status="not_checked", detail=detail)
    if given.sha256 == reported.sha256:
        detail = f"{given.path.name} has the SHA-256 that the report names."
        return Check(name="data", title=title, status="held", detail=detail)
    detail = (
        f"{given.path.name} is not the file that was audited. Its SHA-256 is {given.sha256}, "
        f"and the report names {reported.sha256}."
    )
    return Check(name="data", title=title, status="failed", detail=detail)


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
