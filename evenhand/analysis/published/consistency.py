"""Published rows against each other: what is left out, what repeats and what fails to add up."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction

from evenhand.analysis.published.figures import rate_conflicts, reference_of, selected_range
from evenhand.analysis.published.findings import Discrepancy, discrepancy
from evenhand.analysis.published.rows import PublishedRow
from evenhand.law.audit_rules import audit_rules
from evenhand.presentation.figures import listed, percent, whole

# In smaller categories, equal figures are an ordinary coincidence.
_REPEATS_FROM = 100

Tables = dict[str, list[PublishedRow]]


def _shares(tables: Tables) -> dict[PublishedRow, Fraction]:
    shares: dict[PublishedRow, Fraction] = {}
    for rows in tables.values():
        known = {row: row.applicants for row in rows if row.applicants and not row.unknown}
        total = sum(known.values())
        shares |= {row: Fraction(applicants, total) for row, applicants in known.items()}
    return shares


def check_omissions(tables: Tables) -> Iterator[Discrepancy]:
    small = audit_rules().small_category
    shares = _shares(tables)
    for row, share in shares.items():
        if not row.rate:
            message = f"No rate is given. Even an excluded category needs one ({small.source})."
            yield discrepancy("omission", row, message)
        if not row.ratio and share >= small.fraction:
            message = (
                f"No ratio is given, yet the category is {percent(float(share), 2)} of its table. "
                "Only one under 2% of the data may be left out."
            )
            yield discrepancy("omission", row, message)
    left_out = [row for row, share in shares.items() if not row.ratio and share < small.fraction]
    for rows in tables.values():
        top = reference_of(rows)
        if left_out and top and shares.get(top, 1) < small.fraction:
            message = (
                f"At {percent(float(shares[top]), 2)} of its table it is the reference, yet other "
                f"rows under 2% have no ratio: {listed([row.category for row in left_out])}."
            )
            yield discrepancy("reference", top, message)


def check_repeats(rows: Sequence[PublishedRow]) -> Iterator[Discrepancy]:
    by_size: defaultdict[int, list[PublishedRow]] = defaultdict(list)
    for row in rows:
        by_size[row.applicants or 0].append(row)
    for size, alike in by_size.items():
        # Test data often gives every category one size, and then equal figures are no surprise.
        if size >= _REPEATS_FROM and len(alike) == 2 < len(rows):
            first, second = alike
            if (first.selected, first.rate) == (second.selected, second.rate):
                message = f"It has the same figures as {first.category}. One may be a copy."
                yield discrepancy("repeat", second, message)


def check_totals(tables: Tables) -> Iterator[Discrepancy]:
    """An intersection's cells may fall short of their category, by those unknown on the other."""
    for total in (*tables.get("sex", ()), *tables.get("race_ethnicity", ())):
        parts = [
            part
            for part in tables.get("intersectional", ())
            if part.applicants and (part.sex == total.sex or part.race == total.race)
        ]
        if parts and total.applicants is not None and not total.unknown:
            yield from _check_total(total, total.applicants, parts)


def _check_total(
    total: PublishedRow, applicants: int, parts: list[PublishedRow]
) -> Iterator[Discrepancy]:
    counted = sum(part.applicants or 0 for part in parts)
    if counted > applicants:
        message = (
            f"Its intersectional rows total {whole(counted)} applicants, against "
            f"{whole(applicants)} here."
        )
        yield discrepancy("total", total, message)
        return
    own = selected_range(total)
    if own is None:
        return
    ranges = [selected_range(part) or (0, part.applicants or 0) for part in parts]
    fewest, most = sum(map(min, ranges)), sum(map(max, ranges))
    if fewest <= max(own) and min(own) <= most + applicants - counted:
        return
    message = (
        f"Its intersectional rows have {_between(fewest, most)} selected of {whole(counted)}, "
        f"which cannot be part of the {_between(*sorted(own))} of {whole(applicants)} here."
    )
    doubtful = [part for part in parts if rate_conflicts(part)]
    if counted == applicants and fewest == most and own[0] == own[1] and len(doubtful) == 1:
        implied = own[0] - fewest + (doubtful[0].selected or 0)
        if implied >= 0:
            message += f" They would agree with {whole(implied)} for {doubtful[0].category}."
    yield discrepancy("total", total, message)


def _between(low: int, high: int) -> str:
    return whole(low) if low == high else f"{whole(low)} to {whole(high)}"
