"""Moralité, from the sin to the dérangement."""

from typing import Annotated

from pydantic import Field

from rules.actions import Actions, Args, Shift
from rules.bonuses import marked, optional_parts
from rules.dots.favourites import Which
from rules.dots.market import Quote, expect, next_level
from rules.dots.state import Purchase, listed, replaced, without
from rules.dots.trackers import moved
from rules.errors import Refusal
from rules.forms import Choice, Form, Hidden, Notice, Number, Option, Part, Text
from rules.modifiers import conditional, divided, terms_for, with_ticked
from rules.rolls import Offer
from rules.state import Count, Id, Label, Line, Short
from rules.tenebres import derived, pools, volonte
from rules.tenebres.entries import DERANGEMENTS, PECHES, Derangement, Peche
from rules.tenebres.pools import Circumstances, Pool, PoolArgs
from rules.tenebres.state import (
    HIGHEST_MORALITE,
    TenebresBook,
    TenebresScene,
    TenebresSheet,
    Trouble,
)
from rules.text import of
from rules.values import Term, Value

actions = Actions()


def sin_dice(niveau: int) -> int:
    return 5 if niveau >= 9 else 4 if niveau >= 7 else 3 if niveau >= 4 else 2


def sins(sheet: TenebresSheet, book: TenebresBook) -> list[Peche]:
    """Those that still trouble the character, the mildest first."""
    found = [sin for sin in book.all(PECHES) if sin.niveau <= sheet.moralite]
    return sorted(found, key=lambda sin: -sin.niveau)


def trouble_name(trouble: Trouble, book: TenebresBook) -> str:
    name = book.get(DERANGEMENTS, trouble.id).name
    return f"{name} ({trouble.label})" if trouble.label else name


class Sin(Args):
    peche: Id = ""
    options: Annotated[tuple[Line, ...], Short] = ()
    circonstances: Circumstances = 0


def _degeneration(scene: TenebresScene, args: Sin) -> tuple[Peche, Pool]:
    sheet, book = scene.sheet, scene.book
    if not (felt := sins(sheet, book)):
        raise Refusal("Plus aucun péché ne pèse sur cette conscience.")
    sin = book.get(PECHES, args.peche) if args.peche else felt[0]
    if sin.niveau > sheet.moralite:
        raise Refusal(f"{sin.name} ne demande plus de jet à Moralité {sheet.moralite}.")
    terms = [Term(f"Péché de niveau {sin.niveau}", sin_dice(sin.niveau), "published")]
    active = derived.effects(sheet, book)
    terms += terms_for(active, "degenerescence")
    terms += [Term("Méditation", 1)] if sheet.medite else []
    parts: list[Part] = [pools.fixed(term) for term in terms]
    situations = conditional(active, {"degenerescence"})
    parts += optional_parts(situations)
    parts.append(
        Number("circonstances", "Circonstances", "Bonus ou malus donné par le MJ", -20, 20)
    )
    terms += [Term("Circonstances", args.circonstances)] if args.circonstances else []
    ticked = [one for one in situations if one.key in args.options]
    value = with_ticked(Value.of("Dégénérescence", terms), ticked)
    return sin, Pool(divided(value, active, {"degenerescence"}), parts)


def _sin_form(scene: TenebresScene, args: Sin) -> Form:
    sin, pool = _degeneration(scene, args)
    options = [
        Option(one.id, f"{one.niveau} · {one.name}", origin=one.origin)
        for one in sins(scene.sheet, scene.book)
    ]
    stakes = Notice(f"{sin.text} Un échec coûte 1 Moralité.".strip())
    return pool.card(
        "Jet de dégénérescence", [Choice("peche", "Péché", options=options, style="menu"), stakes]
    )


@actions.add("pecher", form=_sin_form, topic="jet")
def degenerate(scene: TenebresScene, args: Sin) -> str:
    sin, pool = _degeneration(scene, args)
    outcome = pool.roll(scene)
    scene.update(medite=False)
    verdict = "éprouve des remords" if outcome.successes else "perd 1 Moralité"
    if outcome.exceptional and volonte.regain(scene, 1):
        verdict += " et y puise 1 Volonté"
    roll = pool.show(scene, f"Dégénérescence : {sin.name}", outcome, f"{scene.name} {verdict}.")
    if not outcome.successes:
        scene.update(moralite=scene.sheet.moralite - 1)
        fall = {"moralite": scene.sheet.moralite}
        offer = Offer(label="Lancer sa Moralité", action="vaciller", args=fall, ask=True)
        text = "Un succès évite un dérangement."
        scene.propose("La raison vacille", [offer], text=text, roll=roll, fleeting=False)
    return f"{sin.name} : {scene.name} {verdict}"


class Fall(Args):
    moralite: Annotated[Count, Field(le=HIGHEST_MORALITE)] = 0


def _sanity(args: Fall) -> Pool:
    return pools.plain("Moralité", [Term("Moralité", args.moralite)])


def _waver_form(scene: TenebresScene, args: Fall) -> Form:
    return _sanity(args).card("Garder la raison", [Notice("Un échec apporte un dérangement.")])


@actions.add("vaciller", form=_waver_form, who="offer", topic="jet")
def waver(scene: TenebresScene, args: Fall) -> str:
    pool = _sanity(args)
    outcome = pool.roll(scene)
    verdict = "garde la raison" if outcome.successes else "y laisse une part de sa raison"
    roll = pool.show(scene, "Garder la raison", outcome, f"{scene.name} {verdict}.")
    if not outcome.successes:
        offer = Offer(label="Choisir", action="derangement", args=args.dump(), ask=True)
        text = "Choisissez-le avec le MJ : une forme légère, ou la forme grave d’un trouble ancien."
        heading = "Un dérangement s’installe"
        scene.propose(heading, [offer], text=text, roll=roll, fleeting=False, code="derangement")
    return f"{scene.name} {verdict}"


class Afflict(Args):
    id: Id = ""
    label: Annotated[Label, Field(title="Précision")] = ""
    moralite: Annotated[Count, Field(le=HIGHEST_MORALITE)] | None = None


def _candidates(scene: TenebresScene) -> list[Derangement]:
    """The severe forms of what the character has, then the mild ones, then the others."""
    held = {one.id for one in scene.sheet.derangements}
    entries = scene.book.all(DERANGEMENTS)
    return sorted(entries, key=lambda one: (one.aggrave not in held, bool(one.aggrave)))


def _chosen(scene: TenebresScene, args: Afflict) -> Derangement:
    if args.id:
        return scene.book.offered(DERANGEMENTS, args.id)
    # Release 1's prompt, which has no code, could be answered with no field at all.
    old = scene.answered is not None and not scene.answered.code
    if old and "id" not in args.model_fields_set and _candidates(scene):
        return _candidates(scene)[0]
    raise Refusal("Choisissez un dérangement.")


def _afflict_form(scene: TenebresScene, args: Afflict) -> Form:
    options = [
        Option(one.id, f"{one.name} ({'grave' if one.aggrave else 'léger'})", origin=one.origin)
        for one in _candidates(scene)
    ]
    if not options:
        raise Refusal("La table masque tous les dérangements.")
    hint = _chosen(scene, args).text if args.id else ""
    parts = [
        Hidden("moralite"),
        Choice("id", "Dérangement", hint, [*options, Option("", "À choisir")], "menu"),
        Text("label", "Précision", "Ce qui le déclenche, par exemple."),
    ]
    return Form("Nouveau dérangement", parts, "Inscrire", preview=False)


@actions.add("derangement", form=_afflict_form, topic="fiche")
def afflict(scene: TenebresScene, args: Afflict) -> str:
    new = Trouble(id=_chosen(scene, args).id, label=args.label, moralite=args.moralite)
    name = trouble_name(new, scene.book)
    if any(trouble_name(one, scene.book) == name for one in scene.sheet.derangements):
        raise Refusal(f"{name} est déjà sur la fiche.")
    scene.update(derangements=(*scene.sheet.derangements, new))
    scene.note(name)
    return f"{scene.name} souffre d’un nouveau dérangement"


def _curable(scene: TenebresScene, args: Which) -> bool:
    fall = listed(scene.sheet.derangements, args.ref).moralite
    return fall is None or fall < scene.sheet.moralite


@actions.add("retirer_derangement", topic="fiche", applies=_curable)
def cure(scene: TenebresScene, args: Which) -> str:
    scene.note(trouble_name(listed(scene.sheet.derangements, args.ref), scene.book))
    scene.update(derangements=without(scene.sheet.derangements, args.ref))
    return f"{scene.name} se libère d’un dérangement"


class Resist(PoolArgs):
    ref: Id = ""


def _resistance(scene: TenebresScene, args: Resist) -> tuple[Trouble, Pool, list[Part]]:
    trouble = listed(scene.sheet.derangements, args.ref)
    entry = scene.book.get(DERANGEMENTS, trouble.id)
    extra = [Term(entry.name, entry.resistance, entry.origin)] if entry.resistance else []
    parts: list[Part] = [Hidden("ref"), Notice(entry.text, origin=entry.origin)]
    origin = scene.rulings.origin("duree_crise")
    parts.append(Notice("Un échec ouvre une crise, pour la scène.", origin=origin))
    parts += map(pools.fixed, extra)
    return trouble, pools.gather(scene, args, "resolution", "calme", extra=extra), parts


def _resist_form(scene: TenebresScene, args: Resist) -> Form:
    trouble, pool, parts = _resistance(scene, args)
    return pool.card(f"Résister : {trouble_name(trouble, scene.book)}", parts)


@actions.add("se_maitriser", form=_resist_form, topic="jet")
def resist(scene: TenebresScene, args: Resist) -> str:
    trouble, pool, _ = _resistance(scene, args)
    outcome = pool.roll(scene)
    verdict = "se maîtrise" if outcome.successes else "perd pied jusqu’à la fin de la scène"
    pool.show(scene, pool.value.label, outcome, f"{scene.name} {verdict}.")
    if not outcome.successes:
        crisis(scene, Crisis(ref=trouble.ref))
    return f"{scene.name} {verdict}"


class Crisis(Which):
    active: bool = True


@actions.add("crise")
def crisis(scene: TenebresScene, args: Crisis) -> str:
    trouble = listed(scene.sheet.derangements, args.ref)
    scene.update(derangements=replaced(scene.sheet.derangements, trouble.but(crise=args.active)))
    scene.note(trouble_name(trouble, scene.book))
    return f"La crise {of(scene.name)} {'commence' if args.active else 'prend fin'}"


def _move(scene: TenebresScene, niveau: int) -> None:
    """Climbing back above the fall that brought a dérangement offers to cure it."""
    before = scene.sheet.moralite
    scene.update(moralite=niveau)
    if not scene.rulings.moralite_guerit:
        return
    origin = scene.rulings.origin("moralite_guerit")
    for trouble in scene.sheet.derangements:
        if trouble.moralite is not None and before <= trouble.moralite < niveau:
            offer = Offer(label="Guérir", action="retirer_derangement", args={"ref": trouble.ref})
            heading = f"{trouble_name(trouble, scene.book)} peut guérir"
            text = marked("Regagner la Moralité perdue avec lui en délivre.", origin)
            scene.propose(heading, [offer], text=text, fleeting=False)


@actions.add("moralite", topic="compteur")
def shift(scene: TenebresScene, args: Shift) -> str:
    if args.de > 0 and not scene.arbiter:
        raise Refusal("La Moralité se regagne avec des XP, ou de la main du MJ.")
    if not 0 <= scene.sheet.moralite + args.de <= HIGHEST_MORALITE:
        raise Refusal(f"La Moralité va de 0 à {HIGHEST_MORALITE}.")
    _move(scene, scene.sheet.moralite + args.de)
    return moved(scene, args.de, "Moralité")


def offer(sheet: TenebresSheet, book: TenebresBook) -> Quote:
    factor = book.rulings.xp_moralite
    return next_level("moralite", "Moralité", "Moralité", sheet.moralite, HIGHEST_MORALITE, factor)


def set_level(scene: TenebresScene, step: Purchase) -> None:
    expect(scene.sheet.moralite, step, "Moralité")
    _move(scene, step.a)
