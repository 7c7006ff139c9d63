"""The one calculation behind every interface."""

from collections.abc import Callable

from evenhand.analysis.analyze import analyze
from evenhand.ingest.reduce import read_sample
from evenhand.ingest.source import Source
from evenhand.result import Result
from evenhand.spec import Spec
from evenhand.spec_checks import check_spec


def run_audit(
    source: Source,
    spec: Spec,
    *,
    join: Source | None = None,
    progress: Callable[[float], None] | None = None,
) -> Result:
    check_spec(spec, joined=join is not None)
    return analyze(read_sample(source, spec, join=join, progress=progress), spec)
