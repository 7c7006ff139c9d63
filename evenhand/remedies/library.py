"""The proxy scan and the what-ifs as Python functions, for scripts and notebooks."""

import io
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar, Unpack

import msgspec

from evenhand.errors import InputError
from evenhand.guardrails.policy import Policy
from evenhand.ingest.source import Progress, Source
from evenhand.library import FilePath, Shown, as_policy, as_source, as_spec
from evenhand.options import Options
from evenhand.presentation.mitigation import mitigation_blocks
from evenhand.presentation.proxies import proxy_blocks
from evenhand.remedies.findings import ProxyScan
from evenhand.remedies.makeup import Population
from evenhand.remedies.outcomes import Mitigation
from evenhand.remedies.plan_checks import writable_method
from evenhand.remedies.run import run_mitigation, run_proxies, write_training_rows
from evenhand.remedies.settings import DEFAULT_METHODS, METHODS, Inputs, LegalApproval, Method, Plan
from evenhand.spec import Spec

Names = str | Iterable[str]
T = TypeVar("T")


@dataclass(frozen=True, repr=False)
class WhatIfs(Shown[Mitigation]):
    _write: Callable[[Method, io.BytesIO], None]

    def save_rows(self, path: FilePath, method: Method | None = None) -> None:
        """Write a method's weights or resampled training rows as CSV. Reads the data again."""
        content = io.BytesIO()
        self._write(method or writable_method(self.result.plan.methods), content)
        Path(path).write_bytes(content.getbuffer())


def proxies(
    data: FilePath | Source,
    *,
    feature: Names = (),
    categorical: Names = (),
    population: Population | None = None,
    seed: int = 0,
    join: FilePath | Source | None = None,
    mapping: FilePath | Spec | None = None,
    progress: Progress | None = None,
    **options: Unpack[Options],
) -> Shown[ProxyScan]:
    """Rank features by how well they reveal each protected attribute, and audit the data.

    >>> proxies("applicants.csv", sex="Gender", feature=["ZIP", "School", "Years"])
    >>> proxies(frame, sex="sex", population={"sex": {"Female": 0.47, "Male": 0.53}})

    With no `feature`, every other column is one. The other options are those of `audit`.
    """
    scan = run_proxies(
        as_source(data),
        as_spec(options, mapping),
        _inputs(feature, categorical, seed),
        join=None if join is None else as_source(join),
        population=_checked(population or {}, dict[str, dict[str, float]]),
        progress=progress,
    )
    return Shown(scan, proxy_blocks)


def mitigate(
    data: FilePath | Source,
    *,
    feature: Names = (),
    categorical: Names = (),
    method: Names | None = None,
    seed: int = 0,
    policy: FilePath | Mapping[str, Any] | Policy | None = None,
    target: str | None = None,
    drop: Names = (),
    new_cutoff: float | None = None,
    retrained: Names = (),
    retrained_file: FilePath | Source | None = None,
    us_employment: bool = True,
    approval: LegalApproval | Mapping[str, Any] | None = None,
    join: FilePath | Source | None = None,
    mapping: FilePath | Spec | None = None,
    progress: Progress | None = None,
    **options: Unpack[Options],
) -> WhatIfs:
    """Compare alternatives with today's policy, on held-out rows.

    >>> mitigate(frame, sex="sex", outcome="hired", favorable=1, method="reweight", seed=7)

    With no `method` and no `retrained`, it tries every method that treats groups alike. `approval`
    is {"by": ..., "on": "2027-01-31", "reference": ...}. The other options are those of `audit`.
    """
    own = _names(retrained)
    plan = {
        "methods": _methods(method, default=() if own else DEFAULT_METHODS),
        "target": target,
        "drop": _names(drop),
        "new_cutoff": new_cutoff,
        "retrained": own,
        "us_employment": us_employment,
        "approval": approval,
    }
    source, second = as_source(data), None if join is None else as_source(join)
    job = (
        source,
        as_spec(options, mapping),
        _inputs(feature, categorical, seed),
        _checked(plan, Plan),
    )
    found = run_mitigation(
        *job,
        policy=None if policy is None else as_policy(policy),
        join=second,
        scores=None if retrained_file is None else as_source(retrained_file),
        progress=progress,
    )
    return WhatIfs(
        found, mitigation_blocks, lambda one, out: write_training_rows(*job, one, out, join=second)
    )


def _names(given: Names) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(map(str, given))


def _methods(given: Names | None, default: tuple[str, ...]) -> tuple[str, ...]:
    names = default if given is None else _names(given)
    for name in names:
        if name not in METHODS:
            raise InputError(f"There is no method “{name}”. The methods are {', '.join(METHODS)}.")
    return names


def _inputs(feature: Names, categorical: Names, seed: int) -> Inputs:
    fields = {"features": _names(feature), "categorical": _names(categorical), "seed": seed}
    return _checked(fields, Inputs)


def _checked(fields: object, shape: type[T]) -> T:
    try:
        # NumPy's numbers, which notebooks are full of, become Python's.
        return msgspec.convert(msgspec.to_builtins(fields, enc_hook=lambda it: it.item()), shape)
    except (msgspec.ValidationError, AttributeError, ValueError) as error:
        raise InputError(f"An option is unusable: {str(error).rstrip('.')}.") from None
