"""An audit's own flag opens an investigation, whether or not the system has a policy."""

from audits.cases.evidence import flags_summary, group_of, rated_cells, result_evidence
from audits.cases.models import Case, Origin, Severity
from audits.cases.selectors.cases import FLAGS_FINGERPRINT
from audits.cases.services.ledger import add_event, create_case, lock_cases, tell
from audits.cases.services.measuring import add_groups, keep_measurement
from audits.cases.sources import run_key, run_source
from audits.models import Run
from evenhand.presentation.figures import benchmark_text


def open_case_on_flags(run: Run) -> None:
    """Only for a ratio that is below the benchmark and significant. Call it in a transaction."""
    result = run.result
    cells = (cell for cell in rated_cells(result) if cell[1].signal == "below_and_significant")
    groups = list(dict.fromkeys(map(group_of, cells)))
    lock_cases(run.org_id)
    cases = Case.objects.filter(system_id=run.system_id)
    if not groups or cases.filter(fingerprint=FLAGS_FINGERPRINT).exists():
        return  # that case follows later runs by itself
    on_this_run = cases.filter(measurements__key=run_key(run), measurements__shows_gap=True)
    if set(groups) <= {group for case in on_this_run for group in case.groups}:
        return  # a guardrail's case already concerns them all
    source, summary = run_source(run), flags_summary(result)
    case = create_case(
        run.system,
        fingerprint=FLAGS_FINGERPRINT,
        origin=Origin.FLAG,
        title=f"Impact ratios below {benchmark_text(result.benchmark)}",
        severity=Severity.HIGH,
        watched_until=run.finished_at,
    )
    opened = f"opened the case on the flags of {source.label}"
    tell(add_event(None, case, "opened", opened, note=summary))
    add_groups(case, groups)
    evidence = tuple(result_evidence(source, groups))
    keep_measurement(case, source, shows_gap=True, summary=summary, evidence=evidence)
