"""Whispers: from the GM to some players, or from a player to the GM."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from rules.actions import Actions, Args
from rules.common import revealing
from rules.common.revealing import Reveal, reveal_rolls
from rules.errors import Refusal
from rules.forms import Checks, Form, Hidden, Notice, Option, Part, Text
from rules.records import Sheet
from rules.rolls import WHISPER, Prompt
from rules.scene import Scene
from rules.state import Id, Prose, Short
from rules.text import of, shorten

__all__ = ["Reveal", "Whisper", "actions", "reveal_rolls", "whisper"]  # Two have moved.

actions = Actions(revealing.actions)
AnyScene = Scene[Sheet, Any]


def _several(value: object) -> object:
    """Release 1 took a single reader."""
    if isinstance(value, str):
        return [value] if value else []
    return value


class Message(Args):
    texte: Annotated[Prose, Field(title="Message")] = ""
    proposition: Id = ""
    """The whisper that this one answers."""


class Whisper(Message):
    a: Annotated[tuple[Id, ...], Short, BeforeValidator(_several)] = ()


def _answered(scene: AnyScene, args: Message) -> Prompt | None:
    """A whisper to the actor, if they answer one. Any other id is passed over in silence."""
    prompt = scene.find(Prompt, args.proposition) if args.proposition else None
    if prompt is None or not prompt.whispered:
        return None
    if scene.draft.actor.is_gm:
        return prompt if prompt.gm_only else None
    return prompt if prompt.character == scene.id and not prompt.gm_only else None


def _writing(scene: AnyScene, args: Message, hint: str) -> list[Part]:
    parts: list[Part] = [Hidden("proposition")]
    answered = _answered(scene, args)
    if answered:
        parts.append(Notice(f"En réponse à « {shorten(answered.text, 300)} »"))
    return [*parts, Text("texte", "Message", hint, long=True)]


def _begin(scene: AnyScene, args: Message) -> None:
    if not args.texte:
        raise Refusal("Le message est vide.")
    scene.whisper()
    answered = _answered(scene, args)
    if answered and not answered.dismissed:
        scene.close(args.proposition, "accepted")


def _listeners(scene: AnyScene) -> dict[str, AnyScene]:
    found = {s.id: s for s in scene.everyone() if not s.sheet.npc and s.sheet.stage != "retired"}
    if not found:
        raise Refusal("Il n’y a encore aucun personnage à cette table.")
    return found


def _whisper_form(scene: AnyScene, args: Whisper) -> Form:
    options = [Option(id, one.name) for id, one in _listeners(scene).items()]
    hint = "Chacun le lit sans savoir qui d’autre l’a reçu. Les autres n’en sauront rien."
    parts = [Checks("a", "À qui ?", options=options), *_writing(scene, args, hint)]
    return Form("Murmurer", parts, "Envoyer", preview=False)


@actions.add("murmurer", form=_whisper_form, on="table", topic="message")
def whisper(scene: AnyScene, args: Whisper) -> str:
    listeners = _listeners(scene)
    if not args.a:
        raise Refusal("Cochez au moins un personnage à qui murmurer.")
    if any(id not in listeners for id in args.a):
        raise Refusal("Un des personnages à qui murmurer n’est plus en jeu à cette table.")
    _begin(scene, args)
    for reader in dict.fromkeys(args.a):
        listener = listeners[reader]
        id = listener.propose("Message du MJ", text=args.texte, fleeting=False, code=WHISPER)
        # On the prompt's row, which even an undo shows to no one else.
        scene.note_on(id, scene.get(Prompt, id), f"Pour {listener.name} : {args.texte}")
    # Every reader gets this sentence, so it tells neither who they are nor how many.
    return "Le MJ murmure un message"


class Copies(Args):
    propositions: Annotated[tuple[Id, ...], Short] = ()


@actions.add("murmure_ranger", on="table", topic="message")
def clear_from_screen(scene: AnyScene, args: Copies) -> str:
    """Its readers still have it. A copy that has been read meanwhile is passed over."""
    cleared = False
    for id in args.propositions:
        copy = scene.find(Prompt, id)
        if copy and copy.whispered and not (copy.gm_only or copy.dismissed or copy.off_screen):
            scene.put(id, copy.but(off_screen=True))
            cleared = True
    if not cleared:
        raise Refusal("Ce message a déjà été lu ou rangé.")
    scene.whisper()
    # As with the whisper itself, each reader gets this sentence.
    return "Le MJ range un message qui n’a pas encore été lu"


def _check_sender(scene: AnyScene) -> None:
    if not scene.at_table:
        raise Refusal(f"{scene.name} n’est à aucune table : il n’y a pas de MJ à qui murmurer.")
    if scene.draft.actor.is_gm:
        raise Refusal("Vous êtes le MJ : pour écrire à un joueur, utilisez « Murmurer ».")


def _to_gm_form(scene: AnyScene, args: Message) -> Form:
    _check_sender(scene)
    parts = _writing(scene, args, "Les autres joueurs n’en sauront rien.")
    return Form("Murmurer au MJ", parts, "Envoyer", preview=False)


@actions.add("murmurer_mj", form=_to_gm_form, stage="any", topic="message")
def whisper_to_gm(scene: AnyScene, args: Message) -> str:
    _check_sender(scene)
    _begin(scene, args)
    heading = f"Message {of(scene.name)}"
    scene.propose(heading, text=args.texte, gm_only=True, fleeting=False, code=WHISPER)
    scene.note(args.texte)  # The prompt is the GM's alone, so its sender reads it here.
    return f"{scene.name} murmure au MJ"
