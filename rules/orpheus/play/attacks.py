"""Attacking with bare hands, a weapon or a Souillure."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from rules.actions import Actions
from rules.errors import Refusal
from rules.fight import is_hidden
from rules.forms import Checks, Choice, Form, Hidden, Notice, Number, Option, Part, Toggle
from rules.orpheus import checks, derived, martyr, matter
from rules.orpheus.bonuses import Check, Tick
from rules.orpheus.entries import Souillure, Weapon
from rules.orpheus.parts import Item
from rules.orpheus.play import damage, gear, knockout, strikes, verdicts, volonte
from rules.orpheus.play.arsenal import Means as Means
from rules.orpheus.play.arsenal import guesses
from rules.orpheus.play.arsenal import means as means
from rules.orpheus.play.strikes import Strike
from rules.orpheus.reserves import VITALITE
from rules.orpheus.rolls import Outcome
from rules.orpheus.state import (
    OrpheusScene,
    in_fight,
    set_clocks,
    set_moment,
    set_round,
)
from rules.state import Id, Int, Short
from rules.text import count, listing, signed
from rules.values import Term

actions = Actions()
_RANGES = ("courte", "moyenne", "longue")
_BURSTS = {
    "aucune": ("Coup par coup", 1, 0, 1),
    "courte": ("Rafale courte", 3, 1, 1),
    "moyenne": ("Rafale moyenne", 10, 2, 3),
    "longue": ("Rafale longue", 20, 3, 99),
}
"""Label, rounds fired, bonus, and most targets."""


class Attack(checks.RollArgs):
    arme: Id = ""
    cibles: Annotated[tuple[Id, ...], Short] = ()
    defense: Annotated[Int, Field(title="Défense adverse", ge=0, le=40)] = 0
    """For a target that has no card at the table."""
    autres: Annotated[Int, Field(title="Cibles supplémentaires", ge=0, le=20)] = 0
    portee: Annotated[Literal["courte", "moyenne", "longue"], Field(title="Portée")] = "courte"
    rafale: Annotated[Literal["aucune", "courte", "moyenne", "longue"], Field(title="Rafale")] = (
        "aucune"
    )
    lancee: bool = False
    allies: bool = False
    """Whether the form lists the party among the targets."""
    ectoplasmique: bool = False
    assommer: bool = False

    def means(self, scene: OrpheusScene) -> Means:
        for one in means(scene.sheet, scene.book):
            if self.arme in ("", one.id):
                thrown = self.lancee and _throwable(one)
                return replace(one, traits=("dexterite", "sports")) if thrown else one
        raise Refusal(
            "Cette arme n’est plus sur la fiche, ou cette Souillure n’est plus manifestée."
        )

    def stuns(self, way: Means) -> bool:
        return self.assommer and not way.ranged

    def burst(self, way: Means) -> tuple[str, int, int, int]:
        return _BURSTS[self.rafale if way.weapon and way.weapon.automatic else "aucune"]

    def extra_targets(self, way: Means) -> int:
        return max(0, len(set(self.cibles)) - 1) + (self.autres if self.burst(way)[3] > 1 else 0)


def _throwable(way: Means) -> bool:
    return bool(way.weapon and not way.weapon.firearm and not way.weapon.shield)


def check_for(scene: OrpheusScene, args: Attack) -> Check:
    way, sheet = args.means(scene), scene.sheet
    label, _, bonus, _ = args.burst(way)
    terms = [Term(label, bonus), Term("Cibles supplémentaires", -args.extra_targets(way))]
    ticks = []
    if weapon := way.weapon:
        if weapon.range:
            terms.append(Term(f"Portée {args.portee}", -_RANGES.index(args.portee)))
        if derived.attributes(sheet, scene.book)["force"].total < weapon.force:
            terms.append(Term("Force insuffisante", -1, text=f"Il en faut {weapon.force}"))
        if not weapon.two_handed and not derived.level(sheet, "ambidextre"):
            ticks.append(Tick("main", "Mauvaise main", "Sans l’atout Ambidextre", -2))
    if way.souillure:
        terms.append(Term(way.name, way.souillure.attack_bonus, way.souillure.origin))
    if args.stuns(way):
        rulings = scene.rulings
        terms.append(
            Term("Pour assommer", -rulings.malus_assommer, rulings.origin("malus_assommer"))
        )
    if not args.cibles and not way.strike.arme_a_feu:
        terms.append(Term("Défense adverse", -args.defense))
    return Check(
        f"Attaque ({way.name})",
        way.traits,
        ("attaques", "attaques_a_distance") if way.ranged else ("attaques",),
        tuple(term for term in terms if term.amount),
        tuple(ticks),
        weapon.again if weapon else 10,
    )


def needs_volonte(scene: OrpheusScene) -> bool:
    return derived.abattu(scene.sheet, scene.book) and not scene.sheet.tour.sans_abattu


def _form(scene: OrpheusScene, args: Attack) -> Form:
    way = args.means(scene)
    parts: list[Part] = [Hidden("arme")]
    allies = set() if scene.sheet.npc else {one.id for one in scene.allies()}
    if others := [one for one in strikes.targets(scene) if args.allies or one.value not in allies]:
        hint = "Elle oppose sa Défense après le jet." * (not way.strike.arme_a_feu)
        parts.append(Checks("cibles", "Cible", hint, others))
    if allies:
        parts.append(Toggle("allies", "Viser un membre du groupe"))
    if not args.cibles and not way.strike.arme_a_feu:
        if others:
            parts.append(Notice("Sans cible, seule la Défense saisie est retirée du jet.", "warn"))
        parts.append(Number("defense", "Défense adverse", "Annoncée par le MJ", 0, 40))
    parts += _weapon_parts(args, way) + guesses(scene, way)
    if not way.ranged:
        parts.append(Toggle("assommer", "Chercher à assommer"))
    if args.stuns(way):
        parts += knockout.notices(scene, halved=way.halves_size)
    if not way.strike.ectoplasmique and args.cibles:
        parts.append(
            Toggle("ectoplasmique", "Arme ectoplasmique", "Congeal, GhostShot ou Artefact.")
        )
    spectral = args.ectoplasmique or (way.strike.ectoplasmique and scene.sheet.projete)
    if spectral and way.strike.degats:
        parts += damage.bonus_parts(scene)
    if args.cibles and is_hidden(scene.sheet):
        parts.append(Notice("Tant que ce PNJ est caché, son jet n’atteint aucune fiche.", "warn"))
    if scene.sheet.tour.assomme:
        parts.append(Notice("Sans connaissance, on n’attaque pas.", "warn"))
    if "fuite" in scene.sheet.usages:
        parts.append(Notice("Qui a fui ou s’est rendu ne reprend pas ce combat.", "warn"))
    if scene.sheet.projete and not VITALITE.points(scene):
        parts.append(Notice("À 0 Vitalité, un esprit ne peut plus que flotter.", "warn"))
    if needs_volonte(scene):
        parts.append(Notice("Abattu : cette attaque coûte 1 Volonté.", "warn"))
    form = replace(checks.form(scene, check_for(scene, args), args, parts), start={"arme": way.id})
    if form.throw and args.cibles and not way.strike.arme_a_feu:
        return replace(form, throw=replace(form.throw, success_label="avant Défense"))
    return form


def _weapon_parts(args: Attack, way: Means) -> list[Part]:
    weapon = way.weapon
    if weapon is None or way.item is None:
        return []
    parts: list[Part] = [Toggle("lancee", "Lancer l’arme")] if _throwable(way) else []
    if weapon.range:
        ranges = [
            Option(id, f"{weapon.ranges[n]} m", figure=f"({signed(-n)})" * bool(n))
            for n, id in enumerate(_RANGES)
        ]
        parts.append(Choice("portee", "Portée", options=ranges))
    if weapon.automatic:
        bursts = [Option(id, label, count(n, "balle")) for id, (label, n, _, _) in _BURSTS.items()]
        parts.append(Choice("rafale", "Tir", options=bursts))
        if args.burst(way)[3] > 1:
            parts.append(
                Number("autres", "Cibles supplémentaires", "En plus de celles cochées.", 0, 20)
            )
    if weapon.magazine:
        parts.append(
            Notice(f"Munitions : {gear.rounds_left(way.item, weapon)} sur {weapon.magazine}.")
        )
    return parts


@actions.add("attaquer", form=_form, topic="jet")
def attack(scene: OrpheusScene, args: Attack) -> str:
    way, aimed = args.means(scene), strikes.aimed(scene, args.cibles)
    label, fired, _, most = args.burst(way)
    if args.extra_targets(way) >= most:
        name = label if way.weapon and way.weapon.firearm else way.name
        raise Refusal(f"{name} : {count(most, 'cible')} au plus.")
    _check_reach(scene, aimed)
    brace(scene)
    if way.item and way.weapon:
        _wield(scene, way.item, way.weapon, fired)
    check = check_for(scene, args)
    outcome = checks.roll(scene, check, args)
    if way.souillure:
        _strain(scene, way.souillure)
    set_clocks(scene, repos=0)
    ectoplasmic = way.strike.ectoplasmique or args.ectoplasmique
    strike = way.strike.but(
        attaquant=scene.name, total=outcome.total, ectoplasmique=ectoplasmic, balles=fired
    )
    if args.stuns(way):
        strike = strike.but(assommer=True, demi_taille=way.halves_size)
    return deliver(scene, check, outcome, strike, aimed)


def _check_reach(scene: OrpheusScene, aimed: list[Option]) -> None:
    obstacle = matter.obstacle(scene)
    if obstacle and any(matter.is_living(scene, one.value) for one in aimed):
        raise Refusal(obstacle)


def brace(scene: OrpheusScene) -> None:
    """Before any aggressive action: it costs an Abattu character Volonté."""
    if needs_volonte(scene):
        volonte.stand_up(scene)
    if not in_fight(scene):
        set_round(scene, sans_abattu=scene.sheet.tour.next().sans_abattu)


def deliver(
    scene: OrpheusScene, check: Check, outcome: Outcome, strike: Strike, aimed: list[Option]
) -> str:
    """Show a rolled attack, send it to its targets, and return the journal's sentence."""
    if not aimed:
        return checks.show(scene, check, outcome, strike.dealt(scene, outcome.successes))
    if not outcome.successes:
        return checks.show(scene, check, *strikes.miss(scene, aimed, strike, outcome))
    names = [one.label for one in aimed]
    approche = scene.sheet.approche in check.traits
    roll = verdicts.show(scene, check.title, outcome, names, approche=approche)
    for one in aimed:
        strikes.send(scene, one.value, strike, roll)
    return f"{scene.name}, {check.title} contre {listing(names)}, {outcome.sum}"


def _wield(scene: OrpheusScene, item: Item, weapon: Weapon, fired: int) -> None:
    if weapon.reload and (turns := scene.sheet.tour.rechargement):
        raise Refusal(f"{weapon.name} : encore {count(turns, 'tour')} de rechargement.")
    if weapon.magazine:
        if (left := gear.rounds_left(item, weapon)) < fired:
            raise Refusal(f"Il faut {count(fired, 'munition')} et il en reste {left} : rechargez.")
        gear.change(scene, item.ref, tirees=item.tirees + fired)
    gear.draw(scene, item)
    if weapon.shield:
        set_round(scene, bouclier_leve=False)


def _strain(scene: OrpheusScene, entry: Souillure) -> None:
    """What using a Souillure as a weapon costs."""
    sheet = scene.sheet
    if entry.doses:
        if (spent := sheet.doses.get(entry.id, 0)) >= entry.doses:
            raise Refusal(f"{entry.name} : il ne reste aucune dose ; une revient chaque jour.")
        scene.update(doses=sheet.doses | {entry.id: spent + 1})
        scene.note(f"{entry.name} : {count(entry.doses - spent - 1, 'dose')} sur {entry.doses}")
    if entry.drains:
        if derived.attributes(sheet, scene.book)["endurance"].total <= 1:
            raise Refusal(f"{entry.name} : à 1 d’Endurance, la source est tarie.")
        set_moment(scene, endurance_perdue=sheet.scene.endurance_perdue + 1)
    if entry.pain:
        # In a fight, the turn of the sting is already under way.
        set_round(scene, douleur=entry.pain + in_fight(scene))
    if entry.bleeds:
        damage.cut_self(scene, entry.bleeds)
    if entry.id == martyr.ID:
        martyr.use(scene)
