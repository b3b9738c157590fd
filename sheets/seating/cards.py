"""The cards of a table's ready-made characters. They hold nothing but what a stranger may read."""

from dataclasses import dataclass, field, replace
from typing import Any

from rules.troupe import Strength
from sheets.access.seats import onlooker
from sheets.accounts.models import User
from sheets.characters.faces import Face, character_face
from sheets.play import ready_mades
from sheets.tables.models import Table


@dataclass(frozen=True)
class Card:
    id: str
    """Its character's."""
    name: str
    face: Face
    pitch: str
    for_beginners: bool
    player: User | None = None
    in_play: bool = True
    role: str = ""
    strengths: list[Strength] = field(default_factory=list)
    """With `role`, only while it is free: afterwards the sheet is its player's."""

    @property
    def is_free(self) -> bool:
        return self.in_play and self.player is None


def cards_of(table: Table, portraits: str = "") -> list[Card]:
    """`portraits` is where a stranger finds each character's, followed by its id."""
    scene, troupe = onlooker(table).scene, table.app.rules.troupe
    cards = []
    for ready in ready_mades.present(table).select_related("character__owner"):
        character = ready.character
        assert character is not None
        face = character_face(character)
        card = Card(
            character.pk,
            character.name,
            face,
            ready.pitch,
            ready.for_beginners,
            character.owner,
            character.stage == "play",
        )
        # It may have been removed since the query above.
        if card.is_free and scene.find(scene.game.sheet, character.pk):
            own = scene.of(character.pk)
            card = replace(card, role=troupe.role(own), strengths=troupe.strengths(own))
        if portraits and face.picture:
            picture = ""
            if card.is_free:
                picture = f"{portraits}{character.pk}/portrait/?v={character.portrait_tag}"
            card = replace(card, face=replace(face, picture=picture))
        cards.append(card)
    return cards


def choice_context(cards: list[Card]) -> dict[str, Any]:
    return {
        "free": [card for card in cards if card.is_free],
        "taken": [card for card in cards if card.player],
    }
