"""A word to one player, and a secret roll brought to light."""

from typing import Annotated, Any

from pydantic import Field

from rules.actions import Actions, Args
from rules.changes import Change, Conflict, applied
from rules.draft import Draft
from rules.errors import Refusal
from rules.fight import is_hidden
from rules.forms import Choice, Form, Option, Text
from rules.records import Npc, Sheet
from rules.results import conclude
from rules.rolls import Offer, Prompt, Roll
from rules.scene import Scene
from rules.state import Id, Prose, Short
from rules.text import of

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
    roll = roll.but(secret=False, roller=_public_name(scene, roll))
    scene.put(id, roll)
    _offer_consequences(scene, id, roll)
    return f"{roll.roller}, {roll.slip.title} : {roll.slip.headline}"


def _public_name(scene: AnyScene, roll: Roll) -> str:
    """Today's name of whoever rolled, which must be one that the players know."""
    rollers: list[Sheet | Npc | None]
    if roll.character or roll.npc:
        rollers = [scene.find(scene.game.sheet, roll.character) or scene.find(Npc, roll.npc)]
    else:
        # An older roll knows its NPC by name alone. With no namesake left, any may have rolled.
        npcs = list(scene.all(Npc).values())
        rollers = [npc for npc in npcs if npc.name == roll.roller]
        if not rollers and roll.withheld is None and any(map(is_hidden, npcs)):
            raise Refusal(f"{roll.roller} a changé de nom : ce jet pourrait trahir un PNJ caché.")
    present = [one for one in rollers if one is not None]
    if present and all(map(is_hidden, present)):
        raise Refusal(f"Ce jet trahirait {present[0].name} : révélez d’abord ce PNJ.")
    return present[0].name if present else roll.roller


def _offer_consequences(scene: AnyScene, id: str, roll: Roll) -> None:
    heading = f"{roll.roller}, {roll.slip.title} : {roll.slip.headline}"
    if roll.withheld is None:
        text = "Ce jet secret n’a changé aucune fiche : reportez ses conséquences à la main."
        scene.propose(heading, text=text, roll=id, fleeting=False)
    elif all(change["kind"] == Prompt.record_kind for change in roll.withheld):
        _release(scene, id)  # Prompts are offers already.
    else:
        offer = Offer(label="Appliquer ses conséquences", action="appliquer_jet", args={"jet": id})
        text = " ".join(["Rien n’est encore appliqué.", *_foreseen(scene, id)])
        scene.propose(heading, [offer], text=text, roll=id, fleeting=False)


def _foreseen(scene: AnyScene, id: str) -> list[str]:
    trial = Draft(scene.game, scene.draft.world, scene.draft.actor)
    try:
        _release(Scene(trial), id)
    except Refusal as refusal:
        return [str(refusal)]
    rows = conclude(trial, "", "jet").rows
    return [f"{row.title or 'Table'} : {row.summary}." for row in rows if row.summary]


def _release(scene: AnyScene, id: str) -> None:
    """Make the changes that the roll withheld, each on the value that it was worked out from."""
    roll = scene.get(Roll, id)
    for stored in roll.withheld or ():
        change = Change(**stored)
        kind = scene.game.record_type(change.kind)
        current = scene.find(kind, change.id)
        try:
            new = applied(change, kind, current)
        except Conflict:
            what = current.title() if current and current.title() else "Ce que ce jet visait"
            advice = "reportez ses conséquences à la main"
            raise Refusal(f"{what} a changé depuis ce jet : {advice}.") from None
        holder = new.holder(change.id) if new else ""
        if not holder or scene.find(scene.game.sheet, holder):
            scene.draft.edits[change.kind, change.id] = new
    scene.put(id, roll.but(withheld=()))


class Apply(Args):
    jet: Id


@actions.add("appliquer_jet", on="table", who="offer", topic="action")
def apply_consequences(scene: AnyScene, args: Apply) -> str:
    roll = scene.get(Roll, args.jet)
    _release(scene, args.jet)
    scene.announce()
    return f"Le jet {of(roll.roller)} prend effet : {roll.slip.title}"
