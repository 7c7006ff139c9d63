"""Searching and filtering the list of systems, for the page and its export alike."""

from typing import Any

from django import forms
from django.utils import timezone

from compliance.accounts.access import Actor
from compliance.models import Lifecycle
from compliance.selectors import search_systems
from evenhand_site.web.register.board import board_for
from evenhand_site.web.register.dashboard import BREACH, NEEDS, in_breach
from evenhand_site.web.register.standing import TIERS, USE_TITLES, Standing


def _any_of(label: str, blank: str, choices: Any) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=[("", blank), *choices], required=False)


class FilterForm(forms.Form):
    q = forms.CharField(
        label="Search",
        max_length=200,
        required=False,
        widget=forms.SearchInput(attrs={"placeholder": "Name, vendor, owner, job or place"}),
    )
    use = _any_of("Use today", "Any status", USE_TITLES.items())
    tier = _any_of("EU AI Act tier", "Any tier", TIERS.items())
    lifecycle = _any_of("Lifecycle", "Any lifecycle", Lifecycle.choices)
    needs = _any_of(
        "Needs",
        "Any need",
        [*((id, need[0]) for id, need in NEEDS.items()), (BREACH, "Action on a breach")],
    )

    def matches(self, actor: Actor) -> list[Standing]:
        board, today = board_for(actor), timezone.localdate()
        if not self.is_valid():
            return []
        wanted = self.cleaned_data
        for name in ("use", "tier", "lifecycle"):
            if wanted[name]:
                board = [one for one in board if getattr(one, name) == wanted[name]]
        if wanted["needs"] == BREACH:
            breached = in_breach(actor, board)
            board = [one for one in board if one.id in breached]
        elif wanted["needs"]:
            board = [one for one in board if NEEDS[wanted["needs"]][1](one, today)]
        if wanted["q"]:
            found = set(search_systems(actor, wanted["q"]).order_by().values_list("id", flat=True))
            board = [one for one in board if one.id in found]
        return board
