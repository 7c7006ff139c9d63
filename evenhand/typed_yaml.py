"""YAML or JSON that a person typed: small, shallow, and with every value kept as text."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import yaml

from evenhand.errors import InputError

T = TypeVar("T")

MAX_BYTES = 200_000


class _TextLoader(yaml.CBaseLoader):
    """YAML's own typing reads `no` as false, the id 2.10 as 2.1, and 0.1 as not quite a tenth."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        mapping = super().construct_mapping(node, deep)
        seen = set()
        for key, _ in node.value:
            if key.value in seen:
                line = key.start_mark.line + 1
                raise InputError(f"“{key.value}” is given a second time at line {line}. Keep one.")
            seen.add(key.value)
        return mapping


def read_yaml(path: Path, parse: Callable[[bytes], T]) -> T:
    with path.open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    try:
        return parse(content)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def parse_yaml(content: str | bytes, *, max_depth: int, shape: str) -> Any:
    """`shape` is a sentence that shows how the file should look."""
    if len(content) > MAX_BYTES:
        raise InputError(f"It is over {MAX_BYTES // 1000} kB, which is too large. {shape}")
    try:
        depth = 0
        for event in yaml.parse(content, _TextLoader):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > max_depth or isinstance(event, yaml.AliasEvent):
                raise InputError(f"It has deep nesting or aliases, which it never needs. {shape}")
        return yaml.load(content, _TextLoader)
    except yaml.MarkedYAMLError as error:
        line = f" at line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise InputError(f"It is not valid YAML or JSON{line}: {error.problem}.") from None
    except (yaml.YAMLError, UnicodeError):
        raise InputError("It is not YAML or JSON text. Save it as UTF-8.") from None
