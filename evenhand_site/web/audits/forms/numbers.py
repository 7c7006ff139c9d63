import math
import re
from typing import Any

from django import forms

_MOST = 100


class NumbersField(forms.CharField):
    """A few numbers, such as "40, 55"."""

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, tuple):
            return ", ".join(repr(float(number)).removesuffix(".0") for number in value)
        return value

    def clean(self, value: Any) -> tuple[float, ...]:
        # A bare comma does not separate: "0,5" could be one number or two.
        parts = re.split(r",?\s+|;\s*", super().clean(value))
        try:
            numbers = tuple(float(part) for part in parts if part)
        except ValueError:
            numbers = (math.nan,)
        if not all(map(math.isfinite, numbers)):
            raise forms.ValidationError(
                "Write numbers with a point for decimals, and a comma and a space between them, "
                "like 0.5, 0.75."
            )
        if len(numbers) > _MOST:
            raise forms.ValidationError(f"Give at most {_MOST} numbers.")
        return numbers
