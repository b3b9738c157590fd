"""Meeting an attack: Défense, Esquive, then what gets through."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from rules.actions import Actions, Args
from rules.dots.trackers import SEVERITY
from rules.errors import Refusal
from rules.forms import Checks, Choice, Fixed, Form, Number, Option, Part, Toggle
from rules.modifiers import Effect
from rules.orpheus import checks, derived, martyr, rolls, situation
from rules.orpheus.bonuses import Check
from rules.orpheus.parts import LastBlow
from rules.orpheus.play import damage, guard, lingering, strikes, verdicts
from rules.orpheus.play.damage import Blow
from rules.orpheus.play.strikes import Strike
from rules.orpheus.reserves import VOLONTE
from rules.orpheus.state import OrpheusScene, in_fight, set_round
from rules.state import Id, Int, Short
from rules.text import figure, of, to
from rules.values import Term, Value

actions = Actions()


class Defend(Strike, checks.RollArgs):
    parade: Annotated[Literal["defense", "garde", "esquive", "aucune"], Field(title="Réaction")] = (
        "defense"
    )
    ajustement: Annotated[Int, Field(title="Ajustement", ge=-99, le=99)] = 0
    feu: bool = False
    protections: Annotated[tuple[Id, ...], Short] = ()
    situations: Annotated[tuple[Id, ...], Short] = ()
    """The conditional modifiers of Défense that hold against this attack."""

    def landed(self, successes: int) -> LastBlow:
        kept = self.model_dump(include={"degats", "fixe", "ectoplasmique"})
        return LastBlow.parse(kept | {"type": self.severity, "succes": min(successes, 99)})

    def blow(self, scene: OrpheusScene, successes: int) -> Blow:
        if scene.sheet.projete:
            blow = self.on_spirit(scene, successes)
        else:
            blow = Blow(type=self.severity, nombre=min(99, max(1, self.wounds(successes))))
        return blow.but(ajustement=self.ajustement, feu=self.feu, protections=self.protections)


def _defense(scene: OrpheusScene, args: Defend) -> int:
    return situation.values(scene, args.situations)["defense"].total


def _opponent(scene: OrpheusScene) -> str:
    return verdicts.attacker_id(scene) or guard.UNNAMED


def _guard(scene: OrpheusScene, args: Defend) -> int:
    if not _uses_defense(args):
        return 0
    return guard.BONUS if args.parade == "garde" else guard.bonus(scene, _opponent(scene))


def _doubled(scene: OrpheusScene, args: Defend) -> int:
    return 2 * (_defense(scene, args) + _guard(scene, args))


def _reactions(scene: OrpheusScene, args: Defend) -> list[Option]:
    if args.arme_a_feu:
        return [Option("defense", "Encaisser")]
    opponent, nothing = _opponent(scene), Option("aucune", "Aucune")
    if guard.bonus(scene, opponent):
        return [Option("defense", "Défense +2", "Déjà payée pour ce tour"), nothing]
    price = "Pour 1 Volonté"
    if guard.is_paid(scene, opponent):
        price = "Déjà payée, si c’est le même adversaire"
    return [Option("defense", "Défense"), Option("garde", "Défense +2", price), nothing]


def _situation_parts(scene: OrpheusScene, args: Defend) -> list[Part]:
    options = [
        Option(one.key, one.source, _bearing(scene, one), one.figure, origin=one.origin)
        for one in situation.defense_options(scene)
    ]
    if not options or not _uses_defense(args):
        return []
    return [Checks("situations", "Défense selon la situation", options=options)]


def _bearing(scene: OrpheusScene, effect: Effect) -> str:
    if effect.modifier.target == "defense":
        return effect.modifier.when
    return f"{situation.trait(scene, effect.modifier.target).label} : {effect.modifier.when}"


def _uses_defense(args: Defend) -> bool:
    return args.parade == "esquive" or not (args.arme_a_feu or args.parade == "aucune")


def _landed(scene: OrpheusScene, args: Defend) -> Value:
    """The attack's total, less what stands in its way."""
    kept = args.parade == "esquive" and not scene.rulings.esquive_remplace
    against = []
    if args.arme_a_feu:
        against = derived.shields(scene.sheet, scene.book)
    elif kept or args.parade in ("defense", "garde"):
        against = [
            Term("Défense", _defense(scene, args)),
            Term("Volonté", _guard(scene, args)),
        ]
    terms = [Term(term.label, -term.amount, term.origin) for term in against if term.amount]
    return Value.of("Attaque", [Term("Attaque", args.total), *terms])


def _dodge(scene: OrpheusScene, args: Defend) -> Check | None:
    if args.parade != "esquive" or scene.rulings.esquive != "jet":
        return None
    doubled = Term("Défense × 2", _doubled(scene, args))
    needed = max(1, rolls.successes(_landed(scene, args).total))
    return Check("Esquive", (), ("jets_physiques",), (doubled,), needed=needed)


def _dodge_option(scene: OrpheusScene, args: Defend) -> Option:
    if args.arme_a_feu:
        ruling, hint = "esquive_tirs", "Possible même contre un tir."
    elif scene.rulings.esquive_remplace:
        ruling, hint = "esquive_remplace", "La Défense n’est alors pas retranchée."
    else:
        ruling, hint = "esquive_remplace", "La Défense est retranchée d’abord."
    hint = f"Remplace l’action du tour. {hint}"
    return Option("esquive", "Esquive", hint, origin=scene.rulings.origin(ruling))


def _worked(value: Value) -> str:
    return value.formula + f" = {figure(value.total)}" * (len(value.terms) > 1)


def _form(scene: OrpheusScene, args: Defend) -> Form:
    parts: list[Part] = []
    if not args.attaquant:
        parts += [
            Number("total", "Total de l’attaque", "Avant Défense.", -99, 999),
            Number("degats", "Dégâts de l’arme"),
            SEVERITY,
            Toggle("arme_a_feu", "Arme à feu", "La Défense n’y peut rien."),
            *([Toggle("ectoplasmique", "Attaque ectoplasmique")] if scene.sheet.projete else []),
        ]
    options = _reactions(scene, args)
    if args.dodgeable(scene):
        options.append(_dodge_option(scene, args))
    landed = _landed(scene, args)
    parts += [
        Choice("parade", "Réaction", options=options),
        *_situation_parts(scene, args),
        Fixed("Succès de l’attaque", _worked(landed), str(rolls.successes(landed.total))),
        *damage.protections(scene, args.blow(scene, 1)),
        Number("ajustement", "Ajuster les dégâts", low=-99),
    ]
    if args.balles > 1 and scene.sheet.projete:
        parts.append(strikes.burst_notice(scene))
    if args.ectoplasmique and args.degats and scene.sheet.projete:
        parts += damage.bonus_parts(scene)
    title = f"Attaque {of(args.attaquant)}" if args.attaquant else "Subir une attaque"
    if dodge := _dodge(scene, args):
        return replace(checks.form(scene, dodge, args, parts), title=title)
    return Form(title, parts, "Résoudre")


@actions.add("subir_attaque", form=_form, wounds=True)
def defend(scene: OrpheusScene, args: Defend) -> str:
    if args.parade == "esquive" and not args.dodgeable(scene):
        raise Refusal("À cette table, un tir ne s’esquive pas.")
    if args.parade in ("esquive", "garde") and scene.sheet.tour.assomme:
        raise Refusal(f"Sans connaissance, {scene.name} ne peut pas se défendre.")
    landed = _landed(scene, args)
    scene.note(_worked(landed))
    for effect in situation.defense_options(scene):
        if effect.key in args.situations and _uses_defense(args):
            scene.note(effect.phrase)
    guarded, doubled = _guard(scene, args), _doubled(scene, args)
    if guarded and not guard.is_paid(scene, _opponent(scene)):
        VOLONTE.pay(scene)
    successes, dodged = rolls.successes(landed.total), None
    dodge = _dodge(scene, args)
    if dodge:
        dodged = checks.roll(scene, dodge, args)
        checks.show(scene, dodge, dodged, "Chaque succès en retire un à l’attaque.")
        successes -= dodged.successes
    elif args.parade == "esquive":
        successes -= doubled
    if guarded:
        guard.hold(scene, _opponent(scene))
    strikes.wear_down(scene)
    scene.announce()
    verdicts.settle(scene, successes, dodged)
    if successes <= 0:
        return f"{scene.name} échappe {to(args.named(scene))}"
    blow, taken, amount = args.blow(scene, successes), "", 0
    if args.wounds(successes):
        amount = damage.toll(scene, blow, args.perce).total
        taken = damage.suffer(scene, blow, args.perce)
    scene.note(f"Subit {taken}" if taken else "Aucun dégât")
    martyr.remember(scene, args.landed(successes))
    if args.venin and taken:
        lingering.afflict(scene, "dard")
    if args.stuns(scene, amount, successes):
        return f"{scene.name} perd connaissance sous {args.named(scene)}"
    return f"{scene.name} subit {args.named(scene)}"


@actions.add("attaque_recue", topic="compteur")
def count_attack(scene: OrpheusScene, args: Args) -> str:
    set_round(scene, attaques=scene.sheet.tour.attaques + 1)
    return f"Une attaque use la Défense {of(scene.name)}"


@actions.add("nouveau_tour", topic="temps")
def new_turn(scene: OrpheusScene, args: Args) -> str:
    if in_fight(scene):
        raise Refusal("En combat, c’est le MJ qui fait avancer les tours.")
    scene.update(tour=scene.sheet.tour.next())
    lingering.new_round(scene)
    return f"Un nouveau tour commence pour {scene.name}"
