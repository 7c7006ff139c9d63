"""The most that a breach can cost (Articles 99 and 101)."""

from datetime import date
from decimal import Decimal
from functools import cache
from typing import Literal, get_args

from evenhand.errors import InputError
from evenhand.law.ai_act.act import act
from evenhand.law.finding import Dated, require_known
from evenhand.law.provision import Provision, Standing, load_law

# "sme": a small or medium-sized enterprise. "smc": a small mid-cap.
Size = Literal["large", "smc", "sme"]


class FineRule(Provision):
    title: str
    euros: int
    percent: int
    # The sizes whose cap is the lower of the two figures, not the higher.
    lower_for: dict[Size, Provision] = {}


class MaximumFine(Dated):
    breach: str
    euros: Decimal
    fixed_euros: int
    turnover_euros: Decimal
    takes: Literal["higher", "lower"]
    # Whether the article on fines applies yet. The duty that was breached may start later.
    in_force: bool
    source: str
    standing: Standing


@cache
def fine_rules() -> dict[str, FineRule]:
    return load_law("ai_act/fines", dict[str, FineRule])


def maximum_fine(breach: str, *, turnover: int, size: Size, on: date) -> MaximumFine:
    """`turnover` is worldwide, for the preceding financial year, in whole euros."""
    require_known(breach, fine_rules(), "kind of breach")
    require_known(size, get_args(Size), "size")
    if turnover < 0:
        raise InputError("Turnover cannot be negative.")
    rule = fine_rules()[breach]
    relief = rule.lower_for.get(size)
    if relief and on < relief.since:
        relief = None
    share = Decimal(turnover * rule.percent) / 100
    return MaximumFine(
        rules_version=act().version,
        as_of=on,
        breach=breach,
        euros=(min if relief else max)(Decimal(rule.euros), share),
        fixed_euros=rule.euros,
        turnover_euros=share,
        takes="lower" if relief else "higher",
        in_force=rule.since <= on,
        source=f"{rule.source}; {relief.source}" if relief else rule.source,
        standing=rule.standing,
    )
