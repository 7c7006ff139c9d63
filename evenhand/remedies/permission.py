"""When a remedy may treat people differently by group."""

from evenhand.errors import InputError
from evenhand.law.provision import Provision, load_law
from evenhand.remedies.settings import BY_GROUP, Plan


def group_adjustment_ban() -> Provision:
    return load_law("group_cutoffs", Provision)


def require_permission(plan: Plan) -> None:
    if not set(plan.methods) & set(BY_GROUP):
        return
    if plan.us_employment:
        ban = group_adjustment_ban()
        raise InputError(
            f"Cutoffs and calibration by group are refused for US employment: {ban.source}. "
            f"{ban.note} Try a common cutoff or another method. If this system is not used for US "
            "employment, say so and record an approval from legal."
        )
    if plan.approval is None:
        raise InputError(
            "Cutoffs and calibration by group use the protected attribute in each decision, so "
            "they need a recorded approval from legal: who gave it, when, and a reference."
        )
