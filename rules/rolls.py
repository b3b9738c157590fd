"""Stored rolls, and the prompts that carry follow-ups and questions."""

from typing import Annotated, Any, Literal

from pydantic import ConfigDict

from rules.records import Audience, Record
from rules.state import Json, State, Undo
from rules.values import Tone

Outcome = Literal["accepted", "refused", "withdrawn"]
"""How a prompt ends. Until then it is asked."""
WHISPER = "murmure"
"""The `Prompt.code` of a message that someone wrote."""
UNSEEN = "coup_inapercu"
"""That of a blow which only hidden NPCs could take. Its author never learns what came of it."""
ASKED = "jet_demande"
"""That of a roll which the GM asks of one character. Once it is made, `Prompt.roll` names it."""
GATHERING = "jets_demandes"
"""That of the GM's own prompt, which lists those of one request."""


class _Stored(State):
    """Part of a roll or a prompt. A key that a later version drops is passed over in old rows."""

    model_config = ConfigDict(extra="ignore")


class Die(_Stored):
    sides: int
    face: int
    mark: Literal["", "hit", "miss", "minus"] = ""


class Rung(_Stored):
    """A step of the ladder under a result: « 12 à 14 », « 2 succès »."""

    span: str
    label: str
    reached: bool = False


class Slip(_Stored):
    """A result as the table sees it. It quotes the roll, and nothing else of the sheet."""

    title: str
    headline: str
    tone: Tone = "plain"
    dice: tuple[Die, ...] = ()
    sum: str = ""
    """« 7 + 3 + 2 + 1 = 13 »."""
    text: str = ""
    lines: tuple[str, ...] = ()
    """Each modifier with its origin, for those who may read the sheet."""
    ladder: tuple[Rung, ...] = ()
    endings: tuple[str, ...] = ()
    """How it ended once others had answered: « Paré », « Touché : Idris »."""


class Roll(Record):
    record_kind = "roll"

    character: str = ""
    roller: str = ""
    npc: str = ""
    """The short-form NPC that rolled."""
    slip: Slip
    typed: bool = False
    secret: Annotated[bool, Undo.LOOSE] = False
    data: Json = {}
    """The game's own account of the roll, for the actions that follow it up."""
    effects: tuple[Json, ...] = ()
    """The changes made under `Scene.effects_of`, which `Scene.revert` takes back."""
    withheld: tuple[Json, ...] | None = ()
    """What a secret roll would have changed for the players. None where that was not recorded."""

    def audience(self) -> Audience:
        return "gm" if self.secret else "table"

    def holder(self, id: str) -> str:
        return self.character


class Offer(_Stored):
    """One button of a prompt. `args` are fixed; with `ask`, the action's form opens first."""

    label: str
    action: str
    args: Json = {}
    ask: bool = False
    initial: Json = {}
    """Where the form's own fields start."""
    hint: str = ""
    typed: bool = False
    """With `ask`, the form opens on the keypad for real dice."""


def _reworded(offer: Any) -> Any:
    """Release 1's label did not say what it opens. From a file, `offer` may be anything."""
    if not isinstance(offer, dict) or offer.get("label") != "Autrement…" or not offer.get("ask"):
        return offer
    args = offer.get("args")
    if not isinstance(args, dict) or "arme_a_feu" not in args:
        return offer
    label = "Ajuster les dégâts…" if args["arme_a_feu"] else "Choisir sa réaction…"
    return offer | {"label": label}


class Prompt(Record):
    """A follow-up or a question, for one character's player or the GM. It is answered once."""

    record_kind = "prompt"

    character: str = ""
    """Whose sheet the offers act on. Empty: the GM answers, and they act on the table."""
    heading: str
    text: str = ""
    offers: tuple[Offer, ...] = ()
    roll: str = ""
    gm_only: bool = False
    fleeting: bool = True
    """Withdrawn when time passes and, unless it is a question, by the character's next roll."""
    dismissed: Annotated[bool, Undo.LOOSE] = False
    outcome: Annotated[Outcome | Literal[""], Undo.LOOSE] = ""
    """How it ended, once `dismissed`. None given means withdrawn."""
    code: str = ""
    """How the rules find it again, whatever its wording."""
    question: bool = False
    """Someone other than its reader asked it. They are told how it ends, and read its heading."""
    off_screen: Annotated[bool, Undo.LOOSE] = False
    """The GM has cleared it from their screen. It still waits for its player."""

    @classmethod
    def upgrade(cls, stored: Json) -> Json:
        offers = stored.get("offers")
        if not isinstance(offers, list | tuple):
            return stored
        return stored | {"offers": [_reworded(offer) for offer in offers]}

    @property
    def awaited(self) -> bool:
        """Whether someone waits for its answer. So it is with any request to the GM."""
        return bool(self.offers) and (self.question or self.audience() == "gm")

    @property
    def whispered(self) -> bool:
        """Its reader can answer it, and its sender is told once it is read."""
        return self.code == WHISPER

    def audience(self) -> Audience:
        return "owner" if self.character and not self.gm_only else "gm"

    def holder(self, id: str) -> str:
        return self.character
