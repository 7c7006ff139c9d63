"""Each method's stage and function, and roughly how long it takes."""

from collections.abc import Callable
from typing import NamedTuple

from evenhand.ingest.source import Progress
from evenhand.remedies.bench import Bench, Decisions
from evenhand.remedies.methods import after_training, before_training
from evenhand.remedies.methods.adversarial import adversarial
from evenhand.remedies.methods.constrained import constrained
from evenhand.remedies.outcomes import Stage
from evenhand.remedies.settings import Method


class Remedy(NamedTuple):
    stage: Stage
    apply: Callable[[Bench, Progress], Decisions]
    effort: int = 1


REMEDIES: dict[Method, Remedy] = {
    "reweight": Remedy("before_training", before_training.reweight),
    "oversample": Remedy("before_training", before_training.oversample),
    "undersample": Remedy("before_training", before_training.undersample),
    "smote": Remedy("before_training", before_training.smote, 3),
    "drop_proxies": Remedy("before_training", before_training.drop_proxies),
    "constrained": Remedy("in_training", constrained, 15),
    "adversarial": Remedy("in_training", adversarial, 5),
    "cutoff": Remedy("after_training", after_training.common_cutoff),
    "recalibrate": Remedy("after_training", after_training.recalibrate),
    "group_cutoffs": Remedy("after_training", after_training.group_cutoffs),
    "group_calibration": Remedy("after_training", after_training.group_calibration),
}
