"""The rows of the GM's fight screen: everyone on stage, by side, and the order of the round."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from rules.cast import company
from rules.common.mending import Anomalies
from rules.engine import Intent
from rules.fight import fighter, is_hidden, queue, ranked
from rules.npcs import profile_of
from rules.records import Fight, Npc, Place, Sheet, Side
from rules.scene import Scene
from rules.tactics import Guard, Move, Vital
from rules.text import listing
from rules.values import Alert
from sheets.access.seats import Seat
from sheets.characters.faces import Face, character_face, npc_face
from sheets.journal.terse import short_names
from sheets.play.dock import ShownPrompt
from sheets.play.labels import alike, labels
from sheets.play.pages import Portrayal
from sheets.play.views.fatal import foreseen
from sheets.screen.cards import Button, npc_actions_url, npc_buttons

_CAMPS: dict[Side, str] = {"allie": "Alliés", "neutre": "Neutres", "adversaire": "Adversaires"}
_END_A_ROUND = ("combat_suivant", "combat_tour", "combat_fin")
_STATES = {"now": "À son tour", "next": "Ensuite", "played": "A joué", "owed": "En retard"}
_ROOMY_FIGHTERS, _ROOMY_LETTERS = 9, 80
"""What a laptop's order holds on one line, at its full size."""


@dataclass(frozen=True)
class Cell:
    vital: Vital
    step: str
    """The address of its − and +, which end it with the amount. Empty if it is only read."""
    labelled: bool = True
    """False under a heading that already names it."""

    @property
    def head(self) -> tuple[str, bool]:
        return self.vital.label, self.vital.track is not None


@dataclass(frozen=True)
class Fighter:
    id: str
    name: str
    short_name: str
    label: str
    """`short_name`, cut down if it is long, but so that it still differs from the others."""
    alike: bool
    """Another name starts the same way, so only `label` tells them apart in a small space."""
    face: Face
    player: str
    caption: str
    actions_url: str
    sheet_url: str
    """Empty for a short-form NPC."""
    buttons: Sequence[Button]
    alerts: Sequence[Alert]
    flagged: bool
    """Its card has something for the GM to check."""
    npc: bool
    hidden: bool
    fallen: str
    aura: str
    cells: Sequence[Cell]
    guard: Guard | None
    blow: Move | None
    """A short-form NPC's first attack."""
    fighting: bool
    """False for someone on stage who has no place in the order."""
    acting: bool
    delayed: bool
    """It has put off its turn, and may step in."""
    awaited: int
    """How many prompts about it are waiting for an answer."""


@dataclass(frozen=True)
class Entrant:
    """A fighter in the order of the round."""

    id: str
    name: str
    label: str
    face: Face
    hidden: bool
    fallen: str
    score: int
    detail: str
    state: str
    """`now`, `next`, `played`, `owed`, or nothing."""
    status: str


@dataclass(frozen=True)
class Camp:
    id: str
    label: str
    heads: Sequence[tuple[str, bool]]
    """Each column's tracker, and whether it is a row of boxes."""
    guard: str
    fighters: Sequence[Fighter]

    @property
    def standing(self) -> int:
        return sum(not one.fallen for one in self.fighters)


class Roster:
    """Templates know it as `roster`."""

    def __init__(self, seat: Seat, prompts: Iterable[ShownPrompt]) -> None:
        self.seat = seat
        self.fight = seat.scene.shared(Fight)
        self.round = self.fight.round
        present = company(seat.scene)  # First, or each NPC of the order would take a query.
        draft = seat.scene.draft
        self._places = {place.ref: place for place in ranked(draft, self.fight)}
        for id in self._places.keys() - present.keys():  # Whoever has a turn needs a row.
            one = fighter(draft, id)
            if one is not None:
                present[id] = one
        self._queue = queue(draft, self.fight)
        self.turn = next(iter(self._queue), "")
        self._awaited = Counter(one.prompt.character for one in prompts if one.offers)
        self._short = short_names(one.name for one in present.values() if one.audience() != "gm")
        names = [self._short.get(one.name, one.name) for one in present.values()]
        self._labels, self._alike = labels(names), alike(names)
        self.everyone = {id: self._fighter(id, one) for id, one in present.items()}

    def order(self) -> list[Entrant]:
        fighters = [self.everyone[id] for id in self._places]
        standing = {one.id for one in fighters if not one.fallen}
        states = dict.fromkeys(self.fight.played, "played")
        states[next((id for id in self._queue[1:] if id in standing), "")] = "next"
        states |= dict.fromkeys(self.fight.owed, "owed") | {self.turn: "now"}
        return [_entrant(one, self._places[one.id], states.get(one.id, "")) for one in fighters]

    def crowded(self) -> bool:
        letters = sum(len(self.everyone[id].label) for id in self._places)
        return len(self._places) > _ROOMY_FIGHTERS or letters > _ROOMY_LETTERS

    @cached_property
    def deaths(self) -> dict[str, str]:
        """By action, who would die of it: « Maud meurt »."""
        draft = self.seat.scene.draft
        if not any(draft.game.wounded_each_round(Scene(draft, id)) for id in self._places):
            return {}
        intents = [Intent(one, "", {}) for one in _END_A_ROUND]
        # A player's tap goes past the hidden NPCs, so it may end the round when « Suivant » won't.
        if self.turn and self.everyone[self.turn].player:
            intents.append(Intent("tour_finir", self.turn, {}))
        found = {one.action: foreseen(self.seat, one) for one in intents}
        return {action: listing(fatal.lines) for action, fatal in found.items() if fatal}

    def camps(self) -> list[Camp]:
        found = []
        fighting = [one for one in self.everyone.values() if one.fighting]
        for side, label in _CAMPS.items():
            fighters = [one for one in fighting if one.face.side == side]
            if fighters:
                found.append(_camp(side, label, fighters))
        watching = [one for one in self.everyone.values() if not one.fighting]
        if watching:
            found.append(_camp("dehors", "Hors du combat", watching))
        return found

    def _fighter(self, id: str, one: Sheet | Npc) -> Fighter:
        scene: Scene[Any, Any] = Scene(self.seat.scene.draft, id)
        tactics = scene.game.tactics
        own = self._of_npc(scene, one) if isinstance(one, Npc) else self._of_sheet(scene)
        short_name = self._short.get(one.name, one.name)
        return Fighter(
            id=id,
            name=one.name,
            short_name=short_name,
            label=self._labels[short_name],
            alike=short_name in self._alike,
            npc=one.audience() == "gm",
            hidden=is_hidden(one),
            fallen=tactics.fallen(scene),
            aura=tactics.aura(scene),
            cells=[_cell(own["actions_url"], vital) for vital in tactics.all_vitals(scene)],
            guard=tactics.guard(scene),
            fighting=id in self._places,
            acting=id == self.turn,
            delayed=id in self.fight.delayed and id not in (*self.fight.played, self.fight.turn),
            awaited=self._awaited[id],
            **own,
        )

    def _of_npc(self, scene: Scene[Any, Any], npc: Npc) -> dict[str, Any]:
        game = scene.game
        return {
            "face": npc_face(self.seat.scope, scene.id, npc),
            "player": "",
            "caption": profile_of(npc, game.npc_profiles).label,
            "actions_url": npc_actions_url(self.seat, scene.id),
            "sheet_url": "",
            "buttons": npc_buttons(game, npc),
            "alerts": game.npc_alerts(npc),
            "flagged": bool(Anomalies.of(scene)),
            "blow": next(iter(game.tactics.moves(scene)), None),
        }

    def _of_sheet(self, scene: Scene[Any, Any]) -> dict[str, Any]:
        character = self.seat.world.characters()[scene.id]
        pc = Portrayal(character, scene)
        player = character.owner.name if character.owner and not character.npc else ""
        actions = self.seat.app.card_actions(scene)
        return {
            "face": character_face(character),
            "player": player,
            "caption": "PNJ" if character.npc else player or "Prétiré",
            "actions_url": pc.actions_url,
            "sheet_url": pc.url,
            "buttons": [(action, label, True) for action, label in actions],
            "alerts": pc.alerts,
            "flagged": bool(pc.anomalies or pc.problems or character.unreviewed),
            "blow": None,
        }


def _entrant(one: Fighter, place: Place, state: str) -> Entrant:
    if one.fallen and not one.acting:
        status = one.fallen
    elif one.delayed:
        status = "Retarde"
    elif state:
        status = _STATES[state]
    elif place.surprised:
        status = "Surprise"
    else:
        status = "Secret" if one.hidden else ""
    who = (one.id, one.name, one.label, one.face, one.hidden, one.fallen)
    return Entrant(*who, place.rank, place.detail, state, status)


def _cell(actions_url: str, vital: Vital) -> Cell:
    if not vital.action:
        return Cell(vital, "")
    return Cell(vital, f"{actions_url}{vital.action}/?{urlencode([*vital.args, ('de', '')])}")


def _camp(id: str, label: str, fighters: list[Fighter]) -> Camp:
    heads = [cell.head for cell in fighters[0].cells]
    guard = next((one.guard.label for one in fighters if one.guard), "")
    return Camp(id, label, heads, guard, [_under(heads, one) for one in fighters])


def _under(heads: Sequence[tuple[str, bool]], row: Fighter) -> Fighter:
    """Its trackers need no label of their own for as long as they match the heads."""
    cells = list(row.cells)
    for index, (head, cell) in enumerate(zip(heads, row.cells, strict=False)):
        if head != cell.head:
            break
        cells[index] = replace(cell, labelled=False)
    return replace(row, cells=cells)
