"""Moves and booklets in words, as (label, text) pairs, for screens, paper and the reference."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.catalogue import Entry
from rules.content.entry_phrases import modifiers_phrase
from rules.sos.booklets import booklet_moves, imposed
from rules.sos.entries import (
    ARCHETYPES,
    EFFECTS,
    MOVES,
    PENCHANTS,
    REACHES,
    STAT_NAMES,
    Archetype,
    Effect,
    Kit,
    Move,
    Outcomes,
)
from rules.sos.rolls import TIERS
from rules.sos.state import ROLES, SosBook
from rules.text import count, listing, signed

_VARIANTS: dict[str, str] = {"pj": "Sur un PJ"} | {str(id): name for id, name in ROLES.items()}
STARTS = {
    "nombre_actions": "Actions de départ",
    "richesse": "Richesse",
    "maitrise": "Maîtrise",
    "points_dette": "Points de Dette",
}


@dataclass(frozen=True)
class Result:
    """What a move gives on one tier. `who` names a variant, such as « Sur un PJ »."""

    who: str
    tier: str
    text: str
    choices: tuple[str, ...]

    @property
    def line(self) -> tuple[str, str]:
        label = f"{self.who}, {self.tier}" if self.who else self.tier
        return label, " ".join([self.text, *(f"•\u00a0{one}" for one in self.choices)]).strip()


def details(move: Move, book: SosBook) -> list[tuple[str, str]]:
    """A move's results, bonuses and cost, as (label, text) pairs."""
    return [*(one.line for one in results(move)), *terms(move, book)]


def results(move: Move) -> list[Result]:
    # The book's outcomes spell their effects out; a table's may leave that to the sheet.
    spelt = move.origin == "text"
    found = list(_results(move, "", spelt))
    for id, variant in move.variantes.items():
        found += _results(variant, _VARIANTS.get(id, id), spelt)
    return found


def terms(move: Move, book: SosBook) -> list[tuple[str, str]]:
    """Its bonuses and its cost."""
    lines = []
    if move.modifiers:
        targets = {one.id: one.name for one in book.catalogue.all(MOVES, hidden=True)}
        lines.append(("Effet", modifiers_phrase(move, targets)))
    return lines + [("Coût", f"{move.stock} de stock")] * bool(move.stock)


def _results(outcomes: Outcomes, who: str, spelt: bool) -> Iterator[Result]:
    def said(text: str, effects: tuple[Effect, ...]) -> str:
        return text if spelt or not effects else f"{text} ({listing(EFFECTS[e] for e in effects)})"

    listed: tuple[str, ...] = ()
    tiers = (outcomes.succes, outcomes.mitige, outcomes.echec)
    for tier, outcome in zip(reversed(TIERS), tiers, strict=True):
        text = said(outcome.text, outcome.effects).strip()
        picks = tuple(said(pick.text, pick.effects) for pick in outcome.options)
        if picks and picks == listed:
            yield Result(who, tier, f"{text} Même liste.".strip(), ())
        elif text or picks:
            yield Result(who, tier, text, picks)
        listed = picks


def reference(entry: Entry, book: SosBook) -> list[tuple[str, str]] | None:
    if isinstance(entry, Archetype):
        lines = _booklet(entry, book)
    elif isinstance(entry, Move):
        owner = book.get(ARCHETYPES, entry.archetype).name if entry.archetype else ""
        stat = STAT_NAMES.get(entry.caracteristique)
        lines = [("Livret", owner), ("Jet", f"2d6 + {stat}" if stat else ""), *details(entry, book)]
    else:
        return None
    return [(label, text) for label, text in lines if text]


def _booklet(entry: Archetype, book: SosBook) -> list[tuple[str, str]]:
    given, mastery = imposed(entry, book), entry.action_de_maitrise
    moves = [m.name + " (d’office)" * (m.id in given) for m in booklet_moves(entry.id, book)]
    spreads = [
        ", ".join(f"{name} {signed(spread.of(id))}" for id, name in STAT_NAMES.items())
        for spread in entry.repartitions
    ]
    increases = [
        f"{book.get(MOVES, one.action).name}, {one.condition}" for one in entry.augmentations
    ]
    starts = {label: getattr(entry, name) for name, label in STARTS.items()}
    return [
        ("Répartitions", "\n".join(spreads)),
        (
            "Sombres penchants",
            listing((book.get(PENCHANTS, id).name for id in entry.penchants), "ou"),
        ),
        (
            "Action de maîtrise",
            mastery.nom and f"{mastery.nom}, pour {count(mastery.cout, 'point')}. {mastery.texte}",
        ),
        ("Actions", listing(moves)),
        *((label, str(value)) for label, value in starts.items() if value is not None),
        ("Équipement", listing(map(_kit, entry.equipement))),
        ("Augmentations proposées", " ; ".join(increases)),
    ]


def _kit(kit: Kit) -> str:
    uses = count(kit.usages, "usage") if kit.usages else ""
    traits = ", ".join(filter(None, (REACHES.get(kit.portee, ""), kit.mots_cles, uses)))
    return f"{kit.nom} ({traits})" if traits else kit.nom
