"""The ids by which records name each other.

A game may keep one in any field, and a prompt in any argument, so they are found by their form:
fourteen random characters, which no other word can be mistaken for once it is known to be an id.
"""

import json
import re
from collections.abc import Mapping
from typing import Any

_ID = re.compile(r"(?<![a-z0-9])[a-z0-9]{14}(?![a-z0-9])")


def mentioned(value: Any) -> set[str]:
    """Every word of this JSON value that could be an id."""
    return set(_ID.findall(json.dumps(value, ensure_ascii=False).replace("\\n", " ")))


def renamed(value: Any, ids: Mapping[str, str]) -> Any:
    """The same JSON value, in whose texts and keys each of `ids` has given way to its new one."""
    if isinstance(value, str):
        return _ID.sub(lambda found: ids.get(found[0], found[0]), value)
    if isinstance(value, list):
        return [renamed(item, ids) for item in value]
    if isinstance(value, dict):
        return {renamed(key, ids): renamed(item, ids) for key, item in value.items()}
    return value
