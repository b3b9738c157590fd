"""What XP can buy, and at what price."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from rules.bonuses import marked
from rules.book import Book
from rules.dots.entries import ATOUTS, ATTRIBUTS, COMPETENCES
from rules.dots.picks import label_question, pick_name, with_pick
from rules.dots.state import DotRulings, DotSheet, Purchase, Speciality
from rules.errors import Refusal
from rules.state import Origin
from rules.text import fold

if TYPE_CHECKING:
    from rules.dots.base import AnyDotGame, DotScene


@dataclass(frozen=True)
class Quote:
    step: Purchase
    name: str
    group: str
    price: int
    formula: str
    obstacle: str = ""
    """Why it is out of reach; empty if it can be bought now."""
    maxed: bool = False
    asks: str = ""
    """The question that names a new speciality or pick."""
    optional: bool = False
    """The answer may come later, since it tells no two picks apart."""
    rated: bool = True
    text: str = ""
    origin: Origin = "text"
    effect: str = ""
    """Its modifiers, from `Game.effect_of`."""
    drawback: str = ""
    """What it costs besides XP, which the buyer reads before paying."""
    price_origin: Origin = "text"

    def blocked(self, obstacle: str) -> "Quote":
        return replace(self, obstacle=obstacle)

    def title(self, label: str = "") -> str:
        name = f"{self.name} ({label})" if label and self.asks else self.name
        return f"{name} {self.step.a}" if self.rated else name


def next_level(
    key: str, name: str, group: str, level: int, top: int, factor: int, top_origin: Origin = "text"
) -> Quote:
    """The usual price: the new level times a factor."""
    step = Purchase(cle=key, de=level, a=level + 1)
    quote = Quote(step, name, group, (level + 1) * factor, f"{level + 1} × {factor}")
    if level < top:
        return quote
    obstacle = f"Déjà au maximum ({top})."
    return replace(quote, obstacle=marked(obstacle, top_origin), maxed=True)


def trait_offers(sheet: DotSheet, book: Book[DotRulings]) -> list[Quote]:
    rulings, quotes = book.rulings, []
    origin = rulings.origin("maximum_trait")
    for kind, level, factor in (
        (ATTRIBUTS, sheet.attribut, rulings.xp_attribut),
        (COMPETENCES, sheet.competence, rulings.xp_competence),
    ):
        for trait in book.all(kind):
            key, top = f"{kind.id}.{trait.id}", rulings.maximum_trait
            quotes.append(
                next_level(key, trait.name, kind.label, level(trait.id), top, factor, origin)
            )
    for skill in book.all(COMPETENCES):
        step, name = Purchase(cle=f"specialites.{skill.id}"), f"Spécialité en {skill.name}"
        price = rulings.xp_specialite
        quotes.append(Quote(step, name, "Spécialités", price, "", asks="Spécialité", rated=False))
    return quotes


def atout_offers(game: "AnyDotGame", sheet: DotSheet, book: Book[DotRulings]) -> list[Quote]:
    facts, picks, quotes = game.facts(sheet, book), game.picks(sheet), []
    for atout in book.catalogue.all(ATOUTS, hidden=True):
        held = [(pick.label, pick.niveau) for pick in picks if pick.id == atout.id]
        if not atout.hidden and (atout.repeatable or not held):
            held.append(("", 0))
        for label, level in held:
            target = next((step for step in atout.levels if step > level), level)
            price, formula = game.atout_price(atout, target, book)
            obstacle = ""
            if target == level:
                obstacle = f"Déjà au maximum ({level})."
            elif atout.creation_only:
                obstacle = "À la création seulement."
            elif atout.requires and (missing := atout.requires.missing(facts)):
                obstacle = f"Prérequis manquant : {missing}."
            quotes.append(
                Quote(
                    Purchase(cle=f"atouts.{atout.id}", label=label, de=level, a=target),
                    pick_name(atout, label),
                    "Atouts",
                    price,
                    formula,
                    obstacle,
                    maxed=target == level,
                    asks=label_question(atout, label, level),
                    optional=not atout.repeatable,
                    text=atout.text,
                    origin=atout.origin,
                    effect=game.effect_of(atout, book),
                )
            )
    return quotes


def expect(level: int, step: Purchase, name: str) -> None:
    """Refuse a step that does not start where the trait stands."""
    if level != step.de:
        if step.de == 0:
            raise Refusal(f"{name} est déjà sur la fiche.")
        raise Refusal(f"{name} est à {level}, et non à {step.de} : la fiche a changé depuis.")


def set_level(game: "AnyDotGame", scene: "DotScene", step: Purchase) -> None:
    sheet, book = scene.sheet, scene.book
    field, _, id = step.cle.partition(".")
    if field == "attributs":
        expect(sheet.attribut(id), step, book.get(ATTRIBUTS, id).name)
        scene.update(attributs=sheet.attributs | {id: step.a})
    elif field == "competences":
        expect(sheet.competence(id), step, book.get(COMPETENCES, id).name)
        scene.update(competences=sheet.competences | {id: step.a})
    elif field == "specialites":
        key = (book.get(COMPETENCES, id).id, fold(step.label))
        others = [one for one in sheet.specialites if (one.competence, fold(one.label)) != key]
        expect(int(len(others) < len(sheet.specialites)), step, step.label)
        added = [Speciality(competence=id, label=step.label)] if step.a else []
        scene.update(specialites=(*others, *added))
    elif field == "atouts":
        atout = book.get(ATOUTS, id)
        held = [
            p for p in game.picks(sheet) if p.same(id, step.label if atout.repeatable else p.label)
        ]
        expect(held[0].niveau if held else 0, step, pick_name(atout, step.label))
        scene.update(atouts=with_pick(sheet, atout, step.label, step.a))
    else:
        raise Refusal("Cet achat ne correspond à rien sur la fiche.")
