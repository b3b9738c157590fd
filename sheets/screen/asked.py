"""The rolls that the GM has asked for, as they stand."""

from dataclasses import dataclass

from rules import rolls, waiting
from rules.common.asked_rolls import Asked, asked_in
from rules.engine.asking import open_offers
from sheets.access.seats import Seat
from sheets.characters.faces import Face, character_face
from sheets.characters.models import Character
from sheets.journal.models import Prompt, Roll
from sheets.play.dock import character_actions_url


@dataclass(frozen=True)
class Answer:
    name: str
    face: Face
    actions_url: str
    prompt: str
    slip: rolls.Slip | None = None
    secret: bool = False
    declined: bool = False
    offer: rolls.Offer | None = None
    """While the roll is awaited, the player's first button, which the GM may press for them."""


@dataclass(frozen=True)
class Request:
    id: str
    prompt: rolls.Prompt
    answers: list[Answer]

    @property
    def awaited(self) -> int:
        return sum(one.offer is not None for one in self.answers)

    @property
    def rolled(self) -> int:
        return sum(one.slip is not None for one in self.answers)


def requests(seat: Seat) -> list[Request]:
    """Newest first. With none open, this takes no query of its own."""
    if not seat.is_gm:
        return []
    prompts = waiting.open_prompts(seat.world, None)
    heads = {id: one for id, one in prompts.items() if one.code == rolls.GATHERING}
    if not heads:
        return []
    results = _Results(seat, [one for head in heads.values() for one in asked_in(head)])
    found = []
    for id, head in reversed(heads.items()):
        answers = []
        for asked in asked_in(head):
            character = seat.world.character(asked.personnage)
            if character is not None:
                answers.append(results.answer(character, asked, prompts.get(asked.proposition)))
        found.append(Request(id, head, answers))
    return found


class _Results:
    """The prompts that are over and their rolls, read in two queries."""

    def __init__(self, seat: Seat, asked: list[Asked]) -> None:
        self.seat = seat
        ended = Prompt.objects.filter(table=seat.table, pk__in=[one.proposition for one in asked])
        self.ended = {row.pk: row for row in ended.filter(dismissed=True)}
        ids = [*(one.jet for one in asked), *(row.roll for row in self.ended.values())]
        self.rolls = {row.pk: row for row in Roll.objects.filter(table=seat.table, pk__in=ids)}

    def answer(self, character: Character, asked: Asked, prompt: rolls.Prompt | None) -> Answer:
        ended = self.ended.get(asked.proposition)
        roll = self.rolls.get(ended.roll if ended else asked.jet)
        return Answer(
            name=character.name,
            face=character_face(character),
            actions_url=character_actions_url(character.pk),
            prompt=asked.proposition,
            slip=rolls.Slip.parse(roll.slip) if roll else None,
            secret=roll is not None and roll.secret,
            declined=ended is not None and ended.outcome == "refused",
            offer=open_offers(self.seat.scene.draft, prompt).get(0) if prompt else None,
        )
