"""The entry points. A progress callback takes a fraction, and may raise to cancel.

scikit-learn and its kin are imported only once a job starts, and only if they are installed.
"""

from typing import BinaryIO

from msgspec.structs import replace

from evenhand.guardrails.policy import Policy
from evenhand.ingest.source import Progress, Source
from evenhand.remedies.extra import require_extra
from evenhand.remedies.findings import ProxyScan
from evenhand.remedies.makeup import Population
from evenhand.remedies.outcomes import Mitigation
from evenhand.remedies.plan_checks import check_plan
from evenhand.remedies.progress import part
from evenhand.remedies.settings import Inputs, Method, Plan
from evenhand.spec import Spec
from evenhand.spec_checks import check_spec


def run_proxies(
    source: Source,
    spec: Spec,
    inputs: Inputs,
    *,
    join: Source | None = None,
    population: Population | None = None,
    progress: Progress | None = None,
) -> ProxyScan:
    """The Spec need not name the tool's output. Without it, no gap is shared out."""
    has_output = spec.outcome or spec.score or spec.class_column or spec.stage
    check_spec(spec if has_output else replace(spec, class_column="any"), joined=join is not None)
    require_extra()
    from evenhand.remedies.proxy_scan import scan_proxies

    report = part(progress, 0, 1)
    scan = scan_proxies(source, spec, inputs, join, population or {}, report)
    report(1)
    return scan


def run_mitigation(
    source: Source,
    spec: Spec,
    inputs: Inputs,
    plan: Plan,
    *,
    policy: Policy | None = None,
    join: Source | None = None,
    scores: Source | None = None,
    progress: Progress | None = None,
) -> Mitigation:
    """`scores` is a file with the id and `plan.retrained`, if the data lacks those columns."""
    check_plan(plan, spec, joined=join is not None, scores_file=scores is not None)
    require_extra()
    from evenhand.remedies.comparison import compare_alternatives

    report = part(progress, 0, 1)
    mitigation = compare_alternatives(source, spec, inputs, plan, policy, join, scores, report)
    report(1)
    return mitigation


def write_training_rows(
    source: Source,
    spec: Spec,
    inputs: Inputs,
    plan: Plan,
    method: Method,
    out: BinaryIO,
    *,
    join: Source | None = None,
    progress: Progress | None = None,
) -> None:
    """Write one of `settings.WRITABLE` as CSV. It holds applicant rows, so guard it as the data."""
    check_plan(plan, spec, joined=join is not None, scores_file=False)
    require_extra()
    from evenhand.remedies.export import training_rows

    rows = training_rows(source, spec, inputs, plan, method, join, part(progress, 0, 1))
    rows.write_csv(out, include_bom=True)
