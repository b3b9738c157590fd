"""What a Souillure does to others without an attack roll. Each victim's side accepts it."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from rules.actions import Actions, Args
from rules.errors import Refusal
from rules.fight import is_hidden
from rules.forms import Checks, Choice, Form, Hidden, Notice, Number, Option, Part
from rules.orpheus import afflictions, checks, derived, rolls, situation
from rules.orpheus.bonuses import Check
from rules.orpheus.entries import SOUILLURES
from rules.orpheus.parts import Affliction
from rules.orpheus.play import damage, lingering, souillures, strikes, volonte
from rules.orpheus.play.damage import Blow
from rules.orpheus.state import OrpheusScene, set_clocks
from rules.records import Npc
from rules.rolls import Offer
from rules.state import Id, Int, Short
from rules.text import listing, to
from rules.values import Term, Value

actions = Actions()


@dataclass(frozen=True)
class Harm:
    id: str
    label: str
    text: str
    letal: int = 0
    affliction: Affliction | None = None
    traits: tuple[str, ...] = ()
    """The roll that the victim makes instead, with what its success and its failure mean."""
    success: str = ""
    failure: str = ""
    aggressive: bool = False
    """It costs Volonté to someone who is Abattu."""
    guess: str = ""
    """The ruling that completes the text."""


def _voice(id: str, label: str, letal: int) -> Harm:
    text = f"{letal} de dégâts létaux, jusqu’à {letal} m devant."
    return Harm(id, label, text, letal, aggressive=True)


HARMS: dict[str, tuple[Harm, ...]] = {
    "noir_parler": (
        _voice("parler", "Parler", 1),
        _voice("hausser", "Parler fort", 2),
        _voice("crier", "Crier", 3),
        Harm(
            "comprendre",
            "Se faire comprendre",
            "Un jet d’Astuce + Calme pour saisir les mots.",
            traits=("astuce", "calme"),
            success="Les mots passent.",
            failure="Rien que des craquements.",
        ),
    ),
    "peau_de_herisson": (
        Harm("piquer", "Piquer", "1 létal à qui touche les piquants.", 1),
        Harm(
            "attirer",
            "Attirer",
            "Un jet de Calme, pour un esprit proche, ou il s’approche des piquants.",
            traits=("calme",),
            success="L’attirance est repoussée.",
            failure="L’attirance l’emporte : 1 létal s’il y a contact.",
        ),
    ),
    "pustules_corrosives": (Harm("bruler", "Brûler", "2 létaux à qui touche les pustules.", 2),),
    "appetit_de_requin": (
        Harm("macher", "Mâcher", "2 létaux par tour, tant que la prise tient.", 2, aggressive=True),
    ),
    "baveux": (
        Harm(
            "baver",
            "Baver dans une plaie",
            "−3 aux jets pendant 5 tours.",
            affliction="baveux",
            guess="suite_baveux",
        ),
    ),
    "odeur_pestilentielle": (
        Harm(
            "empester",
            "Empester",
            "−2 pour percevoir et pour attaquer, à moins de 6 m, alliés compris.",
            affliction="odeur_pestilentielle",
        ),
    ),
    "infestation": (
        Harm(
            "infester",
            "Lâcher la vermine",
            "−5 en Initiative et −2 en Perception.",
            affliction="infestation",
            aggressive=True,
            guess="duree_infestation",
        ),
    ),
    "dard": (
        Harm(
            "envenimer",
            "Venin seul",
            "Le venin d’une piqûre jouée sans cible. Celle qui a une cible l’inocule déjà.",
            affliction="dard",
            guess="venin_dard",
        ),
    ),
}


class Which(Args):
    id: Id = ""
    effet: Id = ""

    def harm(self, scene: OrpheusScene) -> Harm:
        for one in HARMS.get(self.id, ()):
            if self.effet in ("", one.id):
                return one
        raise Refusal(f"{self.souillure(scene)} n’a pas cet effet sur autrui.")

    def souillure(self, scene: OrpheusScene) -> str:
        return scene.book.get(SOUILLURES, self.id).name


class Inflict(Which):
    cibles: Annotated[tuple[Id, ...], Short] = ()


def _owned(scene: OrpheusScene, args: Inflict) -> Inflict:
    return args.but(id=souillures.manifested(scene, args.id).id)


def _needs_volonte(scene: OrpheusScene, harm: Harm) -> bool:
    down = derived.abattu(scene.sheet, scene.book) and not scene.sheet.tour.sans_abattu
    return harm.aggressive and down


def ruling_notice(scene: OrpheusScene, id: str) -> Notice:
    line = scene.rulings.settings()[id]
    text = f"{line.label} {line.shown(getattr(scene.rulings, id))}."
    return Notice(text, origin=scene.rulings.origin(id))


def _inflict_form(scene: OrpheusScene, args: Inflict) -> Form:
    args = _owned(scene, args)
    harm = args.harm(scene)
    parts: list[Part] = [Hidden("id")]
    if len(HARMS[args.id]) > 1:
        options = [Option(one.id, one.label, one.text) for one in HARMS[args.id]]
        parts.append(Choice("effet", "Effet", options=options, style="list"))
    else:
        parts.append(Notice(harm.text))
    if harm.guess:
        parts.append(ruling_notice(scene, harm.guess))
    targets = strikes.targets(scene)
    if targets:
        parts.append(Checks("cibles", "Qui est touché ?", options=targets))
    if not args.cibles:
        parts.append(Notice("Sans cible cochée, l’effet est seulement noté au journal.", "warn"))
    if _needs_volonte(scene, harm):
        parts.append(Notice("Abattu : cela coûte 1 Volonté.", "warn"))
    start = {"id": args.id, "effet": harm.id}
    return Form(args.souillure(scene), parts, harm.label, preview=False, start=start)


@actions.add("infliger_souillure", form=_inflict_form)
def inflict(scene: OrpheusScene, args: Inflict) -> str:
    args = _owned(scene, args)
    harm, aimed = args.harm(scene), strikes.aimed(scene, args.cibles)
    if _needs_volonte(scene, harm):
        volonte.stand_up(scene)
    if harm.aggressive:
        set_clocks(scene, repos=0)
    deed = f"{args.souillure(scene)} ({harm.label.lower()})"
    for one in aimed:
        heading = f"{scene.name} atteint {one.label} : {deed}"
        _send(type(scene)(scene.draft, one.value), heading, args.id, harm)
    scene.announce()
    if not aimed:
        return f"{scene.name} emploie {deed} : {harm.text[0].lower()}{harm.text[1:-1]}"
    return f"{scene.name} emploie {deed} sur {listing(one.label for one in aimed)}"


def _send(target: OrpheusScene, heading: str, id: str, harm: Harm) -> None:
    args = {"id": id, "effet": harm.id}
    if lingering.is_short(target) and harm.traits:
        args["pnj"] = target.id
        offer = Offer(label="Faire le jet", action="pnj_jet_impose", args=args, ask=True)
    elif lingering.is_short(target):
        args["pnj"] = target.id
        offer = Offer(label="Appliquer", action="pnj_subir_souillure", args=args)
    elif harm.traits:
        offer = Offer(label="Faire le jet", action="jet_impose", args=args, ask=True)
    else:
        ask = bool(harm.letal and situation.damage_options(target, "letal"))
        offer = Offer(label="Subir", action="subir_souillure", args=args, ask=ask)
    target.propose(heading, [offer], text=harm.text, fleeting=False, question=True)


class Undergo(Which):
    pnj: Id = ""
    feu: bool = False
    protections: Annotated[tuple[Id, ...], Short] = ()

    def blow(self, scene: OrpheusScene) -> Blow:
        blow = lingering.fixed_blow(scene, "letal", max(1, self.harm(scene).letal))
        # Noir parler burns, and fire goes through Armure adipeuse.
        burns = self.feu or (self.id, self.effet) == ("noir_parler", "crier")
        return blow.but(feu=burns, protections=self.protections)


def _undergo_form(scene: OrpheusScene, args: Undergo) -> Form:
    parts = [Notice(args.harm(scene).text), *damage.protections(scene, args.blow(scene))]
    return Form(args.souillure(scene), parts, "Subir")


def _still_acts(scene: OrpheusScene, args: Undergo) -> bool:
    affliction = args.harm(scene).affliction
    return not (affliction and lingering.has_lapsed(scene, affliction))


@actions.add("subir_souillure", form=_undergo_form, who="offer", applies=_still_acts, wounds=True)
def undergo(scene: OrpheusScene, args: Undergo) -> str:
    harm = args.harm(scene)
    if not _still_acts(scene, args):
        raise Refusal(f"{args.souillure(scene)} n’agit plus.")
    if harm.letal:
        lingering.wound(scene, args.blow(scene))
    if harm.affliction:
        lingering.afflict(scene, harm.affliction)
    scene.announce()
    return f"{scene.name} subit {args.souillure(scene)}"


class NpcRoll(Which):
    pnj: Id = ""
    circonstances: Annotated[Int, Field(title="Circonstances", ge=-20, le=20)] = 0

    def bonus(self, scene: OrpheusScene) -> Value:
        npc, senses = scene.get(Npc, self.pnj), "astuce" in self.harm(scene).traits
        terms = [
            Term("Bonus", npc.stats.get("jet", 0)),
            *afflictions.npc_terms(npc, scene.rulings, "jet", senses=senses),
            Term("Circonstances", self.circonstances),
        ]
        return Value.of("", [term for term in terms if term.amount])


def _still_there(scene: OrpheusScene, args: Undergo | NpcRoll) -> bool:
    return scene.find(Npc, args.pnj) is not None


def _npc(scene: OrpheusScene, id: str) -> OrpheusScene:
    """The GM may have hidden it since it was aimed at."""
    if is_hidden(scene.get(Npc, id)):
        scene.conceal()
    return type(scene)(scene.draft, id)


def _still_reached(scene: OrpheusScene, args: Undergo) -> bool:
    return _still_there(scene, args) and _still_acts(scene, args)


@actions.add("pnj_subir_souillure", on="table", who="offer", applies=_still_reached, wounds=True)
def npc_undergo(scene: OrpheusScene, args: Undergo) -> str:
    return undergo(_npc(scene, args.pnj), args)


class Roll(Which, checks.RollArgs):
    def check(self, scene: OrpheusScene) -> Check:
        return Check(f"Face à {self.souillure(scene)}", self.harm(scene).traits)


def _roll_form(scene: OrpheusScene, args: Roll) -> Form:
    return checks.form(scene, args.check(scene), args, [Notice(args.harm(scene).text)])


@actions.add("jet_impose", form=_roll_form, who="offer", topic="jet")
def roll(scene: OrpheusScene, args: Roll) -> str:
    harm, check = args.harm(scene), args.check(scene)
    outcome = checks.roll(scene, check, args)
    return checks.show(scene, check, outcome, harm.success if outcome.successes else harm.failure)


def _npc_roll_form(scene: OrpheusScene, args: NpcRoll) -> Form:
    title = f"{scene.get(Npc, args.pnj).name} face {to(args.souillure(scene))}"
    parts: list[Part] = [
        Notice(args.harm(scene).text),
        Number("circonstances", "Circonstances", low=-20, high=20),
    ]
    return Form(title, parts, "Lancer", rolls.card(args.bonus(scene).total))


@actions.add(
    "pnj_jet_impose",
    form=_npc_roll_form,
    on="table",
    who="offer",
    topic="jet",
    applies=_still_there,
)
def npc_roll(scene: OrpheusScene, args: NpcRoll) -> str:
    target, harm = _npc(scene, args.pnj), args.harm(scene)
    outcome, title = rolls.throw(scene.dice, args.bonus(scene)), f"Face {to(args.souillure(scene))}"
    target.show(outcome.slip(title, harm.success if outcome.successes else harm.failure))
    return f"{target.name}, {title}, {outcome}"
