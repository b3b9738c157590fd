"""Using a Horreur: its fuel, its roll, its targets and what it leaves for the scene."""

from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field

from rules.actions import Actions
from rules.bonuses import marked
from rules.errors import Refusal
from rules.fight import is_hidden
from rules.forms import Checks, Fixed, Form, Notice, Number, Option, Part, Toggle
from rules.orpheus import checks
from rules.orpheus.bonuses import HORREUR, Check
from rules.orpheus.entries import HORREURS, Horreur
from rules.orpheus.horreurs import helping, pack
from rules.orpheus.parts import Sustained
from rules.orpheus.play import arsenal, attacks, fields, rancoeur, resistance, strikes
from rules.orpheus.play.spending import Points, spending
from rules.orpheus.play.strikes import Strike
from rules.orpheus.reserves import VITALITE
from rules.orpheus.rolls import Outcome
from rules.orpheus.state import OrpheusScene, set_clocks, set_moment
from rules.rolls import Offer
from rules.state import Id, Int, Short
from rules.text import count, listing, signed, to
from rules.values import Term
from rules.wounds import SEVERITIES

actions = Actions()
_NO_SHEET = "autre"


class Unleash(checks.RollArgs):
    id: Id = ""
    points: Points = 0
    rancoeur: Annotated[Int, Field(title="Rancœur pariée", ge=0, le=20)] = 0
    blesser: bool = True
    """For a Horreur that can wound, and that also has another effect."""
    cibles: Annotated[tuple[Id, ...], Short] = ()
    defense: Annotated[Int, Field(title="Défense ou Résistance", ge=0, le=40)] = 0
    """For a target that has no card at the table."""
    aide: bool = False
    allie: Id = _NO_SHEET
    cesser: bool = False

    def entry(self, scene: OrpheusScene) -> Horreur:
        return scene.book.get(HORREURS, fields.owned(scene, HORREURS, self.id))

    def fuel(self, scene: OrpheusScene) -> int:
        return self.points + self.rancoeur * scene.rulings.points_par_rancoeur


@dataclass(frozen=True)
class _Use:
    """One use of a Horreur, worked out before anything is paid."""

    entry: Horreur
    invested: int
    power: int
    """The points that count."""
    strike: Strike | None
    check: Check | None

    @property
    def most_targets(self) -> int:
        return max(1, self.power) if self.entry.aim == "plusieurs" else 1

    @property
    def aims(self) -> bool:
        return bool(self.entry.aim or self.strike)


def _use(scene: OrpheusScene, args: Unleash) -> _Use:
    entry = args.entry(scene)
    invested = args.fuel(scene) + helping.points(scene)
    power = min(invested, entry.most or invested)
    strike = None
    # With no point in it, a Horreur has only its minor effect.
    if entry.severity and not entry.weapon and args.blesser and power:
        strike = arsenal.horreur_strike(entry, power)
    if not entry.traits or entry.weapon:
        if strike:  # No roll: it hits for its damage alone, and Défense has nothing to lower.
            strike = strike.but(degats=max(1, strike.degats), fixe=True, arme_a_feu=True)
        return _Use(entry, invested, power, strike, None)
    terms = [Term("Points investis", entry.roll_bonus * power, entry.origin), *helping.terms(scene)]
    if not args.cibles and strike:
        terms.append(Term("Défense adverse", -args.defense))
    elif not args.cibles and entry.resistance:
        terms.append(Term("Résistance", -args.defense))
    tags = (HORREUR, "attaques") if strike else (HORREUR,)
    check = Check(entry.name, entry.traits, tags, tuple(term for term in terms if term.amount))
    return _Use(entry, invested, power, strike, check)


def _is_sustained(scene: OrpheusScene, id: str) -> bool:
    return any(one.id == id for one in scene.sheet.scene.horreurs)


def _form(scene: OrpheusScene, args: Unleash) -> Form:
    entry = args.entry(scene)
    owned = [Option(id, scene.book.get(HORREURS, id).name) for id in scene.sheet.horreurs]
    parts: list[Part] = [
        fields.among_owned("Horreur", owned),
        Notice(entry.effects or entry.text, origin=entry.origin),
    ]
    if pack.is_blank(entry) and not scene.rulings.horreurs_exemple:
        parts.append(Notice("Ses effets restent à écrire. Les règles de table en proposent."))
    if _is_sustained(scene, entry.id):
        parts.append(Toggle("cesser", "Mettre fin à son effet en cours"))
        if args.cesser:
            return Form("Employer une Horreur", parts, "Y mettre fin")
    parts += _fuel_parts(scene, args)
    helps = Toggle("aide", "Pour renforcer l’Horreur d’un allié", "Une seule aide par Horreur.")
    if args.aide:
        return _help_form(scene, args, [*parts, helps])
    use = _use(scene, args)
    parts += [*helping.received(scene), *_effect_parts(use), *_target_parts(scene, args, use)]
    parts += [helps, *_warnings(scene, args, use)]
    if use.check is None:
        return _unrolled_form(args, parts, "Employer")
    form = checks.form(scene, use.check, args, parts)
    if form.throw and args.cibles and (use.strike or entry.resistance):
        label = "avant Défense" if use.strike else "avant Résistance"
        return replace(form, throw=replace(form.throw, success_label=label))
    return form


def _unrolled_form(args: Unleash, parts: list[Part], submit: str) -> Form:
    card = rancoeur.wager_card(args.rancoeur) if args.rancoeur else None
    return Form("Employer une Horreur", parts, submit, card)


def _help_form(scene: OrpheusScene, args: Unleash, parts: list[Part]) -> Form:
    if not scene.allies():
        return _unrolled_form(args, parts, "Aider")
    parts.append(fields.pick_one("allie", "Qui aider ?", _allies(scene)))
    form = _unrolled_form(args, parts + helping.notices(scene), "Aider")
    return replace(form, start={"allie": ""})


def _allies(scene: OrpheusScene) -> list[Option]:
    return [Option(one.id, one.name) for one in scene.allies()]


def _fuel_parts(scene: OrpheusScene, args: Unleash) -> list[Part]:
    parts = spending(scene, args.points, "À 0, l’effet reste mineur.")
    most = rancoeur.allowance(scene)
    parts.append(Number("rancoeur", "Rancœur pariée", f"{most} au plus ce tour-ci.", 0, most))
    if args.rancoeur:
        worth = count(scene.rulings.points_par_rancoeur, "point")
        text = f"Chaque point parié vaut {worth} de Vitalité, et demande son jet de Rancœur."
        parts.append(Notice(text, origin=scene.rulings.origin("points_par_rancoeur")))
    return parts


def _effect_parts(use: _Use) -> list[Part]:
    entry, power = use.entry, use.power
    parts: list[Part] = []
    if entry.severity and not entry.weapon:
        parts.append(Toggle("blesser", "Pour blesser", "Dès 1 point, même un esprit intangible."))
    if entry.severity and power and (use.strike or entry.weapon):
        label = f"Dégâts {SEVERITIES[entry.severity][1]}"
        parts.append(Fixed(label, "", signed(entry.damage_at(power)), entry.origin))
    if entry.steps and not use.strike:
        parts.append(Fixed(f"À {count(power, 'point')}", entry.step(power), origin=entry.origin))
        if power + 1 < len(entry.steps):
            parts.append(Fixed("Avec 1 point de plus", entry.step(power + 1), origin=entry.origin))
    if use.invested > power:
        parts.append(Notice(f"Au-delà de {count(power, 'point')}, le reste est perdu.", "warn"))
    return parts


def _target_parts(scene: OrpheusScene, args: Unleash, use: _Use) -> list[Part]:
    parts: list[Part] = []
    targets = strikes.targets(scene)
    if use.aims and targets:
        hint = "Une cible par point dépensé." if use.entry.aim == "plusieurs" else ""
        parts.append(Checks("cibles", "Cible", hint, targets))
    if use.check and not args.cibles and (use.strike or use.entry.resistance):
        label = "Défense adverse" if use.strike else "Résistance adverse"
        parts.append(
            Number("defense", label, "Si aucune cible n’est cochée, le MJ l’annonce.", 0, 40)
        )
    return parts


def _warnings(scene: OrpheusScene, args: Unleash, use: _Use) -> list[Part]:
    texts = []
    if not scene.sheet.projete:
        texts.append("Une Horreur s’emploie d’ordinaire hors de son corps.")
    elif not VITALITE.points(scene):
        texts.append("À 0 Vitalité, un esprit ne peut plus que flotter.")
    if use.strike and attacks.needs_volonte(scene):
        texts.append("Abattu : cette attaque coûte 1 Volonté.")
    if args.cibles and is_hidden(scene.sheet):
        texts.append("Tant que ce PNJ est caché, son jet n’atteint aucune fiche.")
    return [Notice(text, "warn") for text in texts]


@actions.add("employer_horreur", form=_form)
def unleash(scene: OrpheusScene, args: Unleash) -> str:
    if args.cesser:
        return _stop(scene, args.entry(scene))
    if args.aide:
        return _help(scene, args)
    use = _use(scene, args)
    aimed = strikes.aimed(scene, args.cibles) if use.aims else []
    if len(aimed) > use.most_targets:
        raise Refusal(f"{use.entry.name} : {count(use.most_targets, 'cible')} au plus.")
    if use.strike:
        attacks.brace(scene)
    _pay(scene, args)
    helping.use_up(scene)
    if use.check:
        return _roll(scene, args, use, use.check, aimed)
    _sustain(scene, use)
    if use.strike:
        for one in aimed:
            strikes.send(scene, one.value, use.strike.but(attaquant=scene.name))
        scene.note(use.strike.dealt(scene, 1))
    elif use.entry.steps:
        scene.note(_effect(use))
    upon = f" sur {listing(one.label for one in aimed)}" if aimed else ""
    return f"{scene.name} déchaîne {use.entry.name}{upon}, {_price(args)}{_risk(scene, args)}"


def _roll(scene: OrpheusScene, args: Unleash, use: _Use, check: Check, aimed: list[Option]) -> str:
    outcome = checks.roll(scene, check, args)
    if use.strike:
        _sustain(scene, use)
        strike = use.strike.but(attaquant=scene.name, total=outcome.total)
        sentence = attacks.deliver(scene, check, outcome, strike, aimed)
    elif aimed and use.entry.resistance:
        sentence = _oppose(scene, use, check, outcome, aimed)
    else:
        text = f"Sur {listing(one.label for one in aimed)}. " if aimed else ""
        if outcome.successes:
            _sustain(scene, use)
            text += _effect(use)
        sentence = checks.show(scene, check, outcome, text.strip())
    if args.rancoeur:
        # A card throws one kind of dice, so the wager has its own.
        trial = {"des": args.rancoeur}
        label = f"Lancer {args.rancoeur}d10"
        offer = Offer(label=label, action="eprouver_rancoeur", args=trial, ask=True)
        scene.propose(f"{use.entry.name} éprouve votre Rancœur", [offer], fleeting=False)
    return f"{sentence}, {_price(args)}"


def _oppose(
    scene: OrpheusScene, use: _Use, check: Check, outcome: Outcome, aimed: list[Option]
) -> str:
    """Each target resists for itself. The slip leads with the best result."""
    attribute = use.entry.resistance
    results = [resistance.resisted(scene, check.title, outcome, one, attribute) for one in aimed]
    best, slip = max(results, key=lambda result: result[0].total)
    text = f"Résistance déduite ({resistance.NAMES[attribute]})."
    if best.successes:
        _sustain(scene, use)
        text = f"{_effect(use)} {text}".strip()
    endings = [
        f"{one.label} : {judged.headline.lower()}"
        for one, (judged, _) in zip(aimed, results, strict=True)
    ]
    checks.follow_up(scene, check, best, scene.show(slip.but(text=text, endings=endings)))
    return f"{scene.name}, {check.title}, {outcome.sum}, contre {listing(endings)}"


def _effect(use: _Use) -> str:
    return marked(use.entry.step(use.power), use.entry.origin) if use.entry.steps else ""


def _help(scene: OrpheusScene, args: Unleash) -> str:
    entry, whom = args.entry(scene), ""
    if args.allie != _NO_SHEET:
        other = scene.ally(fields.picked(args.allie, _allies(scene), "Choisissez qui aider."))
        helping.give(scene, other, entry, args.fuel(scene))
        whom = f" {to(other.name)}"
    _pay(scene, args)
    sentence = f"{scene.name} prête main-forte{whom} avec {entry.name}, {_price(args)}"
    return sentence + _risk(scene, args)


def _pay(scene: OrpheusScene, args: Unleash) -> None:
    VITALITE.spend(scene, args.points)
    if args.rancoeur:
        rancoeur.stake(scene, args.rancoeur)
    set_clocks(scene, repos=0)
    scene.announce()


def _price(args: Unleash) -> str:
    if not args.rancoeur:
        return f"pour {args.points} Vitalité"
    if not args.points:
        return f"en pariant {args.rancoeur} Rancœur"
    return f"pour {args.points} Vitalité et en pariant {args.rancoeur} Rancœur"


def _risk(scene: OrpheusScene, args: Unleash) -> str:
    """Roll the wager of a Horreur that has no roll of its own, and word its result."""
    if not args.rancoeur:
        return ""
    return f", {rancoeur.risk(scene, 'Pari de Rancœur', args.rancoeur)}"


def _sustain(scene: OrpheusScene, use: _Use) -> None:
    """A new use takes the place of the last, unless that one was stronger."""
    if not use.power or not use.entry.lasts:
        return
    held = {one.id: one.points for one in scene.sheet.scene.horreurs}
    held[use.entry.id] = max(use.power, held.get(use.entry.id, 0))
    set_moment(scene, horreurs=[Sustained(id=id, points=points) for id, points in held.items()])


def _stop(scene: OrpheusScene, entry: Horreur) -> str:
    if not _is_sustained(scene, entry.id):
        raise Refusal(f"{entry.name} n’a aucun effet en cours.")
    set_moment(scene, horreurs=[one for one in scene.sheet.scene.horreurs if one.id != entry.id])
    return f"{scene.name} met fin {to(entry.name)}"
