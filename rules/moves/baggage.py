"""What a character brings to a table that the table's GM never granted."""

from typing import Any, Literal

from rules.book import Book
from rules.catalogue import Entry
from rules.dots.state import DotSheet
from rules.game import AnyGame
from rules.grants import GrantedSheet
from rules.records import Sheet
from rules.state import Json, State
from rules.text import count, figure


class Item(State):
    """One thing that a sheet holds. Two sheets are compared by `amount`, never by `text`."""

    kind: Literal["advancement", "override", "exception", "house", "trait"]
    amount: int = 1
    text: str


Baggage = dict[str, Item]


def baggage(game: AnyGame, sheet: Sheet) -> Baggage:
    """Under the sheet's own rulings, so that a change at the table is not taken for the sheet's."""
    book = game.book(sheet.rulings, sheet.house)
    found = _advancement(sheet)
    for id, value in game.adjustable(sheet, book).items():
        if id in sheet.overrides:
            total = sheet.overrides[id]
            text = f"Valeur ajustée à la main : {value.label} {figure(total)}"
            found[f"override:{id}"] = Item(kind="override", amount=total, text=text)
    for waiver in sheet.exceptions:
        text = f"Exception : {waiver.message.rstrip('.')}"
        found[f"exception:{waiver.key}"] = Item(kind="exception", text=text)
    for copy in filter(book.catalogue.reads, sheet.house):
        if copy.only_hides and _is_the_books(game, book.catalogue.parse(copy), copy.kind):
            continue
        text = f"Contenu maison : {book.catalogue.parse(copy).name}"
        found[_house_key(copy.key)] = Item(kind="house", text=text)
    for id, fact in game.facts(sheet, book).items():
        if fact.value and fact.group:
            text = fact.label
            if not fact.flag:
                text = f"{fact.label} {figure(fact.value)}"
            found[f"trait:{id}"] = Item(kind="trait", amount=fact.value, text=text)
    return found


def _is_the_books(game: AnyGame, entry: Entry, kind: str) -> bool:
    """A copy may differ from the book's entry only in that its former table hid it."""
    return entry.but(hidden=False) == game.catalogue.find(game.catalogue.kind(kind), entry.id)


def _house_key(key: tuple[str, str]) -> str:
    return f"house:{key[0]}:{key[1]}"


def _advancement(sheet: Sheet) -> Baggage:
    found: Baggage = {}
    # Where a game has XP, `xp` is a balance on a dot sheet and a running total on the others.
    xp: int = getattr(sheet, "xp", 0)
    if xp:
        found["xp"] = Item(kind="advancement", amount=xp, text=f"{figure(xp)} XP")
    if isinstance(sheet, DotSheet):
        spent = -sum(line.xp for line in sheet.historique if line.achat or line.rembourse)
        if spent:
            text = count(spent, "XP déjà dépensé", "XP déjà dépensés")
            found["spent"] = Item(kind="advancement", amount=spent, text=text)
    if isinstance(sheet, GrantedSheet):
        for grant in sheet.historique:
            text = f"Progression : {grant.changement}"
            found[f"grant:{grant.ref}"] = Item(kind="advancement", text=text)
    return found


def on_arrival(held: Baggage, table: Book[Any]) -> list[str]:
    """What to show the GM of a newcomer. Its traits, and the table's own content, are no news."""
    shared = {_house_key(key) for key in table.catalogue.house}
    return [item.text for key, item in held.items() if item.kind != "trait" and key not in shared]


def other_version(own: AnyGame, table: AnyGame) -> list[str]:
    """What to show the GM of a sheet that was filled in under other blocks than the table's."""
    if own.definition is None or own.definition == table.definition:
        return []
    origin = "d’autres ajouts au jeu" if own.definition.extends else "une autre version du jeu"
    return [f"Une fiche remplie avec {origin} : ce que la table n’a pas est gardé de côté"]


def on_return(held: Baggage, left_with: Baggage) -> list[str]:
    """What to show the GM of a character that comes back: whatever differs from when it left."""
    lines = []
    for key, item in held.items():
        if key not in left_with:
            lines.append(item.text)
        elif item.amount != left_with[key].amount:
            lines.append(f"{item.text} ({figure(left_with[key].amount)} à son départ)")
    lines += [f"N’a plus : {item.text}" for key, item in left_with.items() if key not in held]
    return lines


def dump(held: Baggage) -> Json:
    return {key: item.dump() for key, item in held.items()}


def load(stored: Json) -> Baggage:
    return {key: Item.model_validate(item) for key, item in stored.items()}
