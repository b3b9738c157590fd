"""The fields of the archetype editor. Their names are the cells that `ecrire_livret` reads."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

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

_ACTIONS = 6
_CHOOSERS = {"joueur": "Le joueur", "cible": "La cible", "mj": "Le MJ"}
_ROW = re.compile(
    r"(champ|action\.[0-9]{1,2}(?:\.(?:succes|mitige|echec))?)\.([a-z]+)\.([0-9]{1,2})"
)


@dataclass(frozen=True)
class Cell:
    name: str
    label: str
    value: str
    widget: str = "text"
    """Or `long`, `number`, `signed`, `menu`, `switch`."""
    choices: Sequence[tuple[str, str]] = ()
    placeholder: str = ""


@dataclass(frozen=True)
class Kind:
    """A list of a booklet: how it is worded, and how many rows it starts with and may have."""

    noun: str
    add: str
    least: int
    most: int


_LISTS = {
    "repartitions": Kind("Répartition", "Ajouter une répartition", 1, 8),
    "equipement": Kind("Objet", "Ajouter un objet", 1, 20),
    "augmentations": Kind("Augmentation", "Ajouter une augmentation", 1, 8),
    "modifiers": Kind("Bonus", "Ajouter un bonus à une action de base", 0, 10),
    "effects": Kind("Effet", "Ajouter un effet sur la fiche", 0, 10),
    "options": Kind("Choix", "Ajouter un choix", 2, 12),
}


@dataclass(frozen=True)
class Rows:
    """Numbered rows of cells, and the path of the next one while the list has room."""

    name: str
    kind: Kind
    rows: list[tuple[int, list[Cell]]]
    next: str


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


def _menu(name: str, label: str, value: str, choices: Mapping[Any, str], none: str) -> Cell:
    options = ({"": none} if none else {}) | dict(choices)
    if value and value not in options:  # Hidden since: saving must not drop it.
        options[value] = "Inchangé"
    return Cell(name, label, value, "menu", list(options.items()))


def _effect(path: str, effect: str | None) -> Cell:
    return _menu(path, "Effet sur la fiche", effect or "", EFFECTS, "Aucun")


class Editor:
    """The whole form of an archetype, or of a new one; or one more row of one of its lists."""

    def __init__(self, archetype: Archetype | None, book: SosBook) -> None:
        self.archetype, self.book = archetype, book
        self.basic = booklets.basic_moves(book)
        self.moves = booklets.booklet_moves(archetype.id, book) if archetype else []

    def fields(self) -> dict[str, Any]:
        archetype, book = self.archetype, self.book
        own = _Cells("champ", archetype)
        mastery = _Cells("champ.action_de_maitrise", archetype and archetype.action_de_maitrise)
        moves = [*self.moves, *[None] * (_ACTIONS - len(self.moves))]
        return {
            "identity": [own("name", "Nom de l’archétype"), own("text", "Présentation", "long")],
            "starts": [
                own(name, label, "number", str(getattr(book.rulings, name)))
                for name, label in STARTS.items()
            ],
            "spreads": self._list(own, "repartitions"),
            "penchants": [
                (one, bool(archetype and one.id in archetype.penchants))
                for one in book.all(PENCHANTS)
            ],
            "mastery": [
                mastery("nom", "Nom de l’Action de maîtrise"),
                mastery("cout", "Coût en Maîtrise", "number", "1"),
                mastery("texte", "Ce qu’elle permet", "long"),
            ],
            "moves": [self._move(f"action.{rank}", move) for rank, move in enumerate(moves)],
            "gear": self._list(own, "equipement"),
            "increases": self._list(own, "augmentations"),
        }

    def spare(self, path: str) -> Rows | None:
        """The blank row at this path; None if no list has such a row."""
        found = _ROW.fullmatch(path)
        if not found or found[2] not in _LISTS or int(found[3]) >= _LISTS[found[2]].most:
            return None
        return self._rows(found[1], found[2], [None], int(found[3]))

    def _list(self, own: _Cells, name: str) -> Rows:
        items = getattr(own.state, name, ())
        return self._rows(own.prefix, name, items or [None] * _LISTS[name].least)

    def _rows(self, prefix: str, name: str, items: Sequence[Any], first: int = 0) -> Rows:
        kind, end = _LISTS[name], first + len(items)
        rows = [
            (rank + 1, self._row(name, f"{prefix}.{name}.{rank}", item))
            for rank, item in enumerate(items, first)
        ]
        return Rows(name, kind, rows, f"{prefix}.{name}.{end}" if end < kind.most else "")

    def _row(self, name: str, path: str, item: Any) -> list[Cell]:
        row = _Cells(path, item)
        match name:
            case "repartitions":
                return [row(stat, label, "signed", "0") for stat, label in STAT_NAMES.items()]
            case "equipement":
                return [
                    row("nom", "Objet"),
                    row.menu("nature", "Nature", NATURES, "—"),
                    row.menu("portee", "Portée", REACHES, "—"),
                    row("mots_cles", "Mots-clés"),
                    row("usages", "Usages", "number"),
                    row("valeur", "Valeur", "number"),
                ]
            case "augmentations":
                rolled = {m.id: m.name for m in (*self.basic, *self.moves) if m.caracteristique}
                return [
                    row.menu("action", "+1 pour l’action", rolled, "—"),
                    row("condition", "Condition", placeholder="contre des monstres"),
                ]
            case "modifiers":
                basic = {move.id: move.name for move in self.basic if move.rolled}
                return [
                    row.menu("target", "Bonus à l’action de base", basic, "Aucune"),
                    row("amount", "Montant", "signed"),
                    row("when", "Condition"),
                ]
            case "options":
                effects = enumerate([*getattr(item, "effects", ()), None][: _LISTS["effects"].most])
                return [
                    row("text", "Choix"),
                    *(_effect(f"{path}.effects.{rank}", one) for rank, one in effects),
                ]
        return [_effect(path, item)]

    def _move(self, prefix: str, move: Move | None) -> dict[str, Any]:
        own = _Cells(prefix, move)
        imposed = self.archetype.actions_imposees if self.archetype else ()
        given = "oui" if move and move.id in imposed else ""
        return {
            "prefix": prefix,
            "move": move,
            "head": [
                own("name", "Nom de l’action"),
                own.menu("caracteristique", "Se lance avec", STAT_NAMES, "Sans jet"),
                own("stock", "Stock dépensé", "number"),
                own("text", "Quand et comment", "long"),
                Cell(f"{prefix}.imposee", "Acquise d’office", given, "switch"),
                own("cible", "Peut viser un autre personnage", "switch"),
            ],
            "outcomes": [
                self._outcome(f"{prefix}.{name}", getattr(move, name, None), tier)
                for name, tier in zip(("succes", "mitige", "echec"), reversed(TIERS), strict=True)
            ],
            "modifiers": self._list(own, "modifiers"),
        }

    def _outcome(self, prefix: str, outcome: Outcome | None, tier: str) -> dict[str, Any]:
        own = _Cells(prefix, outcome)
        return {
            "tier": tier,
            "outcome": outcome,
            "text": own("text", f"Sur {tier}", "long"),
            "effects": self._list(own, "effects"),
            "options": self._list(own, "options"),
            "choosing": [
                own("picks", "Nombre de choix", "number", "1"),
                own.menu("chooser", "Qui choisit", _CHOOSERS),
                own("held", "Questions à garder pour la scène", "switch"),
            ],
        }
