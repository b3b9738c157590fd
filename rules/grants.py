"""Advancement without XP: the GM grants a change, and the sheet remembers it."""

from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field

from rules.actions import Args
from rules.draft import new_id
from rules.errors import Refusal
from rules.forms import Notice, Part, Text
from rules.records import Sheet
from rules.rolls import Offer, Prompt
from rules.rulings import Rulings
from rules.scene import Scene
from rules.state import Id, Line, Short, State
from rules.text import shorten

_REQUEST = "Progression demandée"


class Grant(State):
    ref: Id = Field(default_factory=new_id)
    changement: Line
    motif: Line = ""


class GrantedSheet(Sheet):
    historique: Annotated[tuple[Grant, ...], Short] = ()


class GrantRulings(Rulings):
    """Each game declares this with `setting`. A real field here would head its rulings page."""

    if TYPE_CHECKING:
        accord_progression: bool


class GrantArgs(Args):
    motif: Annotated[Line, Field(title="Motif")] = ""


GrantScene = Scene[GrantedSheet, GrantRulings]


def needs_consent(scene: GrantScene) -> bool:
    playing = scene.sheet.stage != "creation"
    return playing and scene.rulings.accord_progression and not scene.arbiter


def grant_parts(scene: GrantScene) -> list[Part]:
    """The end of a form whose action calls `grant`."""
    if scene.sheet.stage == "creation":
        return []
    parts: list[Part] = [Text("motif", "Motif", "Facultatif ; il reste dans l’historique.")]
    if needs_consent(scene):
        origin = scene.rulings.origin("accord_progression")
        parts.append(Notice("La fiche changera quand le MJ aura donné son accord.", origin=origin))
    return parts


def grant(scene: GrantScene, action: str, args: GrantArgs, change: str) -> str:
    """Close an action that has just changed the sheet, and return its sentence.

    In play the change joins the history. If it needs the GM's consent, it is taken back, and the
    GM gets a prompt that runs the same action again.
    """
    if scene.sheet.stage == "creation":
        return f"{scene.name} : {change}"
    if not needs_consent(scene):
        line = Grant(changement=shorten(change, 300), motif=args.motif)
        scene.update(historique=(*scene.sheet.historique, line))
        scene.note(change)
        return f"{scene.name} progresse"
    stored: Any = scene.draft.stored(scene.game.sheet, scene.id)
    scene.put(scene.id, stored)
    text = f"{change} ({args.motif})" if args.motif else change
    if text in requests(scene):
        raise Refusal("Cette demande attend déjà la réponse du MJ.")
    offer = Offer(label="Accorder", action=action, args=args.model_dump(exclude_none=True))
    scene.propose(_REQUEST, [offer], text=text, gm_only=True, fleeting=False)
    scene.note(text)
    return f"{scene.name} demande une progression au MJ"


def requests(scene: GrantScene) -> list[str]:
    """What this character has asked for and the GM has not answered."""
    return [
        prompt.text
        for prompt in scene.all(Prompt).values()
        if prompt.character == scene.id and prompt.heading == _REQUEST and not prompt.dismissed
    ]
