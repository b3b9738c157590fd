"""A word to one player, and a secret roll brought to light."""

from typing import Annotated, Any

from pydantic import Field

from rules.actions import Actions, Args
from rules.errors import Refusal
from rules.fight import is_hidden
from rules.forms import Choice, Form, Option, Text
from rules.records import Npc, Sheet
from rules.rolls import Prompt, Roll
from rules.scene import Scene
from rules.state import Id, Prose, Short

actions = Actions()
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


class Reveal(Args):
    jet: Annotated[tuple[Id, ...], Short] = ()
    """Several, where one entry rolled for the whole party."""


@actions.add("reveler_jet", on="table", topic="jet")
def reveal_rolls(scene: AnyScene, args: Reveal) -> str:
    if not args.jet:
        raise Refusal("Choisissez le jet à révéler.")
    scene.announce()
    return "Jet révélé. " + " ; ".join(_reveal(scene, id) for id in dict.fromkeys(args.jet))


def _reveal(scene: AnyScene, id: str) -> str:
    roll = scene.get(Roll, id)
    if not roll.secret:
        raise Refusal("Ce jet est déjà connu de tous.")
    namesakes = [npc for npc in scene.all(Npc).values() if npc.name == roll.roller]
    rollers = [scene.find(scene.game.sheet, roll.character)] if roll.character else namesakes
    if rollers and all(map(is_hidden, rollers)):
        raise Refusal(f"Ce jet trahirait {roll.roller} : révélez d’abord ce PNJ.")
    scene.put(id, roll.but(secret=False))
    return f"{roll.roller}, {roll.slip.title} : {roll.slip.headline}"
