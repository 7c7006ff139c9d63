"""What a person asks of the proxy scan and of the what-ifs, beyond an audit's Spec."""

from datetime import date
from typing import Literal, get_args

from evenhand.errors import InputError
from evenhand.record import Record

Method = Literal[
    "reweight",
    "oversample",
    "undersample",
    "smote",
    "drop_proxies",
    "constrained",
    "adversarial",
    "cutoff",
    "recalibrate",
    "group_cutoffs",
    "group_calibration",
]
METHODS: tuple[Method, ...] = get_args(Method)
METHOD_TITLES: dict[Method, str] = {
    "reweight": "Reweighting",
    "oversample": "Oversampling",
    "undersample": "Undersampling",
    "smote": "SMOTE",
    "drop_proxies": "Dropping proxies",
    "constrained": "Constrained training",
    "adversarial": "Adversarial training",
    "cutoff": "Another common cutoff",
    "recalibrate": "Recalibration",
    "group_cutoffs": "Cutoffs by group",
    "group_calibration": "Calibration by group",
}
# These read a person's protected attribute to decide about that person.
BY_GROUP: tuple[Method, ...] = ("group_cutoffs", "group_calibration")
DEFAULT_METHODS = tuple(method for method in METHODS if method not in BY_GROUP)
# These change the training rows, which can be written out.
WRITABLE: tuple[Method, ...] = ("reweight", "oversample", "undersample", "smote")
MAX_SEED = 2**32 - 1


class Inputs(Record, omit_defaults=True):
    """The model's input columns. With none named, every column that the Spec does not use."""

    features: tuple[str, ...] = ()
    # Features whose digits are codes, not amounts.
    categorical: tuple[str, ...] = ()
    # Decides which rows are held out, and every other draw.
    seed: int = 0

    def __post_init__(self) -> None:
        if not 0 <= self.seed <= MAX_SEED:
            raise InputError(f"The seed must be a whole number from 0 to {MAX_SEED:,}.")


class LegalApproval(Record):
    by: str
    on: date
    # Where the advice can be found, or what it says.
    reference: str

    def __post_init__(self) -> None:
        if not (self.by.strip() and self.reference.strip()):
            raise InputError("A legal approval needs who gave it, and a reference to the advice.")


class Plan(Record, omit_defaults=True):
    """The alternatives to compare."""

    methods: tuple[Method, ...] = DEFAULT_METHODS
    # The name of the table whose groups the methods even out. Unset, all attributes are crossed.
    target: str | None = None
    # For drop_proxies. Unset, the strongest proxies on the training rows.
    drop: tuple[str, ...] = ()
    # For cutoff. Unset, it is searched for on the training rows.
    new_cutoff: float | None = None
    # Columns of scores from the user's own retrained models.
    retrained: tuple[str, ...] = ()
    # Methods by group are refused until this is False and there is an approval.
    us_employment: bool = True
    approval: LegalApproval | None = None
