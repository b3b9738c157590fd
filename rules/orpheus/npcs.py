"""NPCs in short form: a spirit, whose life is its Vitalité, or one of the living."""

from typing import Annotated, Self

from pydantic import Field

from rules import aiming, records
from rules.actions import Actions, Args
from rules.common.npcs import unveil
from rules.dots.trackers import SEVERITY
from rules.errors import Refusal
from rules.fight import is_hidden
from rules.forms import Choice, Fixed, Form, Notice, Number, Option, Part, Toggle
from rules.orpheus import afflictions, npc_health, npc_profiles, rolls
from rules.orpheus.ghosts.state import ghost_of
from rules.orpheus.play import damage, fields, knockout, lingering, resistance, strikes, verdicts
from rules.orpheus.play.resistance import Resistance
from rules.orpheus.play.strikes import Strike
from rules.orpheus.state import OrpheusScene
from rules.records import Npc
from rules.state import Id, Int
from rules.tactics import FALLEN, AttackFields
from rules.text import count, figure, of, signed, to
from rules.values import Alert, Anomaly, Term, Value
from rules.wounds import Severity

actions = Actions()
PROFILES = npc_profiles.PROFILES
_NOBODY = "personne"
_MOST = 30
_FIREARM = "arme_a_feu"
ATTACK_FIELDS = AttackFields(
    "Bonus d’attaque",
    "Dégâts, en plus des succès",
    "Type de dégâts",
    (
        ("letal", "Létaux"),
        ("contondant", "Contondants"),
        ("aggrave", "Aggravés"),
        (_FIREARM, "Arme à feu : létaux, sans Défense"),
    ),
)


def usual_attack(npc: Npc) -> records.Attack:
    score, damage = npc.stats.get("attaque", 0), max(0, npc.stats.get("degats", 0))
    return records.Attack(name="Attaque", score=score, damage=damage, kind="letal")


def initiative(npc: Npc) -> Value:
    return Value.of("Initiative", [Term("Initiative", npc.stats.get("initiative", 0))])


def afflicted(scene: OrpheusScene, value: Value, stat: str, *, senses: bool = False) -> Value:
    """One of the NPC's figures, less what Souillures have left on it."""
    return value.plus(*afflictions.npc_terms(scene.npc, scene.rulings, stat, senses=senses))


def new_round(scene: OrpheusScene, id: str) -> None:
    if (npc := scene.get(Npc, id)).stats.get("attaques"):
        scene.put(id, npc.but(stats=npc.stats | {"attaques": 0}))
    one = type(scene)(scene.draft, id)
    knockout.set_turns(one, knockout.turns(one) - 1)


def calm_down(scene: OrpheusScene, id: str) -> None:
    """The fight is over, or time passes."""
    new_round(scene, id)
    knockout.set_turns(type(scene)(scene.draft, id), 0)


def alerts(npc: Npc) -> list[Alert]:
    found = npc_health.alerts(npc) + afflictions.alerts(afflictions.of_npc(npc))
    if ghost_of(npc).transcende:
        found.append(Alert("good", "Transcendé", "Sa dernière Entrave est brisée."))
    left = strikes.npc_defense(npc)
    if turns := knockout.npc_turns(npc):
        found.append(Alert("bad", "Sans connaissance", f"Encore {count(turns, 'tour')}."))
    elif left < npc.stats.get("defense", 0):
        found.append(Alert("plain", f"Défense {left} pour ce tour"))
    return found


def anomalies(npc: Npc) -> list[Anomaly]:
    if npc.stats.get("attaques", 0) < 0:
        return [Anomaly("Le nombre d’attaques subies ce tour est négatif.", {"attaques": 0})]
    return []


class Roll(Args):
    circonstances: Annotated[Int, Field(title="Circonstances", ge=-20, le=20)] = 0

    def bonus(self, npc: Npc, stat: str) -> Value:
        terms = [Term("Bonus", npc.stats.get(stat, 0)), Term("Circonstances", self.circonstances)]
        return Value.of("", [term for term in terms if term.amount])


_CIRCUMSTANCES = Number("circonstances", "Circonstances", low=-20, high=20)


class Opposed(Roll):
    cible: Id = ""
    resistance: Annotated[Resistance, Field(title="Résistance")] = "calme"
    perception: bool = False


def _roll_bonus(scene: OrpheusScene, args: Roll) -> Value:
    senses = isinstance(args, Opposed) and args.perception
    return afflicted(scene, args.bonus(scene.npc, "jet"), "jet", senses=senses)


def _affliction_parts(scene: OrpheusScene, stat: str) -> list[Part]:
    terms = afflictions.npc_terms(scene.npc, scene.rulings, stat)
    parts: list[Part] = [Fixed(one.label, "", signed(one.amount), one.origin) for one in terms]
    if stat == "jet" and terms != afflictions.npc_terms(
        scene.npc, scene.rulings, stat, senses=True
    ):
        parts.append(Toggle("perception", "Jet de Perception", "Une Souillure brouille ses sens."))
    return parts


def _roll_form(scene: OrpheusScene, args: Opposed) -> Form:
    parts: list[Part] = [*_affliction_parts(scene, "jet"), _CIRCUMSTANCES]
    bonus = _roll_bonus(scene, args).total
    if prey := _prey(scene):
        options = [Option("", "Personne"), *prey]
        parts.append(Choice("cible", "Jet opposé à", options=options, style="menu"))
    if args.cible:
        (target,) = strikes.aimed(scene, (args.cible,))
        amount = resistance.rating(type(scene)(scene.draft, target.value), args.resistance)
        parts.append(
            Choice("resistance", "Sa Résistance", options=fields.options(resistance.NAMES))
        )
        parts.append(Fixed(f"Résistance {of(target.label)}", figure=signed(-amount)))
        bonus -= amount
    return Form(f"Jet {of(scene.name)}", parts, "Lancer", rolls.card(bonus))


@actions.add("pnj_jet", form=_roll_form, on="npc", topic="jet")
def roll(scene: OrpheusScene, args: Opposed) -> str:
    outcome = rolls.throw(scene.dice, _roll_bonus(scene, args))
    # A program written for release 1 passes a plain `Roll`.
    if not isinstance(args, Opposed) or not args.cible:
        scene.show(outcome.slip("Jet"))
        return f"{scene.name}, {outcome}"
    (target,) = strikes.aimed(scene, (args.cible,))
    judged, slip = resistance.resisted(scene, "Jet opposé", outcome, target, args.resistance)
    scene.show(slip)
    return f"{scene.name} contre {target.label}, {outcome.sum} : {judged.headline.lower()}"


class Attack(Roll):
    attaque: Id = ""
    """One of those that the GM wrote for this NPC. By default, the first."""
    cible: Id = ""
    type: Annotated[Severity, Field(title="Type de dégâts")] = "letal"
    arme_a_feu: bool = False
    balles: Annotated[Int, Field(title="Balles tirées", ge=1, le=99)] = 1
    reveler: bool = True
    assommer: bool = False
    demi_taille: bool = False

    @property
    def stuns(self) -> bool:
        return self.assommer and not self.arme_a_feu

    def chosen(self, scene: OrpheusScene) -> records.Attack:
        return scene.game.tactics.attack(scene.npc, self.attaque)

    def as_written(self, scene: OrpheusScene) -> Self:
        """A written attack says what damage it deals."""
        kind = self.chosen(scene).kind
        if not scene.npc.attacks:
            return self
        return self.but(arme_a_feu=kind == _FIREARM, type="letal" if kind == _FIREARM else kind)

    def attack_bonus(self, scene: OrpheusScene) -> Value:
        rulings = scene.rulings
        terms = [Term("Bonus", self.chosen(scene).score), Term("Circonstances", self.circonstances)]
        value = afflicted(scene, Value.of("", [term for term in terms if term.amount]), "attaque")
        if not self.stuns or not rulings.malus_assommer:
            return value
        origin = rulings.origin("malus_assommer")
        return value.plus(Term("Pour assommer", -rulings.malus_assommer, origin))

    def target(self, scene: OrpheusScene) -> Option | None:
        """None for no target, and while there are several to choose from."""
        if self.cible == _NOBODY:
            return None
        if self.cible:
            return strikes.aimed(scene, (self.cible,))[0]
        prey = _prey(scene)
        if len(prey) == 1 and not prey[0].hint:
            return prey[0]
        return None


def _prey(scene: OrpheusScene) -> list[Option]:
    """Its foes first. One who is down has a hint, and is never the default."""
    return [Option(one.id, one.name, FALLEN if one.fallen else "") for one in aiming.targets(scene)]


def _knockout_parts(scene: OrpheusScene, args: Attack) -> list[Part]:
    if not args.assommer:
        return [Toggle("assommer", "Chercher à assommer")]
    malus, origin = signed(-scene.rulings.malus_assommer), scene.rulings.origin("malus_assommer")
    return [
        Toggle("assommer", "Chercher à assommer", figure=malus, origin=origin),
        Toggle("demi_taille", "Avec une matraque ou un taser"),
        *knockout.notices(scene, halved=args.demi_taille),
    ]


def _helpless(npc: Npc) -> list[Part]:
    if knockout.npc_turns(npc):
        return [Notice("Sans connaissance, on n’attaque pas.", "warn")]
    if npc_health.is_spirit(npc) and not npc_health.left(npc):
        return [Notice("À 0 Vitalité, un esprit ne peut plus que flotter.", "warn")]
    return []


def _means_parts(npc: Npc) -> list[Part]:
    if not npc.attacks:
        return [SEVERITY, Toggle("arme_a_feu", "Arme à feu", "La Défense n’y peut rien.")]
    options = [Option(one.id, one.name, figure=signed(one.score)) for one in npc.attacks]
    return [Choice("attaque", "Attaque", options=options, style="menu")]


def _attack_form(scene: OrpheusScene, args: Attack) -> Form:
    args, prey = args.as_written(scene), _prey(scene)
    options = [*prey, Option(_NOBODY, "Aucune")]
    obvious = len(prey) < 2 and not any(one.hint for one in prey)
    parts: list[Part] = [
        Choice("cible", "Cible", options=options, style="buttons" if obvious else "list"),
        *_means_parts(scene.npc),
        *(
            [Number("balles", "Balles tirées", "Plusieurs en rafale.", 1)]
            if args.arme_a_feu
            else []
        ),
        *_affliction_parts(scene, "attaque"),
        _CIRCUMSTANCES,
    ]
    if not args.arme_a_feu:
        parts += _knockout_parts(scene, args)
    bonus, defense = args.attack_bonus(scene).total, 0
    if (target := args.target(scene)) and not args.arme_a_feu:
        defense = strikes.defense(type(scene)(scene.draft, target.value), scene.id)
        parts.append(
            Fixed(
                f"Défense {of(target.label)}",
                "Opposée après le jet, et comptée dans les chances",
                signed(-defense),
            )
        )
    parts += _helpless(scene.npc)
    if not scene.npc.revealed:
        parts.append(
            Toggle(
                "reveler", "Révéler ce PNJ", "Sinon le jet reste secret et n’atteint aucune fiche."
            )
        )
    return Form(f"Attaque {of(scene.name)}", parts, "Attaquer", rolls.card(bonus - defense))


@actions.add("pnj_attaquer", form=_attack_form, on="npc", topic="jet")
def attack(scene: OrpheusScene, args: Attack) -> str:
    args = args.as_written(scene)
    npc, target, means = scene.npc, args.target(scene), args.chosen(scene)
    if not args.cible and target is None and _prey(scene):
        raise Refusal("Choisissez la cible de cette attaque, ou « Aucune ».")
    if args.reveler:
        unveil(scene, scene.id)
        npc = scene.npc
    outcome = rolls.throw(scene.dice, args.attack_bonus(scene))
    strike = Strike(
        attaquant=npc.name,
        total=outcome.total,
        degats=means.damage,
        type=args.type,
        ectoplasmique=npc_health.is_spirit(npc),
        arme_a_feu=args.arme_a_feu,
        balles=args.balles if args.arme_a_feu else 1,
        assommer=args.stuns,
        demi_taille=args.demi_taille,
    )
    if target is None:
        scene.show(outcome.slip(means.name, strike.dealt(scene, outcome.successes)))
        return f"{npc.name} attaque, {outcome}"
    if not outcome.successes:
        outcome, text = strikes.miss(scene, [target], strike, outcome)
        scene.show(outcome.slip(means.name, text))
        return f"{npc.name} attaque {target.label}, {outcome}"
    roll = verdicts.show(scene, means.name, outcome, [target.label])
    strikes.send(scene, target.value, strike, roll)
    return f"{npc.name} attaque {target.label}, {outcome.sum}"


@actions.add("pnj_attaque_recue", on="npc", topic="compteur")
def count_attack(scene: OrpheusScene, args: Args) -> str:
    strikes.wear_down_npc(scene)
    return f"Une attaque use la Défense {of(scene.name)}"


class Suffer(Strike):
    pnj: Id = ""
    defense: bool = True
    ajustement: Annotated[Int, Field(title="Ajustement", ge=-99, le=99)] = 0


def _suffer_form(scene: OrpheusScene, args: Suffer) -> Form:
    npc = scene.get(Npc, args.pnj)
    parts: list[Part] = [Number("ajustement", "Ajuster les dégâts", low=-99)]
    if not args.arme_a_feu:
        amount = signed(-strikes.npc_defense(npc))
        parts.insert(0, Toggle("defense", "Opposer sa Défense", figure=amount))
    if args.balles > 1 and npc_health.is_spirit(npc):
        parts.append(strikes.burst_notice(scene))
    if args.ectoplasmique and args.degats and npc_health.is_spirit(npc):
        parts += damage.bonus_parts(scene)
    return Form(f"{npc.name} : attaque {of(args.attaquant)}", parts, "Résoudre")


def _still_there(scene: OrpheusScene, args: Suffer) -> bool:
    return scene.find(Npc, args.pnj) is not None


@actions.add(
    "pnj_subir", form=_suffer_form, on="table", who="offer", applies=_still_there, wounds=True
)
def suffer(scene: OrpheusScene, args: Suffer) -> str:
    npc = scene.find(Npc, args.pnj)
    if npc is None:
        raise Refusal("Ce PNJ n’existe plus.")
    target = type(scene)(scene.draft, args.pnj)
    total, line = args.total, f"Attaque {figure(args.total)}"
    if args.defense and not args.arme_a_feu:
        defense = strikes.npc_defense(npc)
        total -= defense
        line += f" − Défense {defense} = {figure(total)}"
    target.note(line)
    successes = rolls.successes(total)
    verb = "échappe à"
    if successes:
        taken = _toll(target, args, successes)
        npc_health.hurt(target, args.severity, taken)
        if args.venin and taken:
            lingering.afflict(target, "dard")
        verb = "perd connaissance sous" if args.stuns(target, taken, successes) else "subit"
    strikes.wear_down(target)
    verdicts.settle(target, successes)
    if not is_hidden(npc):
        scene.announce()
    return f"{npc.name} {verb} {args.named(scene)}"


def _toll(target: OrpheusScene, args: Suffer, successes: int) -> int:
    """Wounds for one of the living, Vitalité for a spirit."""
    npc, amount = target.npc, args.wounds(successes)
    if not amount or not npc_health.is_spirit(npc):
        return max(0, amount + args.ajustement)
    blow, ethereal = args.on_spirit(target, successes), not npc_health.left(npc)
    value = damage.spirit_toll(target.rulings, blow, ethereal=ethereal)
    value = damage.adjusted(value, args.ajustement)
    damage.note_toll(target, value)
    return value.total


class Maximum(Args):
    maximum: Annotated[Int, Field(title="Maximum", ge=0, le=_MOST)] | None = None


def _maximum_form(scene: OrpheusScene, args: Maximum) -> Form:
    npc = scene.npc
    hint = "Le temps guérit ce PNJ jusque-là."
    low, start = npc_health.left(npc), npc_health.maximum(npc)
    number = Number("maximum", npc_health.maximum_label(npc), hint, low, _MOST, start)
    return Form(npc.name, [number], "Enregistrer", preview=False)


@actions.add("pnj_maximum", form=_maximum_form, on="npc", topic="fiche")
def set_maximum(scene: OrpheusScene, args: Maximum) -> str:
    npc = scene.npc
    label, left = npc_health.maximum_label(npc), npc_health.left(npc)
    if args.maximum is None or args.maximum < left:
        raise Refusal(f"{label} : il faut au moins {left}, ce qu’il reste {to(npc.name)}.")
    scene.put(scene.id, npc_health.with_maximum(npc, args.maximum))
    return f"{npc.name} : {label} {args.maximum}"
