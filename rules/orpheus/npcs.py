"""NPCs in short form: a spirit, whose life is its Vitalité, or one of the living."""

from typing import Annotated

from pydantic import Field

from rules.actions import Actions, Args
from rules.dots.trackers import SEVERITY
from rules.errors import Refusal
from rules.forms import Choice, Fixed, Form, Number, Option, Part, Toggle
from rules.npcs import Profile, Stat
from rules.orpheus import derived, rolls
from rules.orpheus.play import strikes
from rules.orpheus.play.damage import ECTOPLASMIC
from rules.orpheus.play.strikes import Strike
from rules.orpheus.state import OrpheusScene
from rules.records import Npc
from rules.state import Id, Int
from rules.text import figure, of, signed
from rules.values import Alert, Term, Value
from rules.wounds import Severity, wounds

actions = Actions()
_FIGURES = (
    Stat("attaque", "Attaque", 5),
    Stat("degats", "Dégâts", 1),
    Stat("defense", "Défense", 2),
    Stat("initiative", "Initiative", 5),
    Stat("jet", "Autres jets", 4),
    Stat("attaques", ""),
)
_BUTTONS = (("pnj_attaquer", "Attaquer"), ("pnj_jet", "Jet"), ("pnj_attaque_recue", "Défense −1"))
PROFILES = (
    Profile(
        "esprit",
        "Spectre ou fantôme",
        (Stat("vitalite", "Vitalité", 6, tracker=True), *_FIGURES),
        "Ses coups sont ectoplasmiques.",
        _BUTTONS,
    ),
    Profile(
        "vivant",
        "Vivant",
        (Stat("sante", "Santé", 7, tracker=True), *_FIGURES),
        "Ses coups sont matériels.",
        _BUTTONS,
    ),
)
_NOBODY = "personne"


def _spirit(npc: Npc) -> bool:
    return npc.profile == "esprit"


def _life(npc: Npc) -> str:
    return "vitalite" if _spirit(npc) else "sante"


def _defense(npc: Npc) -> int:
    return max(0, npc.stats.get("defense", 0) - max(0, npc.stats.get("attaques", 0)))


def initiative(npc: Npc) -> Value:
    return Value.of("Initiative", [Term("Initiative", npc.stats.get("initiative", 0))])


def new_round(scene: OrpheusScene, id: str) -> None:
    if (npc := scene.get(Npc, id)).stats.get("attaques"):
        scene.put(id, npc.but(stats=npc.stats | {"attaques": 0}))


def alerts(npc: Npc) -> list[Alert]:
    found = []
    if npc.stats.get(_life(npc), 1) <= 0:
        found.append(Alert("bad", "Vitalité épuisée" if _spirit(npc) else "Hors de combat"))
    if _defense(npc) < npc.stats.get("defense", 0):
        found.append(Alert("plain", f"Défense {_defense(npc)} pour ce tour"))
    return found


class Roll(Args):
    circonstances: Annotated[Int, Field(title="Circonstances", ge=-20, le=20)] = 0

    def bonus(self, npc: Npc, stat: str) -> Value:
        terms = [Term("Bonus", npc.stats.get(stat, 0)), Term("Circonstances", self.circonstances)]
        return Value.of("", [term for term in terms if term.amount])


_CIRCUMSTANCES = Number("circonstances", "Circonstances", low=-20, high=20)


def _roll_form(scene: OrpheusScene, args: Roll) -> Form:
    card = rolls.card(args.bonus(scene.npc, "jet").total)
    return Form(f"Jet {of(scene.name)}", [_CIRCUMSTANCES], "Lancer", card)


@actions.add("pnj_jet", form=_roll_form, on="npc", topic="jet")
def roll(scene: OrpheusScene, args: Roll) -> str:
    outcome = rolls.throw(scene.dice, args.bonus(scene.npc, "jet"))
    scene.show(outcome.slip("Jet"))
    return f"{scene.name}, {outcome}"


class Attack(Roll):
    cible: Id = ""
    type: Annotated[Severity, Field(title="Type de dégâts")] = "letal"
    arme_a_feu: bool = False
    balles: Annotated[Int, Field(title="Balles tirées", ge=1, le=99)] = 1
    reveler: bool = True

    def target(self, scene: OrpheusScene) -> Option | None:
        if self.cible == _NOBODY:
            return None
        return next(iter(strikes.aimed(scene, (self.cible,)) if self.cible else _prey(scene)), None)


def _prey(scene: OrpheusScene) -> list[Option]:
    party = {one.id for one in scene.party()}
    return sorted(strikes.targets(scene), key=lambda one: one.value not in party)


def _attack_form(scene: OrpheusScene, args: Attack) -> Form:
    parts: list[Part] = [
        Choice("cible", "Cible", options=[*_prey(scene), Option(_NOBODY, "Aucune")]),
        SEVERITY,
        Toggle("arme_a_feu", "Arme à feu", "La Défense n’y peut rien."),
        *(
            [Number("balles", "Balles tirées", "Plusieurs en rafale.", 1)]
            if args.arme_a_feu
            else []
        ),
        _CIRCUMSTANCES,
    ]
    bonus, defense = args.bonus(scene.npc, "attaque").total, 0
    if (target := args.target(scene)) and not args.arme_a_feu:
        if npc := scene.find(Npc, target.value):
            defense = _defense(npc)
        else:
            one = scene.of(target.value)
            defense = derived.derived(one.sheet, one.book)["defense"].total
        parts.append(
            Fixed(
                f"Défense {of(target.label)}",
                "Opposée après le jet, et comptée dans les chances",
                signed(-defense),
            )
        )
    if not scene.npc.revealed:
        parts.append(
            Toggle(
                "reveler", "Révéler ce PNJ", "Sinon le jet reste secret et n’atteint aucune fiche."
            )
        )
    return Form(f"Attaque {of(scene.name)}", parts, "Attaquer", rolls.card(bonus - defense))


@actions.add("pnj_attaquer", form=_attack_form, on="npc", topic="jet")
def attack(scene: OrpheusScene, args: Attack) -> str:
    npc, target = scene.npc, args.target(scene)
    if args.reveler:
        scene.put(scene.id, npc.but(revealed=True))
    outcome = rolls.throw(scene.dice, args.bonus(npc, "attaque"))
    strike = Strike(
        attaquant=npc.name,
        total=outcome.total,
        degats=max(0, npc.stats.get("degats", 0)),
        type=args.type,
        ectoplasmique=_spirit(npc),
        arme_a_feu=args.arme_a_feu,
        balles=args.balles if args.arme_a_feu else 1,
    )
    if target is None:
        dealt = f"Dégâts : {wounds(strike.wounds(outcome.successes), strike.type)}."
        scene.show(outcome.slip("Attaque", dealt * bool(outcome.successes)))
        return f"{npc.name} attaque, {outcome}"
    scene.show(
        outcome.slip(
            "Attaque", f"Contre {target.label}" + ("." if args.arme_a_feu else ", avant Défense.")
        )
    )
    strikes.send(scene, target.value, strike)
    return f"{npc.name} attaque {target.label}, {outcome}"


@actions.add("pnj_attaque_recue", on="npc", topic="compteur")
def count_attack(scene: OrpheusScene, args: Args) -> str:
    strikes.wear_down(scene)
    return f"Une attaque use la Défense {of(scene.name)}"


class Suffer(Strike):
    pnj: Id = ""
    defense: bool = True
    ajustement: Annotated[Int, Field(title="Ajustement", ge=-99, le=99)] = 0


def _suffer_form(scene: OrpheusScene, args: Suffer) -> Form:
    npc = scene.get(Npc, args.pnj)
    parts: list[Part] = [Number("ajustement", "Ajuster les dégâts", low=-99)]
    if not args.arme_a_feu:
        parts.insert(0, Toggle("defense", "Opposer sa Défense", figure=signed(-_defense(npc))))
    if args.balles > 1 and _spirit(npc):
        parts.append(strikes.burst_notice(scene))
    return Form(f"{npc.name} : attaque {of(args.attaquant)}", parts, "Résoudre")


@actions.add("pnj_subir", form=_suffer_form, on="table", who="offer")
def suffer(scene: OrpheusScene, args: Suffer) -> str:
    if (npc := scene.find(Npc, args.pnj)) is None:
        raise Refusal("Ce PNJ n’existe plus.")
    total = args.total - (_defense(npc) if args.defense and not args.arme_a_feu else 0)
    amount = args.wounds(rolls.successes(total))
    if amount and _spirit(npc):
        each = ECTOPLASMIC[args.type] if args.ectoplasmique else 1
        amount = each * args.sources(scene, rolls.successes(total))
    amount = max(0, amount + args.ajustement) if amount else 0
    scene.put(
        args.pnj,
        npc.but(stats=npc.stats | {_life(npc): max(0, npc.stats.get(_life(npc), 0) - amount)}),
    )
    target = type(scene)(scene.draft, args.pnj)
    strikes.wear_down(target)
    target.note(f"Attaque à {figure(total)}, Défense déduite")
    if npc.revealed:
        scene.announce()
    return f"{npc.name} {'subit' if amount else 'échappe à'} l’attaque {of(args.attaquant)}"
