"""A defined game's characters and NPCs, as the screens of a fight show them."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from rules.blocks import asking, vitals
from rules.blocks.acting import is_possible, name_of
from rules.blocks.doing import Doing
from rules.blocks.figures import written
from rules.blocks.reader import Reader
from rules.blocks.rows import Row
from rules.definitions.deeds import Deed, Question, Roll
from rules.definitions.definition import Definition, find
from rules.definitions.sheet import List
from rules.errors import Refusal
from rules.formulas.errors import FormulaError
from rules.formulas.values import number, shown
from rules.records import Attack, Npc
from rules.scene import Scene
from rules.state import Json
from rules.tactics import (
    FALLEN,
    MOST_VITALS,
    AttackFields,
    Cue,
    Guard,
    Move,
    Tactics,
    Vital,
    cues_of,
)
from rules.text import signed, slug

AnyScene = Scene[Any, Any]
_DICE = (
    "1d4",
    "1d6",
    "1d8",
    "1d10",
    "1d12",
    "2d4",
    "2d6",
    "2d8",
    "2d10",
    "2d12",
    "3d6",
    "3d8",
    "4d6",
)
_MOST_MOVES = 12


class DefinedTactics(Tactics[Any, Any]):
    def __init__(self, definition: Definition) -> None:
        self.definition = definition
        if any(profile.attack for profile in definition.npcs):
            kinds = (*((dice, dice) for dice in _DICE), ("0", "Aucun"))
            self.attack_fields = AttackFields(
                "Bonus", "Dégâts fixes", "Dés de dégâts", kinds, highest=200
            )

    def usual_attack(self, npc: Npc) -> Attack:
        return Attack(name="Attaque", kind="1d6")

    def vitals(self, scene: AnyScene) -> list[Vital]:
        reader = Reader.of(scene)
        if reader.npc is not None:
            return super().vitals(scene)
        return vitals.of_sheet(reader)[:MOST_VITALS]

    def moves(self, scene: AnyScene) -> list[Move]:
        reader = Reader.of(scene)
        if self.fallen(scene):
            return []
        if reader.npc is not None:
            return self._npc_moves(scene, reader, reader.npc)
        deeds = [one for one in (*self.definition.rolls, *self.definition.actions) if one.in_fight]
        found = []
        for deed in deeds:
            name = name_of(deed)
            offered = name in scene.game.all_actions and deed.by == "player"
            if (
                offered
                and scene.game.all_actions[name].who == "player"
                and is_possible(reader, deed)
            ):
                found += _moves(scene, reader, deed)
        return found[:_MOST_MOVES]

    def _npc_moves(self, scene: AnyScene, reader: Reader, npc: Npc) -> list[Move]:
        assert reader.stats is not None
        profile = reader.stats.profile
        strike = find(self.definition.rolls, profile.attack) if profile.attack else None
        found = [
            replace(
                _move(scene, strike, attack.name, {}, attack.id),
                hint=shown(asking.Striking(reader, attack).parts.things["degats"].value()),
                figure=signed(attack.score),
            )
            for attack in (self.attacks(npc) if strike else ())
            if strike
        ]
        others = [one for one in reader.game.deeds_of(profile) if one is not strike]
        return found + [_move(scene, deed, deed.name, {}) for deed in others if deed.in_fight]

    def guard(self, scene: AnyScene) -> Guard | None:
        reader, key = Reader.of(scene), slug(self.definition.guard)
        thing = reader.stats.find(key) if reader.stats else reader.find(key)
        if not key or thing is None:
            return None
        try:
            label = getattr(thing.block, "short", "") or thing.label
            return Guard(label, int(number(thing.value())))
        except FormulaError:
            return None

    def fallen(self, scene: AnyScene) -> str:
        reader = Reader.of(scene)
        condition = reader.stats.profile.fallen if reader.stats else self.definition.fallen
        with suppress(FormulaError):
            if condition and reader.evaluator.holds(condition, reader):
                return FALLEN
        return ""

    def cues(self, scene: AnyScene) -> list[Cue]:
        reader, lines = Reader.of(scene), []
        for group in self.definition.groups:
            fields = reader.thing(group).members() if group.main else []
            texts = [one for one in fields if not one.steps]
            lines += [(one.label, [_said(one, group.signed)]) for one in texts]
            figures = [
                f"{one.label} {_said(one, group.signed)}"
                for one in fields
                if one.steps and one.points()
            ]
            lines.append((group.name, figures))
        for plan in self.definition.lists:
            if plan.main:
                lines.append((plan.name, [_named(row) for row in reader.thing(plan).members()]))
        return cues_of(*lines)


def _said(field: Any, with_sign: bool) -> str:
    try:
        return "" if field.field.kind == "tick" else written(field.value(), with_sign)
    except FormulaError:
        return "?"


def _named(row: Row) -> str:
    if row.plan.total:
        with suppress(FormulaError):
            return f"{row.label} {shown(row.value())}"
    return row.label


def _moves(scene: AnyScene, reader: Reader, deed: Deed) -> list[Move]:
    """One for each weapon, where its first question is among a list's rows."""
    first = deed.questions[0] if deed.questions else None
    among = reader.definition.named(first.among) if first and first.kind == "member" else []
    if not first or not among or not all(isinstance(block, List) for block in among):
        return [_move(scene, deed, deed.name, {})]
    try:
        rows = Doing(reader, deed, {}).candidates(first)
    except Refusal:
        return []
    return [
        replace(_move(scene, deed, row.label, {first.id: row.id}), kind=deed.name) for row in rows
    ]


def _move(scene: AnyScene, deed: Deed, label: str, given: Json, attack: str = "") -> Move:
    npc = scene.find(Npc, scene.id) is not None
    aim = next((one for one in deed.questions if one.kind == "target"), None)
    args = {f"q_{id}": value for id, value in given.items()} | (
        {"attaque": attack} if attack else {}
    )
    figure = ""
    with suppress(Refusal):
        dice = asking.begin(scene, deed, given, attack=attack).dice()
        figure = shown(next(iter(dice.values()))) if len(dice) == 1 else ""
    return Move(
        label,
        name_of(deed, npc=npc),
        args,
        "Lancer" if isinstance(deed, Roll) else "Appliquer",
        figure=figure,
        aim=asking.argument(aim) if aim else "",
        ready=npc or all(_needs_no_answer(one, given) for one in deed.questions),
    )


def _needs_no_answer(question: Question, given: Json) -> bool:
    return question.hidden or question.kind == "target" or question.id in given
