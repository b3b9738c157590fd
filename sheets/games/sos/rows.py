"""The lines that several pages draw: moves, Dettes and wares."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any

from rules.sos import bonuses, booklets, dettes, wording
from rules.sos.entries import ARTICLES, REACHES, STAT_NAMES, Article, Move
from rules.sos.state import Dette, Gear, SosBook, SosScene
from rules.text import count, signed

_ADDS = {"aide": "Dette", "mise": "Richesse dépensée"}


@dataclass(frozen=True)
class MoveRow:
    move: Move
    book: SosBook
    bonus: str = ""
    sources: tuple[str, ...] = ()
    """Its lasting bonuses, conditional ones included."""

    @classmethod
    def of(cls, scene: SosScene, move: Move) -> "MoveRow":
        sheet, book = scene.sheet, scene.book
        value = bonuses.rating(sheet, book, move)
        rating = signed(value.total) if move.caracteristique or value.total else ""
        return cls(move, book, rating, tuple(bonuses.sources(sheet, book, move)))

    @property
    def typable(self) -> bool:
        return self.move.blank or booklets.may_type(self.move, self.book)

    @property
    def adds(self) -> str:
        stat = STAT_NAMES.get(self.move.caracteristique) or _ADDS.get(self.move.regle, "")
        return stat or ("Selon le livret" if self.move.rolled else "")

    @cached_property
    def details(self) -> list[tuple[str, str]]:
        """A screen has room to give each choice its own line."""
        lines = wording.details(self.move, self.book)
        return [(label, text.replace(" •", "\n•")) for label, text in lines]


@dataclass(frozen=True)
class DetteRow:
    dette: Dette
    personnage: str | None
    """The creditor's id, while at the table."""
    written: bool

    @property
    def key(self) -> str:
        return self.personnage or self.dette.ref

    @property
    def ref(self) -> str | None:
        return None if self.personnage else self.dette.ref


def ledger(scene: SosScene) -> list[DetteRow]:
    written = {one.ref for one in scene.sheet.dettes}
    return [
        DetteRow(dette, other.id if other else None, dette.ref in written)
        for other, dette in dettes.ledger(scene)
    ]


def traits(thing: Gear | Article) -> str:
    uses = (
        count(thing.usages, "usage")
        if isinstance(thing, Article) and thing.nature == "armure"
        else ""
    )
    return " · ".join(filter(None, (REACHES.get(thing.portee, ""), uses, thing.mots_cles)))


def market(book: SosBook) -> list[tuple[str, list[dict[str, Any]]]]:
    articles = book.all(ARTICLES)
    aisles = list(dict.fromkeys(one.rayon for one in articles))
    articles.sort(key=lambda one: (aisles.index(one.rayon), one.prix))
    return [
        (aisle, [{"article": one, "traits": traits(one)} for one in found])
        for aisle, found in groupby(articles, lambda one: one.rayon)
    ]
