"""The GM's levers: sombres présages, and the private offer on a penchant."""

from typing import Annotated

from pydantic import Field

from rules.actions import Actions, Args
from rules.errors import Refusal
from rules.forms import Form, Notice, Text
from rules.rolls import Offer
from rules.sos.entries import PENCHANTS
from rules.sos.state import Presages, SosScene
from rules.state import Int, Line

actions = Actions()


def gain(scene: SosScene) -> None:
    if scene.at_table:
        _shift(scene, 1)
    else:
        scene.note("Le MJ prend un sombre présage")


def _shift(scene: SosScene, amount: int) -> None:
    held = scene.shared(Presages).jetons
    if held + amount < 0:
        raise Refusal("Il ne reste pas assez de sombres présages.")
    scene.share(Presages.parse({"jetons": held + amount}))


class Shift(Args):
    de: Annotated[Int, Field(title="Variation", ge=-99, le=99)]


@actions.add("presages", on="table", topic="compteur")
def shift(scene: SosScene, args: Shift) -> str:
    _shift(scene, args.de)
    scene.conceal()
    return "Le MJ recompte ses sombres présages"


@actions.add("depenser_presage", on="table")
def spend(scene: SosScene, args: Args) -> str:
    _shift(scene, -1)
    scene.announce()
    return "Le MJ dépense un sombre présage"


class Tempt(Args):
    texte: Annotated[Line, Field(title="Situation")] = ""


def _penchant(scene: SosScene) -> str:
    if not scene.sheet.penchant:
        raise Refusal(f"{scene.name} n’a pas de sombre penchant.")
    return scene.book.get(PENCHANTS, scene.sheet.penchant).name


def _tempt_form(scene: SosScene, args: Tempt) -> Form:
    notice = Notice(
        f"Vous offrez 1 Maîtrise pour céder à son penchant : {_penchant(scene)}. "
        "Les autres joueurs n’en sauront rien."
    )
    parts = (notice, Text("texte", "Ce que vous proposez", "Facultatif."))
    return Form(f"Tenter {scene.name}", parts, "Proposer en privé", preview=False)


@actions.add("tenter", form=_tempt_form, who="gm", topic="message")
def tempt(scene: SosScene, args: Tempt) -> str:
    offers = [
        Offer(label="Céder", action="ceder", hint="Maîtrise +1"),
        Offer(label="Résister", action="resister"),
    ]
    heading = f"Votre sombre penchant s’éveille : {_penchant(scene)}"
    scene.propose(heading, offers, text=args.texte, fleeting=False, question=True)
    scene.whisper()
    return f"Le MJ tente {scene.name}"


@actions.add("ceder", who="offer")
def give_in(scene: SosScene, args: Args) -> str:
    scene.update(maitrise=scene.sheet.maitrise + 1)
    scene.whisper()
    return f"{scene.name} cède à son sombre penchant"


@actions.add("resister", who="offer", declines=True)
def resist(scene: SosScene, args: Args) -> str:
    scene.whisper()
    return f"{scene.name} résiste à son sombre penchant"


@actions.add("jouer_penchant")
def indulge(scene: SosScene, args: Args) -> str:
    """The player's own move. The GM judges whether the trouble earns the point."""
    heading = f"{scene.name} joue son sombre penchant : {_penchant(scene)}"
    if scene.arbiter:
        return give_in(scene, args)
    offer = Offer(label="Accorder 1 Maîtrise", action="ceder")
    scene.propose(heading, [offer], gm_only=True, fleeting=False)
    scene.note("Le MJ décide du point de Maîtrise")
    scene.whisper()
    return f"{scene.name} joue son sombre penchant"
