"""What every piece of law carries, and how its data file is read."""

from datetime import date
from importlib.resources import files
from typing import Literal, TypeVar

import msgspec

from evenhand.record import Record

T = TypeVar("T")

# "text": the legal text was read. "reading": an interpretation where the text is silent.
Standing = Literal["text", "secondary", "reading", "unconfirmed"]


class Provision(Record):
    source: str
    since: date
    standing: Standing
    note: str = ""


def load_law(name: str, shape: type[T]) -> T:
    content = (files("evenhand.law") / "data" / f"{name}.yaml").read_bytes()
    return msgspec.yaml.decode(content, type=shape)
