"""What a sheet can buy, arranged for the page of its advancement."""

from dataclasses import dataclass

from rules.blocks import layout, purchases
from rules.blocks.purchases import NEW_ROW, Quote
from rules.blocks.reader import Reader
from rules.blocks.viewing import Viewer
from rules.blocks.views import Item
from rules.definitions.growth import Purchase
from rules.formulas.errors import FormulaError
from rules.state import Origin
from rules.text import figure

FEW = 12
_UNIT = 4


@dataclass(frozen=True)
class Deal:
    quote: Quote
    price: str
    """« 6 XP », or « coût 6 » in a currency with a long name. Nothing for what is free."""
    missing: str
    """Why it cannot be bought now."""

    @property
    def written(self) -> bool:
        """Whether the player writes the row, in its list's form."""
        return self.quote.id == NEW_ROW


@dataclass(frozen=True)
class Shop:
    purchase: Purchase
    origin: Origin
    deals: list[Deal]

    @property
    def within_reach(self) -> int:
        return sum(not deal.missing for deal in self.deals)

    @property
    def long(self) -> bool:
        return len(self.deals) > FEW

    @property
    def described(self) -> bool:
        """Whether its goods need a line each, rather than a tile."""
        return any(deal.quote.adds_to and deal.quote.text for deal in self.deals)


def currencies(reader: Reader) -> list[Item]:
    definition = reader.definition
    blocks = definition.named(one.currency for one in definition.purchases)
    return layout.items(Viewer(reader), {block.id: block for block in blocks}.values())


def shops(reader: Reader) -> list[Shop]:
    found = []
    for purchase in reader.definition.purchases:
        deals = [_deal(reader, quote) for quote in purchases.quotes(reader, purchase)]
        if deals:
            found.append(Shop(purchase, reader.game.origin_of(purchase), deals))
    return found


def _deal(reader: Reader, quote: Quote) -> Deal:
    currency = purchases.currency_of(reader, quote.purchase)
    if currency is None or not quote.price:
        return Deal(quote, "", quote.obstacle)
    unit = currency.block.short or currency.label
    price = f"{figure(quote.price)} {unit}" if len(unit) <= _UNIT else f"coût {figure(quote.price)}"
    if quote.obstacle or quote.affordable:
        return Deal(quote, price, quote.obstacle)
    try:
        short = quote.price - currency.points() + currency.low()
    except FormulaError as error:
        return Deal(quote, price, error.cause)
    return Deal(quote, price, f"Il en manque {figure(short)}.")
