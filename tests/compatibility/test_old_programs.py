"""Whatever a program or a game written for release 1 could name is still there."""

import gzip
import inspect
import json
from pkgutil import resolve_name

import pytest
from django.template import engines
from django.template.loader import get_template
from django.urls import get_resolver

from rules import registry
from rules.orpheus.prompts import remind
from tests.support.release1 import FOLDER
from tests.support.simulation import Simulation

OLD = json.loads(gzip.decompress((FOLDER / "interface.json.gz").read_bytes()))
REMOVED = {
    # Hand-built SQL for a tap's writes, which go through the ORM.
    "sheets.common.writes:",
    "sheets.common.writes:insert",
    "sheets.common.writes:update",
    # What Django asked of this middleware under its asynchronous handler.
    "sheets.common.middleware:StaticFiles.async_capable",
}


def takes_the_old_calls(function, old):
    new = list(inspect.signature(function).parameters.values())
    kept, added = new[: len(old)], new[len(old) :]
    return (
        [one.name for one in kept] == [name for name, _ in old]
        and all(
            one.default is not one.empty for one, (_, had) in zip(kept, old, strict=True) if had
        )
        and all(one.default is not one.empty for one in added)
    )


def test_every_module_function_and_class_keeps_its_path_and_its_parameters():
    gone, changed = set(), []
    for name, parameters in OLD["names"].items():
        try:
            found = resolve_name(name)
        except (ImportError, AttributeError):
            gone.add(name)
            continue
        if parameters is not None and not takes_the_old_calls(found, parameters):
            changed.append(name)
    assert gone == REMOVED
    assert changed == []


def test_an_old_path_gives_the_same_objects_as_the_new_one():
    for old, new in [
        ("sheets.characters.notes:", "sheets.play.notes:"),
        ("sheets.tables.access:Seat", "sheets.access.seats:Seat"),
        ("sheets.journal.stores:Store", "sheets.storage.stores:Store"),
        ("rules.world:MemoryWorld", "rules.engine.world:MemoryWorld"),
    ]:
        assert resolve_name(old) is resolve_name(new)


def test_every_route_keeps_its_address_and_its_name():
    def routes(patterns, prefix=""):
        for one in patterns:
            if hasattr(one, "url_patterns"):
                yield from routes(one.url_patterns, f"{prefix}{one.pattern}")
            else:
                yield f"{prefix}{one.pattern}", one.name

    assert set(OLD["routes"].items()) <= set(routes(get_resolver().url_patterns))


@pytest.mark.parametrize("game", OLD["actions"])
def test_every_action_keeps_its_arguments_and_requires_no_new_one(game):
    actions = {one.name: one.args.model_fields for one in registry.game(game).all_actions}
    for name, old in OLD["actions"][game].items():
        assert old.keys() <= actions[name].keys(), name
        required = {arg for arg, field in actions[name].items() if field.is_required()}
        assert required <= {arg for arg, was_required in old.items() if was_required}, name


def test_every_tag_filter_and_shared_template_is_still_there():
    libraries = engines["django"].engine.template_builtins
    assert set(OLD["tags"]) <= {name for one in libraries for name in one.tags}
    assert set(OLD["filters"]) <= {name for one in libraries for name in one.filters}
    for name in OLD["templates"]:
        assert get_template(name)


def test_a_reminder_still_replaces_the_one_with_the_same_heading():
    table = Simulation("orpheus")
    scene = table.scene(table.add())
    remind(scene, "Rappel", text="Hier")
    remind(scene, "Rappel", text="Aujourd’hui")
    assert [prompt.text for prompt in scene.waiting().values()] == ["Aujourd’hui"]
