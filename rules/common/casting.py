"""Moving an NPC between the reserve, the players' acquaintance and the stage, and presenting it."""

from typing import Annotated, Any

from pydantic import Field

from rules.actions import Actions
from rules.cast import COLOURS, SIDES, colour_of, is_known, on_stage
from rules.common import initiative
from rules.common.npcs import Which, recast, send_off
from rules.engine.unveiling import settle_cast
from rules.errors import Refusal
from rules.forms import Choice, Form, Hidden, Option, Text
from rules.records import Sheet, Side
from rules.scene import Scene
from rules.state import Id, Label
from rules.text import listing, of

actions = Actions()
AnyScene = Scene[Sheet, Any]
PublicLine = Annotated[Label, Field(title="Ce qu’en savent les joueurs")]


def side_choice(name: str) -> Choice:
    return Choice(name, "Camp", options=[Option(*side) for side in SIDES.items()])


def line_field() -> Text:
    hint = "Une ligne, qu’ils liront sous son nom après la rencontre."
    return Text("ligne", "Ce qu’en savent les joueurs", hint)


@actions.add("pnj_entrer", on="table", topic="table")
def enter_unseen(scene: AnyScene, args: Which) -> str:
    npc = args.npc(scene)
    if on_stage(npc):
        raise Refusal(f"{npc.name} est déjà en scène.")
    recast(scene, args.pnj, away=False)
    scene.conceal()
    return f"{npc.name} entre en scène, à l’insu des joueurs"


@actions.add("pnj_sortir", on="table", topic="table")
def exit_stage(scene: AnyScene, args: Which) -> str:
    npc = args.npc(scene)
    if not on_stage(npc):
        raise Refusal(f"{npc.name} n’est pas en scène.")
    send_off(scene, args.pnj)
    where = "quitte la scène" if is_known(npc) else "passe en réserve"
    return initiative.told(scene, f"{npc.name} {where}", secret=not npc.revealed)


@actions.add("pnj_presenter", on="table", topic="table")
def introduce(scene: AnyScene, args: Which) -> str:
    npc = args.npc(scene)
    if is_known(npc):
        raise Refusal(f"Les joueurs connaissent déjà {npc.name}.")
    recast(scene, args.pnj, met=True)
    settle_cast(scene)
    scene.announce()
    return f"Les personnages connaissent désormais {args.npc(scene).name}"


@actions.add("pnj_oublier", on="table", topic="table")
def forget(scene: AnyScene, args: Which) -> str:
    npc = args.npc(scene)
    if not is_known(npc):
        raise Refusal(f"Les joueurs ne connaissent pas {npc.name}.")
    send_off(scene, args.pnj)
    recast(scene, args.pnj, met=False)
    where = "quitte la scène" if npc.revealed else "retourne en réserve"
    return initiative.told(scene, f"{npc.name} {where}", secret=not npc.revealed)


class Role(Which):
    pnj: Id = ""
    camp: Annotated[Side | None, Field(title="Camp")] = None
    ligne: PublicLine | None = None
    couleur: Id | None = None


def _role_form(scene: AnyScene, args: Role) -> Form:
    npc = args.npc(scene)
    colours = [Option(*colour) for colour in COLOURS.items()]
    if not is_known(npc):
        colours.insert(0, Option("", "Au choix de Tablée"))
    parts = [
        Hidden("pnj"),
        line_field(),
        side_choice("camp"),
        Choice("couleur", "Couleur", options=colours, style="menu"),
    ]
    colour = colour_of(npc) if is_known(npc) else npc.casting.colour
    start = {"camp": npc.casting.side, "ligne": npc.casting.line, "couleur": colour}
    return Form(f"Présentation {of(npc.name)}", parts, "Enregistrer", preview=False, start=start)


@actions.add("pnj_role", form=_role_form, on="table", topic="table")
def set_role(scene: AnyScene, args: Role) -> str:
    npc = args.npc(scene)
    if args.couleur and args.couleur not in COLOURS:
        raise Refusal(f"Couleur inconnue : choisissez {listing(COLOURS.values(), 'ou')}.")
    given = {"side": args.camp, "line": args.ligne, "colour": args.couleur}
    recast(scene, args.pnj, **{name: value for name, value in given.items() if value is not None})
    return f"La présentation {of(npc.name)} change"


class Picture(Which):
    image: Id = ""
    """The tag under which the table keeps it; empty to remove the portrait."""


@actions.add("pnj_portrait", on="table", topic="table")
def set_portrait(scene: AnyScene, args: Picture) -> str:
    npc = args.npc(scene)
    if isinstance(npc, Sheet):
        raise Refusal(f"Le portrait {of(npc.name)} se change sur sa fiche.")
    recast(scene, args.pnj, portrait=args.image)
    return f"Portrait {of(npc.name)} {'enregistré' if args.image else 'retiré'}"
