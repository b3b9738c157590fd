"""Gathering a character's dice. One function serves the roll card and the roll itself."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from rules.actions import Args
from rules.dots.entries import ATTRIBUTS, COMPETENCES, Trait
from rules.forms import Checks, Choice, Fixed, Form, Notice, Number, Option, Part, Toggle
from rules.modifiers import Effect, aimed_at, conditional, divided, with_ticked
from rules.state import Int, Json, Label, Short
from rules.tenebres import derived, dice, volonte
from rules.tenebres.dice import Outcome
from rules.tenebres.state import TenebresBook, TenebresScene
from rules.text import of, percent, signed, slug
from rules.values import Term, Value

ALONE = "aucun"
"""As the second trait: the attribute is rolled on its own."""
_PERCEPTION = frozenset({"astuce", "calme"})

Circumstances = Annotated[Int, Field(title="Circonstances", ge=-20, le=20)]


class PoolArgs(Args):
    bonus: Annotated[tuple[Label, ...], Short] = ()
    circonstances: Circumstances = 0
    volonte: bool = False


@dataclass(frozen=True)
class Pool:
    value: Value
    """Labelled with its traits: « Astuce + Calme »."""
    parts: Sequence[Part] = ()
    again: int = 10
    volonte: bool = False

    def card(self, title: str, before: Sequence[Part] = (), after: Sequence[Part] = ()) -> Form:
        throw = dice.throw(self.value.total, self.again)
        return Form(title, [*before, *self.parts, *after], "Lancer", throw)

    def roll(self, scene: TenebresScene) -> Outcome:
        if self.volonte:
            volonte.spend(scene)
        return dice.roll(scene.dice, self.value.total, self.again)

    def show(
        self,
        scene: TenebresScene,
        title: str,
        outcome: Outcome,
        text: str = "",
        data: Json | None = None,
    ) -> str:
        return scene.show(dice.slip(title, self.value, outcome, text), data)


def fixed(term: Term, hint: str = "") -> Fixed:
    return Fixed(term.label, hint, signed(term.amount), term.origin)


def plain(label: str, terms: Sequence[Term], again: int = 10) -> Pool:
    """A pool that neither wounds nor Volonté change."""
    return Pool(Value.of(label, terms), [fixed(term) for term in terms], again)


def second_trait(book: TenebresBook, id: str) -> Trait | None:
    if id in ("", ALONE):
        return None
    for trait in book.catalogue.all(ATTRIBUTS, hidden=True):
        if slug(id) in (trait.id, *map(slug, trait.aliases)):
            return trait
    return book.get(COMPETENCES, id)


def pickers(scene: TenebresScene) -> list[Part]:
    now, sheet = derived.attributes(scene.sheet, scene.book), scene.sheet
    firsts = [
        Option(t.id, t.name, figure=str(now[t.id].amount), group="Attributs")
        for t in scene.book.all(ATTRIBUTS)
    ]
    skills = [
        Option(t.id, t.name, figure=str(sheet.competence(t.id)), group="Compétences")
        for t in scene.book.all(COMPETENCES)
    ]
    seconds = [*skills, *firsts, Option(ALONE, "Rien", figure="0", group="Attribut seul")]
    return [
        Choice("attribut", "Attribut", options=firsts, style="trait"),
        Choice("second", "Second trait", options=seconds, style="trait"),
    ]


def gather(
    scene: TenebresScene,
    args: PoolArgs,
    attribut: str,
    second: str,
    *,
    extra: Sequence[Term] = (),
    aims: Sequence[str] = (),
    again: int = 10,
    serene: bool = False,
    picked: bool = False,
    veiled: bool = False,
    eased: Mapping[str, int] | None = None,
) -> Pool:
    """`before_volonte`, and the offer to spend a point.

    A `veiled` roll will lose dice that its card may not show, so it quotes no odds.
    """
    pool = before_volonte(
        scene, args, attribut, second, extra, aims, serene=serene, picked=picked, eased=eased
    )
    value = pool.value
    offer = _volonte_part(scene, args, None if veiled else value.total, again)
    if args.volonte:
        value = value.plus(Term("Volonté", scene.rulings.bonus_volonte))
    return Pool(value, [*pool.parts, offer], again, args.volonte)


def before_volonte(
    scene: TenebresScene,
    args: PoolArgs,
    attribut: str,
    second: str,
    extra: Sequence[Term] = (),
    aims: Sequence[str] = (),
    *,
    serene: bool = False,
    picked: bool = False,
    eased: Mapping[str, int] | None = None,
) -> Pool:
    """`extra` terms are the caller's to show. With `picked`, so are the two traits.

    A `serene` roll suffers neither from wounds nor from bad circumstances. `eased` holds the
    penalties in `extra` that a conditional modifier may lessen, by target.
    """
    sheet, book = scene.sheet, scene.book
    figures, first = derived.Figures(sheet, book), book.get(ATTRIBUTS, attribut)
    other = second_trait(book, second)
    skill = other if other and not book.catalogue.find(ATTRIBUTS, other.id) else None
    traits = [figures.attribute(first.id)]
    if skill:
        traits.append(Term(skill.name, sheet.competence(skill.id)))
    elif other:
        traits.append(figures.attribute(other.id))
    base = Value.of(" + ".join(term.label for term in traits), traits)
    parts: list[Part] = [] if picked else [Fixed(base.label, base.formula, signed(base.total))]

    active = figures.effects
    aimed = {"jets", f"jets_{(skill or first).group}", *aims, *([skill.id] if skill else [])}
    if other and {first.id, other.id} == _PERCEPTION:
        aimed.add("perception")
    automatic = [e.term for e in aimed_at(active, aimed) if e.amount and not e.modifier.when]
    if skill and not sheet.competence(skill.id):
        automatic.append(_untrained(book, skill))
    penalty = 0 if serene else figures.wound_penalty()
    if penalty:
        automatic.append(Term("Blessures", penalty))
    parts += [fixed(term) for term in automatic]

    optional = _optional(scene, skill) | _easing(active, {"blessures": penalty, **(eased or {})})
    situations = conditional(active, aimed | {first.id, other.id if other else ""})
    options = [
        Option(key, term.label, hint, signed(term.amount), origin=term.origin)
        for key, (term, hint) in optional.items()
    ]
    options += [
        Option(one.key, one.source, _condition(one), one.figure, origin=one.origin)
        for one in situations
    ]
    if options:
        parts.append(Checks("bonus", "Selon la situation", options=options))
    terms = [*traits, *extra, *automatic]
    terms += [term for key, (term, _) in optional.items() if key in args.bonus]
    parts.append(
        Number("circonstances", "Circonstances", "Bonus ou malus donné par le MJ", -20, 20)
    )
    if luck := max(0, args.circonstances) if serene else args.circonstances:
        terms.append(Term("Circonstances", luck))

    ticked = [one for one in situations if one.key in args.bonus]
    whole = with_ticked(Value.of(base.label, terms), ticked)
    value = divided(whole, active, aimed)
    parts += [fixed(term) for term in value.terms[len(whole.terms) :]]
    return Pool(value, parts)


def _untrained(book: TenebresBook, skill: Trait) -> Term:
    ruling = "inexperience_mentale" if skill.group == "mental" else "inexperience"
    amount = -getattr(book.rulings, ruling)
    return Term(f"Aucun point en {skill.name}", amount, book.rulings.origin(ruling))


def _optional(scene: TenebresScene, skill: Trait | None) -> dict[str, tuple[Term, str]]:
    """The specialities and the gear that the player may tick, by key."""
    sheet, found = scene.sheet, {}
    for one in sheet.specialites:
        if skill and one.competence == skill.id:
            key = f"specialite_{skill.id}_{slug(one.label)}"[:120]
            found[key] = Term(one.label, 1), f"Spécialité {of(skill.name)}"
    for item in sheet.equipement:
        if skill and item.competence == skill.id and item.bonus:
            found[item.ref] = Term(item.nom, item.bonus), "Équipement"
    return found


def _condition(effect: Effect) -> str:
    return effect.modifier.when[0].upper() + effect.modifier.when[1:]


def _easing(active: Sequence[Effect], penalties: Mapping[str, int]) -> dict[str, tuple[Term, str]]:
    """Conditional modifiers on a penalty in force. Together they never turn it into a bonus."""
    found = {}
    for target, penalty in penalties.items():
        left = -penalty
        for effect in conditional(active, {target}) if penalty else ():
            amount = min(effect.amount, left)
            left -= max(0, amount)
            if amount:
                found[effect.key] = Term(effect.source, amount, effect.origin), _condition(effect)
    return found


def _volonte_part(scene: TenebresScene, args: PoolArgs, size: int | None, again: int) -> Part:
    gain, reason = scene.rulings.bonus_volonte, volonte.obstacle(scene)
    if reason and not args.volonte:
        return Notice(reason)
    if size is None:
        return Toggle("volonte", "Dépenser 1 Volonté", reason, signed(gain))
    chance = percent(float(dice.odds(size + gain, again).success))
    hint = reason or f"Vos chances {'passent' if args.volonte else 'passeraient'} à {chance}"
    return Toggle("volonte", "Dépenser 1 Volonté", hint, signed(gain))
