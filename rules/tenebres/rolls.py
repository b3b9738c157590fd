"""Ordinary and contested rolls, and the favourites that open them."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from rules.actions import Actions, Args
from rules.common.relay import tell
from rules.dots import favourites
from rules.dots.state import Favourite
from rules.errors import Refusal
from rules.forms import Choice, Form, Hidden, Notice, Number, Option, Part, Text
from rules.rolls import Offer, Roll
from rules.scene import Scene
from rules.state import Count, Id, Int, Json, Label
from rules.tenebres import dice, pools
from rules.tenebres.entries import Again
from rules.tenebres.pools import Pool, PoolArgs
from rules.tenebres.state import TenebresBook, TenebresScene
from rules.text import fold
from rules.values import Term

actions = Actions()
_GM = "mj"
AGAIN = Choice(
    "relance",
    "Dés relancés",
    options=[Option("10", "10"), Option("9", "9 et 10"), Option("8", "8, 9 et 10")],
)


class Traits(PoolArgs):
    attribut: Id = ""
    second: Id = "calme"
    relance: Again = 10

    def first(self, book: TenebresBook) -> str:
        """A skill tapped on the sheet starts with the usual attribute of its group."""
        other = pools.second_trait(book, self.second)
        return self.attribut or favourites.usual_attribute(book, other.id if other else "")


class Throw(Traits):
    titre: Label = ""
    adversaire: Id = ""


def _pool(scene: TenebresScene, args: Traits) -> Pool:
    return pools.gather(
        scene, args, args.first(scene.book), args.second, again=args.relance, picked=True
    )


def _form(scene: TenebresScene, args: Throw) -> Form:
    rivals = [Option("", "Personne"), Option(_GM, "Un PNJ")]
    if scene.sheet.revealed or not scene.sheet.npc:  # No player can answer a secret roll.
        rivals += [Option(one.id, one.name) for one in scene.allies()]
    rival = Choice("adversaire", "Jet contesté par", options=rivals, style="menu")
    before = [Hidden("titre"), *pools.pickers(scene)]
    card = _pool(scene, args).card(args.titre or "Lancer les dés", before, [AGAIN, rival])
    return replace(card, start={"attribut": args.first(scene.book)})


@actions.add("jet", form=_form, topic="jet")
def throw(scene: TenebresScene, args: Throw) -> str:
    pool = _pool(scene, args)
    outcome = pool.roll(scene)
    title = f"{args.titre} ({pool.value.label})" if args.titre else pool.value.label
    roll = pool.show(scene, args.titre or title, outcome)
    if args.adversaire:
        challenge(scene, args.adversaire, title, roll, outcome.successes)
    return f"{scene.name} lance {title} : {outcome.verdict}"


def challenge(scene: TenebresScene, rival: str, title: str, roll: str, score: int) -> None:
    """Ask another player, or the GM, for the opposing roll."""
    if rival != _GM:
        asked, action = scene.ally(rival), "s_opposer"
    elif scene.at_table:
        asked, action = Scene(scene.draft), "opposition"
    else:
        asked, action = scene, "opposition_seul"
    fixed: Json = {"jet": roll, "contre": scene.name, "score": score}
    asked.propose(
        f"Jet contesté : {scene.name} obtient {dice.successes(score)}",
        [Offer(label="Lancer en opposition", action=action, args=fixed, ask=True)],
        text=title,
        roll=roll,
        fleeting=False,
        question=asked is not scene,
    )


class Contest(Args):
    jet: Id = ""
    contre: Label = ""
    score: Count = 0


class Answer(Traits, Contest):
    pass


class Opposition(Contest):
    des: Annotated[Int, Field(title="Dés", ge=0, le=dice.LARGEST_POOL)] = 4


def _to_beat(args: Contest) -> list[Part]:
    return [Notice(f"À battre : {dice.successes(args.score)}.")]


def _settle(scene: TenebresScene, args: Contest, pool: Pool, name: str) -> str:
    outcome = pool.roll(scene)
    low, high = sorted((outcome.successes, args.score))
    winner = name if outcome.successes > args.score else args.contre
    verdict = f"égalité à {high}" if low == high else f"{winner} l’emporte, {high} à {low}"
    pool.show(scene, f"Contre {args.contre}", outcome, f"Jet contesté : {verdict}.")
    if (first := scene.find(Roll, args.jet)) and first.secret:
        scene.conceal()
    tell(scene, args.jet, f"{verdict[0].upper()}{verdict[1:]}")
    return f"{args.contre} contre {name} : {verdict}"


def _answer_form(scene: TenebresScene, args: Answer) -> Form:
    before = [*_to_beat(args), *pools.pickers(scene)]
    return _pool(scene, args).card(f"Contre {args.contre}", before, [AGAIN])


@actions.add("s_opposer", form=_answer_form, who="offer", topic="jet")
def answer(scene: TenebresScene, args: Answer) -> str:
    return _settle(scene, args, _pool(scene, args), scene.name)


def _opposition_form(scene: TenebresScene, args: Opposition) -> Form:
    parts = [*_to_beat(args), Number("des", "Dés du PNJ", high=dice.LARGEST_POOL)]
    return Form(f"Contre {args.contre}", parts, "Lancer", dice.throw(args.des))


@actions.add("opposition", form=_opposition_form, on="table", who="offer", topic="jet")
@actions.add("opposition_seul", form=_opposition_form, who="offer", topic="jet")
def oppose(scene: TenebresScene, args: Opposition) -> str:
    return _settle(scene, args, pools.plain("PNJ", [Term("Groupement", args.des)]), "le PNJ")


class Named(Args):
    nom: Annotated[Label, Field(title="Nom")] = ""
    attribut: Id = "astuce"
    second: Id = "calme"

    def favourite(self, scene: TenebresScene) -> Favourite:
        other = pools.second_trait(scene.book, self.second)
        return favourites.favourite(scene.book, self.nom, self.attribut, other.id if other else "")


def _favourite_form(scene: TenebresScene, args: Named) -> Form:
    parts = [Text("nom", "Nom", "Par exemple : Crocheter"), *pools.pickers(scene)]
    return Form("Nouveau jet favori", parts, "Ajouter", preview=False)


@actions.add("favori", form=_favourite_form, topic="fiche")
def add_favourite(scene: TenebresScene, args: Named) -> str:
    new = args.favourite(scene)
    if any(fold(one.nom) == fold(new.nom) for one in scene.sheet.favoris):
        raise Refusal(f"Un jet favori s’appelle déjà « {new.nom} ».")
    scene.update(favoris=(*scene.sheet.favoris, new))
    return f"{scene.name} ajoute le jet favori {new.nom}"
