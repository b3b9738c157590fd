"""One action for several characters: each action with a `group` label gets a twin on the table."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Annotated, Any, cast

from pydantic import create_model

from rules.actions import Action, Args
from rules.engine import check_subject
from rules.errors import Refusal
from rules.forms import Checks, Field, Form, Option, Part, Throw
from rules.records import Sheet
from rules.scene import Scene
from rules.state import Id, Short
from rules.text import listing

AnyScene = Scene[Sheet, Any]
PREFIX = "groupe_"


class _Several(Args):
    personnages: Annotated[tuple[Id, ...], Short] = ()

    def chosen(self, scene: AnyScene) -> list[AnyScene]:
        party = {one.id: one for one in scene.party()}
        if "personnages" not in self.model_fields_set:
            return list(party.values())
        if any(id not in party for id in self.personnages):
            raise Refusal("Un des personnages cochés n’est plus en jeu à cette table.")
        return [one for id, one in party.items() if id in self.personnages]


def group_actions(actions: Iterable[Action]) -> Iterator[Action]:
    return (_twin(action) for action in actions if action.group and action.on == "sheet")


def _twin(action: Action) -> Action:
    def form(scene: AnyScene, args: _Several) -> Form:
        return _form(action, scene, args)

    def run(scene: AnyScene, args: _Several) -> str:
        return _run(action, scene, args)

    bases: Any = (_Several, action.args)
    args = cast(type[Args], create_model("Several", __base__=bases))
    name = PREFIX + action.name
    return replace(action, name=name, run=run, args=args, form=form, on="table", who="gm")


def _form(action: Action, scene: AnyScene, args: _Several) -> Form:
    if not (party := scene.party()):
        raise Refusal("Aucun personnage n’est encore en jeu à cette table.")
    chosen = args.chosen(scene)
    own = action.form((chosen or party)[0], args) if action.form else Form("")
    parts: list[Part] = [
        Checks("personnages", "Pour qui ?", options=[Option(one.id, one.name) for one in party]),
        # Notices and odds speak of one sheet; the preview speaks of each.
        *(part for part in own.parts if isinstance(part, Field)),
    ]
    start = {**own.start, "personnages": [one.id for one in chosen]}
    throw = own.throw and Throw("Un jet par personnage", typed_hint="Dans l’ordre des personnages.")
    return replace(own, title=action.group, parts=parts, throw=throw, start=start)


def _run(action: Action, scene: AnyScene, args: _Several) -> str:
    if not (chosen := args.chosen(scene)):
        raise Refusal("Cochez au moins un personnage.")
    for one in chosen:
        try:
            check_subject(one, action)
            one.note(_nameless(one, action.run(one, args)))
        except Refusal as refusal:
            reason = str(refusal)
            if not reason.startswith(one.name):
                reason = f"{one.name} : {reason}"
            raise Refusal(reason) from None
    return f"{action.group} : {listing(one.name for one in chosen)}"


def _nameless(scene: AnyScene, sentence: str) -> str:
    """For a line that already starts with the character's name."""
    return re.sub(rf"^{re.escape(scene.name)}(?: :|,)? ", "", sentence)
