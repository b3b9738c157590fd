"""A shipped definition's demo table, from the file of its id in `demos/`.

It has a `table` name, `characters` and `npcs`, then the `events` that they have been through. An
event's `who`, and an argument that starts with @, name one of them.
"""

import tomllib
from pathlib import Path
from typing import Any

from sheets.demo.seeding import Demo

FOLDER = Path(__file__).with_name("demos")


def seed(demo: Demo) -> None:
    plan = tomllib.loads((FOLDER / f"{demo.app.key}.toml").read_text("utf-8"))
    demo.open(plan["table"])
    ids: dict[str, str] = {}
    for one in plan["characters"]:
        blocks = {"fields": one["fields"], "rows": one["rows"]}
        ids[one["name"]] = demo.add(one["name"], {}, one.get("note", ""), blocks)
    for one in plan["npcs"]:
        ids[one["name"]] = demo.add_npc(one["name"], **one["args"])
    for event in plan["events"]:
        args = {key: _named(value, ids) for key, value in event.get("args", {}).items()}
        subject = ids[event["who"]] if "who" in event else ""
        gm, dice = event.get("gm", False), event.get("dice", "")
        demo.act(event["action"], subject, gm=gm, dice=dice, **args)


def _named(value: Any, ids: dict[str, str]) -> Any:
    if isinstance(value, list):
        return [_named(one, ids) for one in value]
    if isinstance(value, str) and value.startswith("@"):
        return ids[value[1:]]
    return value
