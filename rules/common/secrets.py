"""A word to one player."""

from typing import Annotated, Any

from pydantic import Field

from rules.actions import Actions, Args
from rules.common import revealing
from rules.common.revealing import Reveal, reveal_rolls
from rules.errors import Refusal
from rules.forms import Choice, Form, Option, Text
from rules.records import Sheet
from rules.rolls import Prompt
from rules.scene import Scene
from rules.state import Id, Prose

__all__ = ["Reveal", "Whisper", "actions", "reveal_rolls", "whisper"]  # Two have moved.

actions = Actions(revealing.actions)
AnyScene = Scene[Sheet, Any]


class Whisper(Args):
    a: Id = ""
    texte: Annotated[Prose, Field(title="Message")] = ""


def _listeners(scene: AnyScene) -> dict[str, AnyScene]:
    found = {s.id: s for s in scene.everyone() if not s.sheet.npc and s.sheet.stage != "retired"}
    if not found:
        raise Refusal("Il n’y a encore aucun personnage à cette table.")
    return found


def _whisper_form(scene: AnyScene, args: Whisper) -> Form:
    options = [Option(id, one.name) for id, one in _listeners(scene).items()]
    return Form(
        "Murmurer",
        [
            Choice("a", "À qui ?", options=options),
            Text("texte", "Message", "Les autres joueurs n’en sauront rien.", long=True),
        ],
        "Envoyer",
        preview=False,
    )


@actions.add("murmurer", form=_whisper_form, on="table", topic="message")
def whisper(scene: AnyScene, args: Whisper) -> str:
    if (listener := _listeners(scene).get(args.a)) is None:
        raise Refusal("Choisissez le personnage à qui murmurer.")
    if not args.texte:
        raise Refusal("Le message est vide.")
    scene.whisper()
    id = listener.propose("Message du MJ", text=args.texte, fleeting=False)
    # On the prompt's row, which even an undo shows to no one else.
    scene.note_on(id, scene.get(Prompt, id), args.texte)
    return f"Le MJ murmure à {listener.name}"
