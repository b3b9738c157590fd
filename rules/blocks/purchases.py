"""Advancement: what a sheet can buy, at what price, and why not."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from rules.actions import Actions, Args
from rules.blocks import writing
from rules.blocks.constraints import lacking, upheld, written
from rules.blocks.effects import Applier
from rules.blocks.fields import Filled
from rules.blocks.figures import whole
from rules.blocks.places import place_of
from rules.blocks.reader import Reader, definition_of
from rules.blocks.rows import Row
from rules.blocks.state import Bought
from rules.definitions.deeds import SPANS
from rules.definitions.definition import find, with_id
from rules.definitions.growth import Budget, Purchase
from rules.definitions.sheet import Field, List, Tracker
from rules.draft import new_id
from rules.errors import Refusal
from rules.formulas import explaining
from rules.formulas.errors import FormulaError
from rules.formulas.values import Known, Layers, Names, Scope, number, shown
from rules.scene import Scene
from rules.state import Id, Int
from rules.text import figure, shorten

actions = Actions()
AnyScene = Scene[Any, Any]
NEW_ROW = "nouvelle"
"""Stands for a row that the player writes, where a catalogue entry's id would be."""


@dataclass(frozen=True)
class Quote:
    purchase: Purchase
    id: str
    """A field's id, a row's ref, an entry's id or `NEW_ROW`."""
    label: str
    group: str
    price: int = 0
    now: str = ""
    then: str = ""
    """What it is before and after; nothing for a row or a tick."""
    points: int | None = None
    """Its points afterwards, which a button sends back so that a second tap buys nothing."""
    obstacle: str = ""
    affordable: bool = True
    adds_to: str = ""
    """The id of the list to which it adds a row."""
    text: str = ""


def currency_of(reader: Reader, purchase: Purchase) -> Any:
    blocks = reader.definition.named([purchase.currency])
    if blocks and isinstance(blocks[0], Tracker | Field):
        return reader.thing(blocks[0])
    return None


def quotes(reader: Reader, purchase: Purchase) -> list[Quote]:
    found = []
    for id, member, raised in _goods(reader, purchase):
        group = member.plan if isinstance(member, Row) else member.group
        label = "Une autre" if id == NEW_ROW else member.label
        quote = Quote(purchase, id, label, group.name if group else "")
        try:
            found.append(_priced(reader, quote, member, raised))
        except FormulaError as error:
            found.append(replace(quote, obstacle=error.cause))
    return found


def _goods(reader: Reader, purchase: Purchase) -> Iterator[tuple[str, Filled | Row, Filled | None]]:
    """Each with its id, the member that formulas read, and the field that goes up if any."""
    for block in reader.definition.named(purchase.over):
        if not isinstance(block, List):
            fields = reader.members([block.name])
            yield from ((one.id, one, one) for one in fields if one.steps)
            continue
        listed, column = reader.thing(block), find(block.columns, purchase.column)
        if column is not None:
            yield from ((row.id, row, Filled(reader, column, row)) for row in listed.members())
            continue
        held = {row.stored.entry for row in listed.members() if not block.repeats}
        yield from (
            (one.id, listed.trial(one), None) for one in listed.entries() if one.id not in held
        )
        if block.free:
            yield NEW_ROW, listed.trial(), None


def scope_of(reader: Reader, member: Filled | Row, raised: Filled | None) -> Scope:
    """On a row whose column goes up, `Points` and `Valeur` are the column's, `Nom` the row's."""
    if raised is None or raised is member:
        return Layers(member, reader)
    return Layers(Names([Known("Nom", member.label)]), raised, member, reader)


def _priced(reader: Reader, quote: Quote, member: Filled | Row, raised: Filled | None) -> Quote:
    purchase, scope = quote.purchase, scope_of(reader, member, raised)
    if raised is not None:
        gain = _gain(reader, purchase, raised, scope)
        quote = replace(quote, now=_worded(raised, 0), text=raised.field.help)
        if gain <= 0:
            return replace(
                quote, obstacle="Acquis." if raised.field.kind == "tick" else "Au maximum."
            )
        quote = replace(quote, then=_worded(raised, gain), points=raised.points() + gain)
    elif isinstance(member, Row):
        quote = replace(
            quote, adds_to=member.plan.id, text=member.entry.text if member.entry else ""
        )
    price = max(0, whole(reader, purchase.price, scope))
    currency = currency_of(reader, purchase)
    affordable = currency is None or currency.points() - currency.low() >= price
    obstacle = _obstacle(reader, quote, member, scope)
    return replace(quote, price=price, affordable=affordable, obstacle=obstacle)


def _gain(reader: Reader, purchase: Purchase, field: Filled, scope: Scope) -> int:
    """The last step before a cap may be a short one."""
    gain = min(whole(reader, purchase.step, scope), field.high() - field.points())
    if not purchase.cap:
        return gain
    level = field.points() if field.field.kind == "die" else int(number(field.value()))
    return min(gain, whole(reader, purchase.cap, scope) - level)


def _worded(field: Filled, gain: int) -> str:
    if field.field.kind == "tick":
        return ""
    if field.field.kind == "die" or (field.group and field.group.total):
        return written(field, field.points() + gain)
    return shown(number(field.value()) + gain)


def _obstacle(reader: Reader, quote: Quote, member: Filled | Row, scope: Scope) -> str:
    purchase, evaluator = quote.purchase, reader.evaluator
    recent = (one for one in reader.sheet.block_purchases if one.recent)
    if purchase.once and any(
        (one.purchase, one.member) == (purchase.id, quote.id) for one in recent
    ):
        return f"Déjà acheté. De nouveau après : {SPANS[purchase.once].lower()}."
    if not evaluator.holds(purchase.requires, scope):
        return f"Il faut {explaining.standing(evaluator, purchase.requires, scope)}."
    return lacking(reader, member) if quote.adds_to and isinstance(member, Row) else ""


def quote_for(reader: Reader, purchase_id: str, id: str, list_id: str = "") -> Quote:
    purchase = with_id(reader.definition.purchases, purchase_id)
    for quote in quotes(reader, purchase) if purchase else ():
        if quote.id == id and (not list_id or quote.adds_to == list_id):
            return quote
    raise Refusal("Cet achat n’est pas, ou plus, proposé.")


def pay(scene: AnyScene, quote: Quote, seen_price: int | None, label: str = "") -> str:
    """Take the price and log the purchase. Returns the journal's sentence."""
    reader, purchase = Reader.of(scene), quote.purchase
    if quote.obstacle:
        raise Refusal(f"{quote.label}. {quote.obstacle}")
    if seen_price not in (None, quote.price):
        raise Refusal(f"Le prix est passé à {figure(quote.price)} : rien n’a été acheté.")
    currency = currency_of(reader, purchase)
    place = place_of(currency) if currency else None
    if place is not None and quote.price:
        writing.change(scene, place, "spend", quote.price)
    label = label or quote.label
    text = f"{label} de {quote.now} à {quote.then}" if quote.then else label
    line = Bought(
        ref=new_id("bought")[:10], purchase=purchase.id, member=quote.id, text=shorten(text, 300)
    )
    line = line.but(
        price=quote.price, currency=currency.label if currency else "", recent=bool(purchase.once)
    )
    scene.update(block_purchases=(*scene.sheet.block_purchases, line))
    Applier(scene).apply(purchase.effects)
    return f"{scene.name} progresse : {label}"


class Buy(Args):
    achat: Id
    id: Id
    points: Int | None = None
    prix: Int | None = None


@actions.add("bloc_achat", topic="progression")
def buy(scene: AnyScene, args: Buy) -> str:
    reader = Reader.of(scene)
    quote = quote_for(reader, args.achat, args.id)
    if not quote.obstacle and args.points not in (None, quote.points):
        raise Refusal(f"{quote.label} a changé depuis : rien n’a été acheté.")
    member, raised = next(one[1:] for one in _goods(reader, quote.purchase) if one[0] == quote.id)
    if quote.id == NEW_ROW:
        raise Refusal("Donnez d’abord un nom à cette ligne.")
    with upheld(scene):
        if isinstance(member, Row) and raised is None and not quote.obstacle:
            writing.add_row(scene, member.plan, member.label, member.entry, {})
        elif raised is not None and quote.points is not None:
            writing.store(scene, raised, writing.as_cell(raised, quote.points))
        return pay(scene, quote, args.prix)


def reopen(scene: AnyScene, events: dict[str, int]) -> None:
    """Time has passed, so what could be bought only once can be bought again."""
    ids = {one.id for one in definition_of(scene).purchases if events.get(one.once)}
    lines = scene.sheet.block_purchases
    if any(line.recent and line.purchase in ids for line in lines):
        fresh = [line.but(recent=False) if line.purchase in ids else line for line in lines]
        scene.update(block_purchases=fresh)


def sold(reader: Reader) -> frozenset[str]:
    """What a player changes only by buying, once in play.

    That is the ids of the fields that a budget or a purchase covers, of the lists whose rows are
    sold, and `<list>.<column>` for the columns that are.
    """

    def work() -> frozenset[str]:
        definition, found = reader.definition, set()
        covers: list[Budget | Purchase] = [*definition.budgets, *definition.purchases]
        for block in covers:
            found |= {
                one.id
                for one in reader.members(block.over)
                if isinstance(one, Filled) and one.steps
            }
        for purchase in definition.purchases:
            for plan in definition.named(purchase.over):
                if isinstance(plan, List):
                    column = find(plan.columns, purchase.column)
                    found.add(f"{plan.id}.{column.id}" if column else plan.id)
        return frozenset(found)

    return reader.recall("sold", "", work)
