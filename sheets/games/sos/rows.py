"""The lines that several pages draw: moves, Dettes and wares."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any

from rules.memory import remembered
from rules.sos import bonuses, booklets, dettes, wording
from rules.sos.entries import ARTICLES, REACHES, STAT_NAMES, Article, Move
from rules.sos.state import Dette, Gear, SosBook, SosScene, SosSheet
from rules.text import count, signed

_ADDS = {"aide": "Dette", "mise": "Richesse dépensée"}


def _adds(move: Move) -> str:
    stat = STAT_NAMES.get(move.caracteristique) or _ADDS.get(move.regle, "")
    return stat or ("Selon le livret" if move.rolled else "")


@dataclass(frozen=True)
class RatedMove:
    """A move and its figures. It holds no book, so that its HTML can be kept."""

    move: Move
    adds: str
    bonus: str
    sources: tuple[str, ...]

    @classmethod
    def of(cls, sheet: SosSheet, book: SosBook, move: Move) -> "RatedMove":
        value = bonuses.rating(sheet, book, move)
        bonus = signed(value.total) if move.caracteristique or value.total else ""
        return cls(move, _adds(move), bonus, tuple(bonuses.sources(sheet, book, move)))


@dataclass(frozen=True)
class MoveRow:
    move: Move
    book: SosBook
    bonus: str = ""
    sources: tuple[str, ...] = ()
    """Its lasting bonuses, conditional ones included."""

    @classmethod
    def of(cls, scene: SosScene, move: Move) -> "MoveRow":
        rated = RatedMove.of(scene.sheet, scene.book, move)
        return cls(move, scene.book, rated.bonus, rated.sources)

    @property
    def typable(self) -> bool:
        return self.move.blank or booklets.may_type(self.move, self.book)

    @property
    def adds(self) -> str:
        return _adds(self.move)

    @cached_property
    def details(self) -> list[tuple[str, str]]:
        """A screen has room to give each choice its own line."""
        lines = wording.details(self.move, self.book)
        return [(label, text.replace(" •", "\n•")) for label, text in lines]


@remembered
def rolled_moves(sheet: SosSheet, book: SosBook) -> list[RatedMove]:
    """The character's own first."""
    moves = [*booklets.own_moves(sheet, book), *booklets.basic_moves(book)]
    return [RatedMove.of(sheet, book, move) for move in moves if move.rolled]


@remembered
def boosted_moves(sheet: SosSheet, book: SosBook) -> list[RatedMove]:
    """Those that have a lasting bonus."""
    aimed = {effect.modifier.target for effect in bonuses.all_effects(sheet, book)}
    moves = booklets.all_moves(sheet, book).values()
    return [RatedMove.of(sheet, book, move) for move in moves if move.id in aimed]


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
