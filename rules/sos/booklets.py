"""What a sheet draws from its archetype's booklet, and from the rulings where that is blank."""

from dataclasses import dataclass

from rules.catalogue import Entry
from rules.sos.entries import ARCHETYPES, MOVES, PENCHANTS, Archetype, Mastery, Move, Outcome
from rules.sos.state import Gear, SosBook, SosSheet, TypedMove
from rules.state import Json, Origin

_NONE = Archetype(id="", name="Sans archétype")


@dataclass(frozen=True)
class Start:
    """A starting figure, and whether the booklet or a ruling gives it."""

    value: int
    origin: Origin
    stated: bool


def booklet(sheet: SosSheet, book: SosBook) -> Archetype:
    return book.get(ARCHETYPES, sheet.archetype) if sheet.archetype else _NONE


def start(archetype: Archetype, book: SosBook, name: str) -> Start:
    """`name` is a field of both the archetype and the rulings."""
    if (stated := getattr(archetype, name)) is not None:
        return Start(stated, archetype.origin, True)
    return Start(getattr(book.rulings, name), book.rulings.origin(name), False)


def outfit(archetype: Archetype | None, book: SosBook) -> Json:
    """The fields that choosing an archetype fills."""
    archetype = archetype or _NONE
    return {
        "richesse": start(archetype, book, "richesse").value,
        "maitrise": start(archetype, book, "maitrise").value,
        "actions": imposed(archetype, book),
        "equipement": tuple(
            Gear.new(kit).but(ref=f"{archetype.id[:60]}_{rank}", livret=True)
            for rank, kit in enumerate(archetype.equipement, start=1)
        ),
    }


def imposed(archetype: Archetype, book: SosBook) -> tuple[str, ...]:
    offered = {move.id for move in book.all(MOVES)}
    return tuple(id for id in archetype.actions_imposees if id in offered)


def penchants(archetype: Archetype, book: SosBook) -> list[str]:
    offered = [entry.id for entry in book.all(PENCHANTS)]
    return [id for id in offered if id in archetype.penchants] or offered


def is_example(entry: Entry) -> bool:
    return entry.origin == "assumed"


def may_type(entry: Entry, book: SosBook) -> bool:
    """Whether an example that the table has switched off may give way to the paper booklet."""
    return is_example(entry) and not book.rulings.livrets_exemple


def mastery(sheet: SosSheet, book: SosBook) -> Mastery:
    archetype, typed = booklet(sheet, book), sheet.action_de_maitrise
    # What a player copied from the real booklet comes before an example.
    if not archetype.action_de_maitrise.nom or (typed.nom and is_example(archetype)):
        return typed
    return archetype.action_de_maitrise


def basic_moves(book: SosBook) -> list[Move]:
    return [move for move in book.all(MOVES) if not move.archetype]


def booklet_moves(archetype: str, book: SosBook) -> list[Move]:
    if (entry := book.catalogue.find(ARCHETYPES, archetype)) is None:
        return []
    moves = {move.id: move for move in book.all(MOVES) if move.archetype == archetype}
    added = [id for id, move in moves.items() if move.origin == "house" or not entry.actions]
    return [moves[id] for id in dict.fromkeys([*entry.actions, *added]) if id in moves]


def own_moves(sheet: SosSheet, book: SosBook) -> list[Move]:
    """The character's archetype actions, from the catalogue or typed by the player."""
    moves = {id: book.get(MOVES, id) for id in sheet.actions}
    for typed in sheet.actions_saisies:
        if typed.ref not in moves or moves[typed.ref].blank or is_example(moves[typed.ref]):
            moves[typed.ref] = _as_move(typed)
    return list(moves.values())


def all_moves(sheet: SosSheet, book: SosBook) -> dict[str, Move]:
    return {move.id: move for move in (*basic_moves(book), *own_moves(sheet, book))}


def borrowed(sheet: SosSheet, book: SosBook) -> int:
    """How many of the character's actions come from another booklet."""
    taken = [book.get(MOVES, id).archetype not in ("", sheet.archetype) for id in sheet.actions]
    typed = [move.emprunt for move in sheet.actions_saisies if move.ref not in sheet.actions]
    return sum(taken + typed)


def _as_move(typed: TypedMove) -> Move:
    return Move(
        id=typed.ref,
        name=typed.nom,
        text=typed.texte,
        origin="house",
        caracteristique=typed.caracteristique,
        succes=Outcome(text=typed.succes),
        mitige=Outcome(text=typed.mitige),
        echec=Outcome(text=typed.echec),
    )
