"""A character's attack: the weapon adds dice, the target takes some, each success is a wound."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field

from rules import holds
from rules.actions import Actions
from rules.bonuses import marked
from rules.dots.state import listed, replaced
from rules.errors import Refusal
from rules.forms import Choice, Form, Hidden, Notice, Number, Option, Part, Toggle
from rules.rolls import Offer
from rules.state import Count, Id
from rules.tenebres import (
    announcing,
    blows,
    derived,
    dice,
    gear,
    grappling,
    pools,
    targets,
    volonte,
)
from rules.tenebres.defence import FIREARMS
from rules.tenebres.dice import Outcome
from rules.tenebres.entries import ARMES, ATOUTS, MANOEUVRES, Arme, Manoeuvre, Posture
from rules.tenebres.guard import Threat
from rules.tenebres.pools import Pool, PoolArgs
from rules.tenebres.state import TenebresBook, TenebresScene, Weapon
from rules.text import count, signed, slug
from rules.values import Term, Value
from rules.wounds import Severity, wounds

actions = Actions()
ALL_OUT = "attaque_totale"

_FISTS = Arme(id="mains_nues", name="Mains nues", competence="bagarre", degats="contondant")
_PLAIN = Manoeuvre(id="simple", name="Attaque simple")
_CLOSE = ("bagarre", "armes_blanches")
_SPOTS = ("N’importe où", "Torse", "Bras ou jambe", "Tête", "Main", "Œil")
"""Each costs as many dice as its index."""
_RANGES = ("Courte", "Moyenne", "Longue")
_OFF_HAND = -2
_NOBODY = "personne"
_ASK_FIRST = "Annoncer l’attaque d’abord"
_WRONG_DICE = (
    "Ces dés ne font pas le compte, une fois ôtés ceux que la cible retire. "
    f"Cochez « {_ASK_FIRST} » pour savoir combien en lancer."
)


class Attack(PoolArgs):
    arme: Id = ""
    manoeuvre: Id = ""
    cible: Id = ""
    defense: targets.Announced = 0
    endroit: Annotated[Count, Field(title="Endroit visé", lt=len(_SPOTS))] = 0
    portee: Annotated[Count, Field(title="Portée", lt=len(_RANGES))] = 0
    ajuster: Annotated[Count, Field(title="Tours passés à ajuster", le=3)] = 0
    couverture: Annotated[Count, Field(title="Couverture", le=3)] = 0
    main_faible: bool = False
    options: bool = False
    """Whether the card shows range, aiming, cover and the off hand."""
    rang: Annotated[Count, Field(le=20)] = 0
    """How many attacks of the same manoeuvre came before this one."""
    deja: Id = ""
    """The target of the previous one. Release 1's offers name none, and mean the same."""
    protections: targets.Ticked = ()
    """For the GM's characters: the target's conditional modifiers that count."""
    demander: bool = False
    """Announce the attack and wait for the target's answer, rather than roll at once."""
    opposee: bool = False
    """Set on the offer that brings that answer back."""


@dataclass(frozen=True)
class Blow:
    name: str
    weapon: Weapon | None
    arme: Arme
    manoeuvre: Manoeuvre
    pool: Pool
    parts: list[Part]
    options: list[Part]
    threat: Threat
    veiled: bool
    """The target has yet to take its dice from `pool`, and the card may not say how many."""

    @property
    def severity(self) -> Severity | None:
        return (
            None if self.manoeuvre.degats == "aucun" else self.manoeuvre.degats or self.arme.degats
        )


def _attribute(scene: TenebresScene, arme: Arme, label: str) -> str:
    if arme.competence not in _CLOSE:
        return "dexterite"
    names = set(map(slug, (label or arme.name, arme.name, *arme.aliases)))
    now = derived.attributes(scene.sheet, scene.book)
    deft = any(
        slug(pick.label) in names and modifier.target == "finesse"
        for pick in scene.sheet.atouts
        for modifier in scene.book.get(ATOUTS, pick.id).modifiers
    )
    return "dexterite" if deft and now["dexterite"].amount > now["force"].amount else "force"


def _range(scene: TenebresScene, step: int) -> Term:
    name = _RANGES[step].lower()
    if not step:
        return Term(f"Portée {name}", 0)
    ruling = f"portee_{name}"
    return Term(f"Portée {name}", -getattr(scene.rulings, ruling), scene.rulings.origin(ruling))


def _further(scene: TenebresScene, rank: int) -> Term:
    penalty = rank * scene.rulings.malus_attaque_suivante
    return Term("Attaque supplémentaire", -penalty, scene.rulings.origin("malus_attaque_suivante"))


def _off_hand(scene: TenebresScene) -> int:
    return min(0, _OFF_HAND + derived.bonus(scene.sheet, scene.book, "main_faible"))


def _options(scene: TenebresScene, args: Attack, arme: Arme) -> tuple[list[Term], list[Part]]:
    """Aiming, range and the like: the terms in force, and their fields."""
    off_hand = _off_hand(scene)
    terms = [
        Term("Ajuster", args.ajuster),
        Term(_SPOTS[args.endroit], -args.endroit),
        Term("Mauvaise main", off_hand * args.main_faible, "published"),
    ]
    spots = [Option(str(n), f"{s} ({signed(-n)})" if n else s) for n, s in enumerate(_SPOTS)]
    parts: list[Part] = [
        Choice("endroit", "Endroit visé", options=spots, style="menu"),
        Number("ajuster", "Tours passés à ajuster", "+1 par tour", high=3),
        Number("couverture", "Couverture à percer", "Succès perdus : bois 1, acier 3", high=3),
        Toggle("main_faible", "De la mauvaise main", figure=signed(off_hand)),
    ]
    if arme.portee:
        reach = [_range(scene, n) for n in range(len(_RANGES))]
        terms.append(reach[args.portee])
        ranges = [
            Option(
                str(n), f"{metres} m" + f" ({signed(term.amount)})" * bool(n), origin=term.origin
            )
            for n, (metres, term) in enumerate(zip(arme.ranges, reach, strict=True))
        ]
        parts.insert(0, Choice("portee", "Portée", options=ranges))
    if args.portee or args.endroit or args.ajuster or args.couverture or args.main_faible:
        parts.append(Hidden("options"))
    else:
        more = Toggle("options", "Plus d’options", "Portée, visée, couverture, mauvaise main")
        parts = [more, *parts] if args.options else [more]
    return [term for term in terms if term.amount], parts


def plain_pool(scene: TenebresScene, weapon: Weapon | None) -> Value:
    """The dice of a weapon, or of bare hands, before any target or option."""
    arme = scene.book.get(ARMES, weapon.id) if weapon else _FISTS
    first = _attribute(scene, arme, weapon.label if weapon else "")
    own = [Term(arme.name, arme.bonus)]
    return pools.before_volonte(scene, PoolArgs(), first, arme.competence, own, ["attaque"]).value


def _weapon_option(weapon: Weapon, book: TenebresBook) -> Option:
    left = gear.rounds(weapon, book)
    rounds = "" if left is None else count(left, "coup")
    return Option(weapon.ref, gear.weapon_name(weapon, book), figure=rounds)


def blow(scene: TenebresScene, args: Attack, unseen: Sequence[Term] = ()) -> Blow:
    """`unseen` holds what a veiled target takes away, for the roll itself."""
    sheet, book = scene.sheet, scene.book
    weapon = listed(sheet.armes, args.arme) if args.arme else None
    arme = book.get(ARMES, weapon.id) if weapon else _FISTS
    name = gear.weapon_name(weapon, book) if weapon else arme.name
    known = derived.manoeuvres(sheet, book)
    if args.manoeuvre and (asked := book.get(MANOEUVRES, args.manoeuvre)) not in known:
        raise Refusal(f"{asked.name} n’est pas une manœuvre de ce personnage.")
    usable = [one for one in known if arme.competence in one.competences]
    # A change of weapon on the card may leave a manoeuvre that no longer fits.
    manoeuvre = next((one for one in usable if one.id == args.manoeuvre), _PLAIN)

    parts: list[Part] = [Hidden("rang")]
    # The target's answer holds for this weapon and this manoeuvre only.
    free = not targets.is_opposed(scene)
    if sheet.armes and free:
        held = [_weapon_option(one, book) for one in sheet.armes]
        parts.append(Choice("arme", "Arme", options=[Option("", _FISTS.name), *held], style="menu"))
    if usable and free:
        ways = [Option("", _PLAIN.name), *(Option(m.id, m.name, origin=m.origin) for m in usable)]
        parts.append(Choice("manoeuvre", "Manœuvre", manoeuvre.text, ways, "menu"))
    damage = manoeuvre.degats or arme.degats
    again = args.rang > 0 and args.deja in ("", args.cible)
    threat = Threat(arme.competence, damage, manoeuvre.contre_force, again)
    against, asking = targets.opposition(
        scene,
        args.cible,
        args.defense,
        threat.skill,
        damage,
        grip=threat.grip,
        again=again,
        ticked=args.protections,
    )
    target = targets.find(scene, args.cible)
    veiled = target is not None and targets.is_veiled(scene, target, threat, args.defense)
    if veiled:
        asking.append(Toggle("demander", _ASK_FIRST, "Pour savoir combien de vrais dés lancer"))
    own = [
        Term(name, arme.bonus, arme.origin),
        Term(manoeuvre.name, manoeuvre.des, manoeuvre.origin),
        _further(scene, args.rang),
    ]
    own = [term for term in own if term.amount]
    chosen, options = _options(scene, args, arme)
    pool = pools.gather(
        scene,
        args,
        _attribute(scene, arme, weapon.label if weapon else ""),
        arme.competence,
        extra=[*own, *against, *unseen, *chosen],
        aims=["attaque"],
        again=arme.relance,
        veiled=veiled,
        eased={"main_faible": _off_hand(scene) * args.main_faible},
    )
    parts += [*asking, *map(pools.fixed, own)]
    return Blow(name, weapon, arme, manoeuvre, pool, parts, options, threat, veiled)


def _form(scene: TenebresScene, args: Attack) -> Form:
    if "cible" in args.model_fields_set:
        return _card(scene, args)
    first = holds.partner_id(scene)
    if not first and targets.npc_in_sight(scene):
        first = targets.UNCHOSEN
    if not first:
        return _card(scene, args)
    card = _card(scene, args.but(cible=first))
    return replace(card, start={**card.start, "cible": first})


def _card(scene: TenebresScene, args: Attack) -> Form:
    one = blow(scene, args)
    parts = list(one.parts)
    if one.weapon and gear.rounds(one.weapon, scene.book) == 0:
        parts.append(Notice("Plus de munitions : il faut recharger.", "warn"))
    exposed = posture_after(one.manoeuvre, scene.book) == "sans_defense"
    if exposed and one.manoeuvre.id == ALL_OUT:
        origin = scene.rulings.origin("attaque_totale_expose")
        parts.append(Notice("Prive de Défense pendant ce tour.", origin=origin))
    if exposed and scene.sheet.attaques_subies and not args.rang:
        parts.append(Notice("La Défense a déjà servi pendant ce tour.", "warn"))
    parts += grappling.warnings(scene, one.manoeuvre.id, armed=one.weapon is not None)
    card = one.pool.card("Attaquer", parts, one.options)
    if not one.veiled:
        return card
    if args.demander:
        return replace(card, submit="Annoncer l’attaque", throw=None, preview=False)
    obstacle = one.threat.obstacle(scene)
    throw = dice.throw(one.pool.value.total, one.pool.again)
    if one.pool.value.total > 0:
        throw = replace(throw, formula=f"{throw.formula} au plus")
    throw = replace(
        throw,
        odds=None,
        hint=f"{obstacle} de la cible en moins : les règles s’en chargent au lancer.",
        typed_hint="Sans les dés que la cible retire, puis les relances à la suite.",
    )
    return replace(card, throw=throw, preview=False)


def _roll_veiled(
    scene: TenebresScene, one: Blow, args: Attack, target: TenebresScene
) -> tuple[Pool, Outcome]:
    """Roll less the target's dice. Neither the slip nor a refusal tells more than the dice do."""
    size = blow(scene, args, one.threat.terms(target)).pool.value.total
    _pay(scene, one, args)
    if args.volonte:
        volonte.spend(scene)
    try:
        outcome = dice.roll(scene.dice, size, one.pool.again)
        scene.dice.finish()
    except Refusal:
        raise Refusal(_WRONG_DICE) from None
    shown = one.pool.value
    if shown.total > 0:
        shown = shown.forced(max(0, size), f"{one.threat.obstacle(scene)} de la cible")
    return replace(one.pool, value=shown), outcome


def _possible(scene: TenebresScene, args: Attack) -> bool:
    if not args.opposee:
        return True
    armed = not args.arme or any(weapon.ref == args.arme for weapon in scene.sheet.armes)
    return armed and targets.find(scene, args.cible) is not None


@actions.add("attaquer", form=_form, topic="jet", applies=_possible)
def attack(scene: TenebresScene, args: Attack) -> str:
    if args.cible == targets.UNCHOSEN:
        raise Refusal("Choisissez la cible, ou « Aucune en particulier ».")
    one, target = blow(scene, args), targets.find(scene, args.cible)
    grappling.check_able(scene, one.manoeuvre.id, target)
    targets.check_known(target, one.threat, args.defense)
    if target and one.veiled and (args.demander or one.threat.options(target)):
        if scene.dice.typed:
            raise Refusal(_WRONG_DICE)
        _check_loaded(scene, one)
        return announcing.announce(scene, target, one.threat, args.dump())
    if target and one.veiled:
        pool, outcome = _roll_veiled(scene, one, args, target)
    else:
        _pay(scene, one, args)
        pool, outcome = one.pool, one.pool.roll(scene)
    through = max(0, outcome.successes - args.couverture)
    amount = through if one.severity else 0
    verdict = wounds(amount, one.severity) if amount and one.severity else outcome.verdict
    if outcome.successes and not through:
        verdict = "la couverture arrête tout"
    title = one.name if one.manoeuvre is _PLAIN else f"{one.manoeuvre.name}, {one.name}"
    rule = marked(one.manoeuvre.text, one.manoeuvre.origin) if one.manoeuvre.text else ""
    text = f"{verdict[0].upper()}{verdict[1:]}. {rule}".strip()
    roll = pool.show(scene, f"Attaque : {title}", outcome, text)
    if one.arme.competence == "armes_blanches" and one.severity:
        hit = blows.Hit(cible=args.cible, succes=amount, type=one.severity)
        if blows.offer_disarming(scene, target, roll, hit):
            amount, verdict = 0, f"{count(amount, 'succès', 'succès')}, pour blesser ou désarmer"
    if target:
        targets.tell_verdict(scene, target, roll, outcome.successes, through)
        targets.strike(
            scene,
            target,
            roll,
            amount,
            one.severity or "contondant",
            # A target that has answered an announced attack has already counted it.
            defended=one.threat.wears(scene) and not targets.is_opposed(scene),
            bullet=one.arme.competence == FIREARMS,
        )
        blows.stun(scene, target, one.manoeuvre.id, roll, through)
    grappling.resolve(scene, target, one.manoeuvre.id, roll, through)
    _offer_next(scene, one, args, roll)
    return f"{scene.name} attaque{f' {target.name}' if target else ''} ({title}) : {verdict}"


def _check_loaded(scene: TenebresScene, one: Blow) -> None:
    if one.weapon and gear.rounds(one.weapon, scene.book) == 0:
        raise Refusal(f"{one.name} : plus de munitions, il faut recharger.")


def _pay(scene: TenebresScene, one: Blow, args: Attack) -> None:
    """The round, the Volonté and the Défense that the attack costs."""
    _check_loaded(scene, one)
    if one.weapon and gear.rounds(one.weapon, scene.book) is not None:
        scene.update(armes=replaced(scene.sheet.armes, one.weapon.but(tirs=one.weapon.tirs + 1)))
    if one.manoeuvre.volonte:
        if args.volonte:
            raise Refusal(f"{one.manoeuvre.name} coûte déjà le point de Volonté de ce tour.")
        volonte.spend(scene)
    posture = posture_after(one.manoeuvre, scene.book)
    if posture or scene.sheet.posture == "esquive":
        scene.update(posture=posture)


def posture_after(manoeuvre: Manoeuvre, book: TenebresBook) -> Posture:
    if manoeuvre.id == ALL_OUT and not book.rulings.attaque_totale_expose:
        return ""
    return manoeuvre.posture


def _offer_next(scene: TenebresScene, one: Blow, args: Attack, roll: str) -> None:
    dexterite = derived.attributes(scene.sheet, scene.book)["dexterite"].amount
    if args.rang < {"": 0, "une": 1, "dexterite": dexterite - 2}[one.manoeuvre.suite]:
        offer = Offer(
            label=f"Attaque suivante ({signed(_further(scene, args.rang + 1).amount)})",
            action="attaquer",
            args={
                "manoeuvre": one.manoeuvre.id,
                "rang": args.rang + 1,
                "deja": args.cible or _NOBODY,
            },
            initial={"arme": args.arme, "cible": args.cible, "defense": args.defense}
            | {"main_faible": one.arme.competence != "bagarre"},
            ask=True,
        )
        scene.propose(one.manoeuvre.name, [offer], roll=roll)
