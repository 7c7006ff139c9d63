"""Numbers as printed. Rounding happens here and nowhere else."""

import math
from collections.abc import Sequence
from datetime import date
from fractions import Fraction

from evenhand.result import Exact, OpenInterval

UNDEFINED = "–"


def whole(number: int) -> str:
    return f"{number:,}"


def roughly(number: int) -> str:
    """Two significant digits, for an estimate."""
    return whole(round(number, min(0, 2 - len(str(number)))))


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def counted(number: int, one: str, many: str) -> str:
    return f"{whole(number)} {one if number == 1 else many}"


def people(number: int) -> str:
    return counted(number, "person", "people")


def decimal(value: float | None, places: int = 3) -> str:
    if value is None:
        return UNDEFINED
    return _fixed(_as_written(value), places)


def score_text(value: float) -> str:
    return f"{value:.12g}"


def percent(value: float | None, places: int = 1) -> str:
    """A rate is never rounded to 0% or 100% unless it is exactly that."""
    if value is None:
        return UNDEFINED
    return _clear_of(_as_written(value) * 100, places, (Fraction(0), Fraction(100))) + "%"


def points(gap: float | None) -> str:
    return UNDEFINED if gap is None else f"{decimal(gap * 100, 1)} points"


def ratio_text(ratio: Exact | float | None, benchmark: Exact) -> str:
    """Three decimals, and more where three would put a ratio on the benchmark or across it."""
    if ratio is None:
        return UNDEFINED
    value = Fraction(*ratio) if isinstance(ratio, tuple) else _as_written(ratio)
    return _clear_of(value, 3, (Fraction(*benchmark),))


def share_text(share: float, limit: Exact) -> str:
    """In hundredths, with more than one decimal where one would put it on the limit or across."""
    return _clear_of(_as_written(share) * 100, 1, (Fraction(*limit) * 100,))


def benchmark_text(benchmark: Exact) -> str:
    value = Fraction(*benchmark)
    for places in range(2, 6):
        if _rounded(value, places) == value:
            return _fixed(value, places)
    return str(value)


def p_text(p: float | None) -> str:
    if p is None:
        return UNDEFINED
    return "< 0.001" if p < 0.001 else _clear_of(_as_written(p), 3, (Fraction(1, 20),))


def ratio_range(interval: OpenInterval | None) -> str:
    if interval is None:
        return UNDEFINED
    low, high = interval
    return f"{decimal(low)} or more" if high is None else f"{decimal(low)} to {decimal(high)}"


def rate_range(interval: tuple[float, float] | None) -> str:
    if interval is None:
        return UNDEFINED
    return " to ".join(f"{decimal(end * 100, 1)}%" for end in interval)


def long_date(day: date) -> str:
    return f"{day:%B} {day.day}, {day.year}"


def listed(names: Sequence[str], most: int = 6) -> str:
    if len(names) > most:
        names = [*names[: most - 1], f"{whole(len(names) - most + 1)} others"]
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} and {names[-1]}"


def _as_written(value: float) -> Fraction:
    """The float nearest 0.1225 lies below it, and must still round up as 49/400 does."""
    return Fraction(repr(value))


def _rounded(value: Fraction, places: int) -> Fraction:
    """Halves round away from zero, as in Excel."""
    scale = 10**places
    size = Fraction(math.floor(abs(value) * scale + Fraction(1, 2)), scale)
    return size if value >= 0 else -size


def _fixed(value: Fraction, places: int) -> str:
    scaled = int(_rounded(value, places) * 10**places)
    units, rest = divmod(abs(scaled), 10**places)
    return f"{'−' if scaled < 0 else ''}{units:,}" + (f".{rest:0{places}}" if places else "")


def _clear_of(value: Fraction, places: int, limits: Sequence[Fraction]) -> str:
    def misleads(shown: Fraction) -> bool:
        return any((shown - limit) * (value - limit) <= 0 for limit in limits if limit != value)

    while misleads(_rounded(value, places)):
        places += 1
    return _fixed(value, places)
