"""The fields of the archetype editor. Their names are the cells that `ecrire_livret` reads."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from rules.sos import booklets
from rules.sos.entries import (
    EFFECTS,
    NATURES,
    PENCHANTS,
    REACHES,
    STAT_NAMES,
    Archetype,
    Move,
    Outcome,
)
from rules.sos.rolls import TIERS
from rules.sos.state import SosBook
from rules.sos.wording import STARTS
from rules.state import State

T = TypeVar("T")
_ACTIONS = 6
_CHOOSERS = {"joueur": "Le joueur", "cible": "La cible", "mj": "Le MJ"}


@dataclass(frozen=True)
class Cell:
    name: str
    label: str
    value: str
    widget: str = "text"
    """Or `long`, `number`, `signed`, `menu`, `switch`."""
    choices: Sequence[tuple[str, str]] = ()
    placeholder: str = ""


class _Cells:
    """Makes the cells of one state, which is None on a spare row."""

    def __init__(self, prefix: str, state: State | None) -> None:
        self.prefix, self.state = prefix, state

    def __call__(self, name: str, label: str, widget: str = "text", placeholder: str = "") -> Cell:
        value = getattr(self.state, name, None)
        text = "" if value is None or value is False else str(value)
        return Cell(f"{self.prefix}.{name}", label, text, widget, placeholder=placeholder)

    def menu(self, name: str, label: str, choices: Mapping[Any, str], none: str = "") -> Cell:
        return _menu(f"{self.prefix}.{name}", label, getattr(self.state, name, ""), choices, none)

    def rows(self, name: str, least: int, most: int) -> list["_Cells"]:
        items = _padded(getattr(self.state, name, ()), least, most)
        return [_Cells(f"{self.prefix}.{name}.{rank}", one) for rank, one in enumerate(items)]

    def effects(self) -> list[Cell]:
        return [
            _menu(
                f"{self.prefix}.effects.{rank}", "Effet sur la fiche", one or "", EFFECTS, "Aucun"
            )
            for rank, one in enumerate(_padded(getattr(self.state, "effects", ()), 1, 10))
        ]


def _menu(name: str, label: str, value: str, choices: Mapping[Any, str], none: str) -> Cell:
    options = ({"": none} if none else {}) | dict(choices)
    if value and value not in options:  # Hidden since: saving must not drop it.
        options[value] = "Inchangé"
    return Cell(name, label, value, "menu", list(options.items()))


def _padded(items: Sequence[T], least: int, most: int) -> list[T | None]:
    """The items and a spare row, or more to reach `least`."""
    return [*items, *[None] * min(max(least - len(items), 1), most - len(items))]


def fields(archetype: Archetype | None, book: SosBook) -> dict[str, Any]:
    own = _Cells("champ", archetype)
    mastery = _Cells(
        "champ.action_de_maitrise", archetype.action_de_maitrise if archetype else None
    )
    moves = booklets.booklet_moves(archetype.id, book) if archetype else []
    basic = {move.id: move.name for move in booklets.basic_moves(book)}
    rolled = {m.id: m.name for m in (*booklets.basic_moves(book), *moves) if m.caracteristique}
    imposed = archetype.actions_imposees if archetype else ()
    return {
        "identity": [own("name", "Nom de l’archétype"), own("text", "Présentation", "long")],
        "starts": [
            own(name, label, "number", str(getattr(book.rulings, name)))
            for name, label in STARTS.items()
        ],
        "spreads": [
            [row(stat, name, "signed") for stat, name in STAT_NAMES.items()]
            for row in own.rows("repartitions", 3, 8)
        ],
        "penchants": [
            (one, bool(archetype and one.id in archetype.penchants)) for one in book.all(PENCHANTS)
        ],
        "mastery": [
            mastery("nom", "Nom de l’Action de maîtrise"),
            mastery("cout", "Coût en Maîtrise", "number", "1"),
        ],
        "mastery_text": mastery("texte", "Ce qu’elle permet", "long"),
        "moves": [
            _move(_Cells(f"action.{rank}", move), move, imposed, basic)
            for rank, move in enumerate([*moves, *[None] * (_ACTIONS - len(moves))])
        ],
        "gear": [
            [
                row("nom", "Objet"),
                row.menu("nature", "Nature", NATURES, "—"),
                row.menu("portee", "Portée", REACHES, "—"),
                row("mots_cles", "Mots-clés"),
                row("usages", "Usages", "number"),
                row("valeur", "Valeur", "number"),
            ]
            for row in own.rows("equipement", 4, 20)
        ],
        "increases": [
            [row.menu("action", "+1 pour l’action", rolled, "—"), row("condition", "Condition")]
            for row in own.rows("augmentations", 2, 8)
        ],
    }


def _move(
    own: _Cells, move: Move | None, imposed: Sequence[str], basic: dict[str, str]
) -> dict[str, Any]:
    given = "oui" if move and move.id in imposed else ""
    return {
        "prefix": own.prefix,
        "move": move,
        "head": [
            own("name", "Nom de l’action"),
            own.menu("caracteristique", "Se lance avec", STAT_NAMES, "Sans jet"),
            own("stock", "Stock dépensé", "number"),
        ],
        "text": own("text", "Quand et comment", "long"),
        "switches": [
            Cell(f"{own.prefix}.imposee", "Acquise d’office", given, "switch"),
            own("cible", "Peut viser un autre personnage", "switch"),
        ],
        "outcomes": [
            _outcome(f"{own.prefix}.{name}", getattr(move, name, None), tier)
            for name, tier in zip(("succes", "mitige", "echec"), reversed(TIERS), strict=True)
        ],
        "modifiers": [
            [
                row.menu("target", "Bonus à l’action de base", basic, "Aucune"),
                row("amount", "Montant", "signed"),
                row("when", "Condition"),
            ]
            for row in own.rows("modifiers", 1, 10)
        ],
    }


def _outcome(prefix: str, outcome: Outcome | None, tier: str) -> dict[str, Any]:
    own = _Cells(prefix, outcome)
    return {
        "tier": tier,
        "outcome": outcome,
        "cells": [own("text", f"Sur {tier}", "long"), *own.effects()],
        "options": [[row("text", "Choix"), *row.effects()] for row in own.rows("options", 3, 12)],
        "choosing": [
            own("picks", "Nombre de choix", "number", "1"),
            own.menu("chooser", "Qui choisit", _CHOOSERS),
            own("held", "Questions à garder pour la scène", "switch"),
        ],
    }
