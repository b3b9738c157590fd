"""Tests, with a weapon or a Grâce, and the sacrifice that may follow one."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from rules import aiming
from rules.actions import Actions, Args
from rules.bonuses import fixed_parts, marked, optional_parts, slip_lines
from rules.common.relay import relay
from rules.errors import Refusal
from rules.fight import is_hidden
from rules.forms import Choice, Fixed, Form, Hidden, Notice, Number, Option, Part, Throw, Toggle
from rules.modifiers import Effect, aimed_at, conditional, divided, with_ticked
from rules.records import Npc
from rules.rolls import ASKED, Die, Offer, Roll
from rules.state import Id, Int, Line, Short
from rules.teocali import derived
from rules.teocali.acquis import Skill, skill, skills, unnamed
from rules.teocali.aspects import move
from rules.teocali.dice import HITS, Outcome, odds
from rules.teocali.entries import ASPECTS, HELD_ARMES, HELD_GRACES, Grace
from rules.teocali.npcs import is_out, standing
from rules.teocali.rulings import ASPECT_NAMES
from rules.teocali.state import TeocaliScene
from rules.text import count, listing, of, percent, signed
from rules.values import Term, Value

actions = Actions()
_UNNAMED = Skill("sans_nom", "Acquis non nommé", 1, "text")
_BARE = "aucune"


class Attempt(Args):
    aspect: Id = ""
    acquis: Id = ""
    difficulte: Annotated[Int, Field(title="Difficulté", ge=1, le=20)] = 3
    circonstances: Annotated[Int, Field(title="Circonstances", ge=-10, le=10)] = 0
    options: Annotated[tuple[Line, ...], Short] = ()
    arme: Id = _BARE
    grace: Id = ""
    blesser: bool = False
    """Whether the Grâce is used to deal damage."""
    menace: Annotated[Int, Field(title="Dégâts en cas d’échec", ge=0, le=50)] = 0
    pnj: Id = ""
    """The NPC whose Capacité is the difficulty."""
    cible: Id = ""
    """Whom the blow is for. The text leaves its difficulty to the GM."""


@dataclass(frozen=True)
class _Card:
    """One test, worked out once for its form and for its roll."""

    aspect: str
    skill: Skill
    grace: Grace | None
    effects: list[Effect]
    automatic: list[Term]
    pool: Value

    @property
    def title(self) -> str:
        return self.grace.name if self.grace else f"{ASPECT_NAMES[self.aspect]} + {self.skill.name}"


def _card(scene: TeocaliScene, args: Attempt, known: Mapping[str, Skill] | None = None) -> _Card:
    sheet, book = scene.sheet, scene.book
    grace = HELD_GRACES.get(sheet, book, args.grace) if args.grace else None
    known = known or skills(sheet, book)
    if args.acquis and args.acquis != _UNNAMED.id:
        used = known.get(args.acquis) or skill(scene, args.acquis)
    elif args.acquis:
        used = _UNNAMED
    else:
        used = known.get("invoquer" if grace else "combattre", _UNNAMED)
    invoking = grace or (used.id == "invoquer" and used.origin != "house")
    usual = scene.rulings.aspect_grace if invoking else used.aspect or "corps"
    aspect = book.get(ASPECTS, args.aspect or usual)
    aims = {"tests", aspect.id, used.id}
    effects = aimed_at(derived.effects(sheet, book), aims)
    terms = [Term(aspect.name, sheet.current(aspect.id)), Term(used.name, used.level, used.origin)]
    automatic = [one.term for one in effects if one.amount and not one.modifier.when]
    terms += automatic
    terms += [Term("Circonstances", args.circonstances)] if args.circonstances else []
    ticked = [one for one in conditional(effects, aims) if one.key in args.options]
    whole = with_ticked(Value.of("Dés", terms), ticked)
    dice = divided(whole, effects, aims)
    automatic += dice.terms[len(whole.terms) :]
    return _Card(aspect.id, used, grace, effects, automatic, dice.at_least(0))


@dataclass(frozen=True)
class Opening:
    """What a test's card opens with."""

    aspect: str
    dice: int
    sources: list[str]
    """The modifiers that bear on it, the conditional ones included."""


def opening(
    scene: TeocaliScene, args: Attempt, known: Mapping[str, Skill] | None = None
) -> Opening:
    """A list of tests gives the sheet's `skills` as `known`, to work them out only once."""
    card = _card(scene, args, known)
    phrases = [one.phrase for one in card.effects if one.figure]
    return Opening(ASPECT_NAMES[card.aspect], card.pool.total, phrases)


def pool(scene: TeocaliScene, **args: str) -> tuple[str, int]:
    """The Aspect and the dice with which this test's card opens."""
    test = opening(scene, Attempt.parse(args))
    return test.aspect, test.dice


def sources(scene: TeocaliScene, **args: str) -> list[str]:
    return opening(scene, Attempt.parse(args)).sources


def _pickers(scene: TeocaliScene, card: _Card) -> list[Part]:
    sheet, book = scene.sheet, scene.book
    aspects = [Option(id, name, figure=str(sheet.current(id))) for id, name in ASPECT_NAMES.items()]
    spare = unnamed(sheet, book) or card.skill is _UNNAMED
    known = [*skills(sheet, book).values(), *([_UNNAMED] if spare else [])]
    acquis = [Option(one.id, one.name, figure=str(one.level), origin=one.origin) for one in known]
    return [
        Choice("aspect", "Aspect", options=aspects, style="trait"),
        Choice("acquis", "Acquis", options=acquis, style="trait"),
    ]


def _strikes(args: Attempt, card: _Card) -> bool:
    if card.grace:
        return args.blesser
    return args.arme != _BARE or card.skill.id == "combattre"


def _targets(scene: TeocaliScene) -> list[Option]:
    return [Option(one.id, one.name) for one in aiming.targets(scene) if not one.fallen]


def _target_picker(scene: TeocaliScene, args: Attempt, card: _Card) -> Part:
    targets = _targets(scene) if _strikes(args, card) else []
    if not targets:
        return Hidden("cible")
    return Choice("cible", "Cible", "", [Option("", "Aucune en particulier"), *targets], "menu")


def _target(scene: TeocaliScene, args: Attempt, card: _Card) -> Option | None:
    if not args.cible or not _strikes(args, card):
        return None
    for target in _targets(scene):
        if target.value == args.cible:
            return target
    raise Refusal("Cette cible n’est plus là, ou n’est plus debout.")


def _stakes(scene: TeocaliScene, args: Attempt, card: _Card) -> list[Part]:
    sheet, rulings = scene.sheet, scene.rulings
    parts: list[Part] = [Hidden("grace"), Hidden("menace")]
    if card.grace:
        usual = f"Un test {of(ASPECT_NAMES[rulings.aspect_grace])} + Invoquer"
        parts.append(Fixed("Invocation", usual, origin=rulings.origin("aspect_grace")))
        price, origin = signed(-derived.cost(card.grace, rulings)), rulings.origin("cout_grace")
        parts.append(Fixed("Oa", f"Il en reste {sheet.oa_left}", price, origin))
        harm = count(card.grace.puissance, "dégât")
        parts.append(Toggle("blesser", "Pour blesser", f"Une réussite inflige {harm}"))
    elif weapons := HELD_ARMES.all(sheet, scene.book):
        options = [Option(one.id, f"{one.name}, létalité {one.letalite}") for one in weapons]
        parts.append(Choice("arme", "Arme", "", [Option(_BARE, "Aucune"), *options], "menu"))
    parts.append(_target_picker(scene, args, card))
    if args.cible and _strikes(args, card) and not card.grace and args.arme == _BARE:
        parts.append(Notice("Sans arme, Tablée ne compte aucun dégât : le MJ en décide."))
    if args.menace:
        parts.append(Notice(f"En cas d’échec : {count(args.menace, 'dégât')}.", "warn"))
    if card.aspect in sheet.crises:
        parts.append(Notice(f"L’Aspect {ASPECT_NAMES[card.aspect]} est en crise.", "bad"))
    return parts


def _test_form(scene: TeocaliScene, args: Attempt) -> Form:
    card, rulings = _card(scene, args), scene.rulings
    dice, hits = card.pool.total, HITS[rulings.faces]
    parts = [
        *_pickers(scene, card),
        Number("difficulte", "Difficulté", "Succès à obtenir", 1, 20),
        *fixed_parts(card.automatic),
        *optional_parts(card.effects),
        Number("circonstances", "Circonstances", "Dés en plus ou en moins", -10, 10),
        *_stakes(scene, args, card),
    ]
    if scene.sheet.current(card.aspect):
        chance = percent(float(odds(dice, args.difficulte - 1, rulings.faces).success))
        text = f"En sacrifiant 1 {ASPECT_NAMES[card.aspect]} après le jet : {chance}."
        parts.append(Notice(text, origin=rulings.origin("sacrifice")))
    throw = Throw(
        f"{dice}d6",
        odds(dice, args.difficulte, rulings.faces),
        f"Il faut {args.difficulte} succès ; chaque {listing(map(str, hits), 'ou')} en est un.",
        [(face, face in hits) for face in range(1, 7)],
        f"{count(dice, 'dé')}, dans n’importe quel ordre.",
    )
    start = {"aspect": card.aspect, "acquis": card.skill.id}
    return Form(card.title, parts, "Lancer", throw, start=start)


def _still_opposed(scene: TeocaliScene, args: Attempt) -> bool:
    return not args.pnj or not is_out(scene.get(Npc, args.pnj))


@actions.add("test", form=_test_form, topic="jet", applies=_still_opposed)
def attempt(scene: TeocaliScene, args: Attempt) -> str:
    card, sheet, dealt = _card(scene, args), scene.sheet, 0
    lines, target = slip_lines(card.pool), _target(scene, args, card)
    title = f"{card.title} contre {target.label}" if target else card.title
    if card.grace:
        if (price := derived.cost(card.grace, scene.rulings)) > sheet.oa_left:
            raise Refusal(f"{card.grace.name} demande {price} Oa, et il en reste {sheet.oa_left}.")
        scene.update(oa_depense=sheet.oa_depense + price)
        lines += (marked(f"Coût : {price} Oa", scene.rulings.origin("cout_grace")),)
        dealt = card.grace.puissance if args.blesser else 0
    elif args.arme != _BARE:
        dealt = HELD_ARMES.get(sheet, scene.book, args.arme).letalite
    faces = [scene.dice.roll(6) for _ in range(card.pool.total)]
    hits = HITS[scene.rulings.faces]
    outcome = Outcome(
        title=title,
        aspect=card.aspect,
        dice=tuple(Die(sides=6, face=n, mark="hit" if n in hits else "miss") for n in faces),
        difficulty=args.difficulte,
        lines=lines,
        dealt=dealt,
        threat=args.menace,
        opposed=scene.answered is not None and scene.answered.code != ASKED,
        target=target.value if target else "",
    )
    _follow_up(scene, scene.show(outcome.slip(), outcome.dump()), outcome)
    verb = "invoque" if card.grace else "teste"
    return f"{scene.name} {verb} {title} : {'échec' if outcome.missing else 'réussite'}"


def _payable(scene: TeocaliScene, outcome: Outcome) -> dict[str, int]:
    """How many points each Aspect may give for this roll."""
    rulings = scene.rulings
    aspects = dict.fromkeys(
        [outcome.aspect, *(ASPECT_NAMES if rulings.sacrifice == "libre" else ())]
    )
    limits = {
        id: outcome.missing if rulings.sacrifice_sous_zero else scene.sheet.current(id)
        for id in aspects
    }
    return {id: min(limit, outcome.missing) for id, limit in limits.items() if limit}


def _deal(scene: TeocaliScene, roll: str, outcome: Outcome) -> None:
    """The blow waits on its target's sheet, or else on the GM's screen."""
    damage, blow = count(outcome.dealt, "dégât"), {"points": outcome.dealt}
    heading = f"{scene.name} inflige {damage}"
    # Bought by a sacrifice, it may find its target gone. The GM then chooses another.
    aimed = outcome.target in [one.value for one in _targets(scene)]
    npc = scene.find(Npc, outcome.target) if aimed else None
    if npc:
        relay(scene, heading, "pnj_degats", blow, lambda other: other == npc, roll=roll)
    elif aimed:
        if is_hidden(scene.sheet):
            heading = f"Un adversaire inflige {damage}"
        offer = Offer(label=f"Subir {damage}", action="degats", args=blow)
        scene.of(outcome.target).propose(heading, [offer], roll=roll, fleeting=False, question=True)
    elif not scene.sheet.npc:
        relay(scene, heading, "pnj_degats", blow, standing, roll=roll)


def _follow_up(scene: TeocaliScene, roll: str, outcome: Outcome) -> None:
    missing = outcome.missing
    if not missing:
        if outcome.dealt:
            _deal(scene, roll, outcome)
        return
    payable = _payable(scene, outcome)
    offers = [
        Offer(
            label=f"Sacrifier {missing} {ASPECT_NAMES[id]}",
            action="sacrifier",
            args={"jet": roll, "aspect": id, "points": missing},
            hint="Le test réussit"
            + (", mais c’est la crise" if missing > scene.sheet.current(id) else ""),
        )
        for id, points in payable.items()
        if points == missing
    ]
    if payable and missing > 1:
        label, hint = "Sacrifier moins", "Pour réduire la marge"
        offers.append(
            Offer(label=label, action="sacrifier", args={"jet": roll}, ask=True, hint=hint)
        )
    damage = outcome.threat or missing
    owed = outcome.opposed or outcome.threat > 0
    offers.append(
        Offer(
            label=f"Subir {count(damage, 'dégât')}",
            action="degats",
            args={"points": damage},
            hint="Le coup porte" if owed else "La marge d’échec, si le MJ le demande",
        )
    )
    scene.propose(f"Il manque {missing} succès", offers, roll=roll, fleeting=not owed)


class Sacrifice(Args):
    jet: Id = ""
    aspect: Id = ""
    points: Annotated[Int, Field(title="Points sacrifiés", ge=1, le=20)] = 1


def _offering(scene: TeocaliScene, args: Sacrifice) -> tuple[Outcome, dict[str, int], str]:
    outcome = Outcome.parse(scene.get(Roll, args.jet).data)
    payable = _payable(scene, outcome)
    aspect = scene.book.get(ASPECTS, args.aspect or next(iter(payable), outcome.aspect))
    if aspect.id not in payable:
        raise Refusal(f"Aucun point {of(aspect.name)} ne peut être sacrifié pour ce jet.")
    return outcome, payable, aspect.id


def _sacrifice_form(scene: TeocaliScene, args: Sacrifice) -> Form:
    _, payable, aspect = _offering(scene, args)
    origin = scene.rulings.origin("sacrifice")
    options = [Option(id, ASPECT_NAMES[id], origin=origin) for id in payable]
    parts: list[Part] = [
        Hidden("jet"),
        Choice("aspect", "Aspect", options=options, style="list")
        if len(options) > 1
        else Fixed(options[0].label, "L’Aspect qui paie", origin=origin),
        Number("points", "Points sacrifiés", "Un succès par point", 1, payable[aspect]),
    ]
    return Form("Sacrifice", parts, "Sacrifier")


def _can_pay(scene: TeocaliScene, args: Sacrifice) -> bool:
    if scene.rulings.sacrifice_sous_zero:
        return True
    if args.aspect:
        return scene.sheet.current(args.aspect) >= args.points
    return bool(_payable(scene, Outcome.parse(scene.get(Roll, args.jet).data)))


@actions.add("sacrifier", form=_sacrifice_form, who="offer", topic="jet", applies=_can_pay)
def sacrifice(scene: TeocaliScene, args: Sacrifice) -> str:
    outcome, payable, aspect = _offering(scene, args)
    if not args.aspect and len(payable) > 1:
        raise Refusal("Choisissez l’Aspect à sacrifier.")
    name = ASPECT_NAMES[aspect]
    if args.points > payable[aspect]:
        raise Refusal(f"Ce jet permet de sacrifier {payable[aspect]} {name} au plus.")
    move(scene, aspect, -args.points)
    outcome = outcome.but(bought=outcome.bought + args.points)
    scene.put(args.jet, scene.get(Roll, args.jet).but(slip=outcome.slip(), data=outcome.dump()))
    scene.announce()
    _follow_up(scene, args.jet, outcome)
    result = "l’échec est moins lourd" if outcome.missing else "le test réussit"
    return f"{scene.name} sacrifie {args.points} {name} : {result}"
