"""The blocks that make a sheet: fields, values, tables, trackers, lists and sections."""

import math
import re
from functools import cached_property
from typing import Annotated, Any, Literal

from rules.definitions.marks import (
    TONES,
    Amount,
    Assumed,
    Block,
    Condition,
    Formula,
    Named,
    Names,
    Naming,
    Option,
    Options,
    Piece,
    Sentence,
    Tone,
    Written,
    free_id,
    only,
    titled,
)
from rules.state import Int, Label, Labels, Line, Name

FieldKind = Literal[
    "number", "dots", "die", "text", "long_text", "tick", "choice", "formula", "counter", "clock"
]
FIELD_KINDS = {
    "number": "Un nombre",
    "dots": "Des points à noircir",
    "die": "Un dé, du plus petit au plus grand",
    "text": "Une ligne de texte",
    "long_text": "Un paragraphe",
    "tick": "Une case à cocher",
    "choice": "Un choix",
    "formula": "Des dés ou une formule, que le joueur écrit",
    "counter": "Un compteur (dans une liste)",
    "clock": "Une horloge (dans une liste)",
}
NUMERIC = ("number", "dots", "counter", "clock")
PER_ROW = ("counter", "clock")
_USUAL_DICE = tuple(Option(name=f"d{sides}") for sides in (4, 6, 8, 10, 12))

Short = Annotated[Label, titled("Abréviation", "Les formules la comprennent aussi : FOR, PV.")]
Signed = Annotated[bool, titled("Écrire le signe", "« +2 » plutôt que « 2 ».")]


class Field(Block):
    """Something that a player fills in: one of a group's fields, or a list's column."""

    short: Short = ""
    kind: Annotated[FieldKind, titled("Sorte"), Labels(FIELD_KINDS)] = "number"
    min: Annotated[Amount, titled("Au moins", "0, si rien n’est écrit."), only(*NUMERIC)] = ""
    max: Annotated[Amount, titled("Au plus"), only(*NUMERIC)] = ""
    start: Annotated[
        Written, titled("Au départ", "Un nombre, un texte, ou le nom d’un des choix.")
    ] = ""
    base: Annotated[
        Amount, titled("Base", "Les points s’y ajoutent : DEX + 10."), only("number", "dots")
    ] = ""
    options: Annotated[
        Options, titled("Choix", "Pour un dé, d4 à d12 s’il n’y en a pas."), only("choice", "die")
    ] = ()
    table: Annotated[
        Label,
        titled("Ou les lignes d’une table", "Ses colonnes se lisent alors : Classe.Dé de vie."),
        Naming(("tables",)),
        only("choice"),
    ] = ""
    ideas: Annotated[
        Names, titled("Idées", "Proposées au joueur, et tirées par « Au hasard »."), only("text")
    ] = ()
    required: Annotated[
        bool, titled("À remplir dès la création"), only("text", "long_text", "choice")
    ] = False

    @property
    def own_options(self) -> tuple[Option, ...]:
        if self.kind == "die":
            return self.options or _USUAL_DICE
        return self.options


ROUNDINGS = {
    "down": "Vers le bas",
    "up": "Vers le haut",
    "nearest": "Au plus proche",
    "none": "Pas du tout",
}


class Value(Block):
    """A number, a text or dice, worked out from the rest."""

    short: Short = ""
    formula: Annotated[Formula, titled("Formule")] = "0"
    min: Annotated[Amount, titled("Au moins")] = ""
    max: Annotated[Amount, titled("Au plus")] = ""
    rounding: Annotated[
        Literal["down", "up", "nearest", "none"], titled("Arrondir"), Labels(ROUNDINGS)
    ] = "down"
    signed: Signed = False
    hidden: Annotated[bool, titled("Ne pas l’afficher", "Elle ne sert qu’à d’autres formules.")] = (
        False
    )
    main: Annotated[bool, titled("Sur l’écran du MJ")] = False


Values = Annotated[tuple[Value, ...], titled("Valeurs calculées", max_length=30)]


class Group(Block):
    fields: Annotated[tuple[Field, ...], titled("Champs", max_length=100)] = ()
    total: Annotated[
        Amount,
        titled("Valeur de chaque nombre", "Base + Points, si rien n’est écrit."),
    ] = ""
    values: Annotated[
        Values, titled("Calculé pour chaque champ", "« Mod » se lit ensuite Force.Mod.")
    ] = ()
    look: Annotated[
        Literal["lines", "tiles"],
        titled("Présentation"),
        Labels({"lines": "En lignes", "tiles": "En pavés"}),
    ] = "lines"
    signed: Signed = False
    main: Annotated[bool, titled("Au dos de la carte du MJ")] = False


class Column(Named):
    kind: Annotated[
        Literal["formula", "text"],
        titled("Contenu"),
        Labels({"formula": "Des nombres, des dés ou des formules", "text": "Du texte"}),
    ] = "formula"


_WHOLE = r"([-+−]?[0-9]{1,9})"
_RANGES = (
    (re.compile(_WHOLE), lambda n: (n, n)),
    (re.compile(rf"{_WHOLE} *(?:[-–]|à|\.\.) *{_WHOLE}"), lambda low, high: (low, high)),
    (re.compile(rf"(?:≤|<=) *{_WHOLE}"), lambda n: (-math.inf, n)),
    (re.compile(rf"(?:≥|>=) *{_WHOLE}"), lambda n: (n, math.inf)),
    (re.compile(rf"{_WHOLE} *\+"), lambda n: (n, math.inf)),
    (re.compile(rf"< *{_WHOLE}"), lambda n: (-math.inf, n - 1)),
    (re.compile(rf"> *{_WHOLE}"), lambda n: (n + 1, math.inf)),
)


class TableRow(Named):
    """Its name is its key: a word, a number or a range. A file may write `[name, cell, …]`."""

    cells: Annotated[tuple[Written, ...], titled("Cases", max_length=20)] = ()

    @classmethod
    def expanded(cls, data: Any) -> Any:
        if isinstance(data, list | tuple) and data:
            return {"name": str(data[0]), "cells": data[1:]}
        return data

    @cached_property
    def range(self) -> tuple[float, float] | None:
        """« 8 », « 11-15 », « −2 à 0 », « ≤ 10 » or « 16+ »."""
        for pattern, bounds in _RANGES:
            match = pattern.fullmatch(self.name)
            if match:
                found: tuple[float, float] = bounds(
                    *(int(one.replace("−", "-")) for one in match.groups())
                )
                return found
        return None


class Table(Block):
    """Read as `Table(key)`, which gives the first column, or `Table(key).Column`."""

    columns: Annotated[tuple[Column, ...], titled("Colonnes", min_length=1, max_length=20)] = (
        Column(name="Résultat"),
    )
    rows: Annotated[tuple[TableRow, ...], titled("Lignes", max_length=200)] = ()

    @cached_property
    def by_range(self) -> bool:
        return bool(self.rows) and all(row.range for row in self.rows)

    @cached_property
    def options(self) -> tuple[Option, ...]:
        """For a choice among its rows, in their order."""
        taken: set[str] = set()
        found = []
        for row in self.rows:
            found.append(Option(id=free_id(row.id, taken), name=row.name))
            taken.add(found[-1].id)
        return tuple(found)


TRACKER_KINDS = {
    "counter": "Un compteur, avec − et +",
    "boxes": "Des cases, cochées dans l’ordre",
    "clock": "Une horloge",
    "ticks": "Des cases indépendantes",
    "slots": "Des lignes à remplir",
}
COUNTED = ("counter", "boxes", "clock")
SHAPES = {
    "disc": "Des ronds",
    "square": "Des carrés",
    "diamond": "Des losanges",
    "drop": "Des gouttes",
    "shield": "Des écus",
    "none": "Le nombre seul",
}


class Tracker(Block):
    short: Short = ""
    kind: Annotated[
        Literal["counter", "boxes", "clock", "ticks", "slots"],
        titled("Sorte"),
        Labels(TRACKER_KINDS),
    ] = "counter"
    min: Annotated[Amount, titled("Au moins", "0, si rien n’est écrit."), only("counter")] = ""
    max: Annotated[Amount, titled("Au plus"), only(*COUNTED)] = ""
    start: Annotated[
        Amount, titled("Au départ", "Écrivez Max pour qu’il commence plein."), only(*COUNTED)
    ] = ""
    slots: Annotated[Options, titled("Cases ou lignes"), only("ticks", "slots")] = ()
    shape: Annotated[
        Literal["disc", "square", "diamond", "drop", "shield", "none"],
        titled("Dessin"),
        Labels(SHAPES),
        only("counter"),
    ] = "disc"
    shared: Annotated[bool, titled("Commun à toute la table")] = False
    main: Annotated[bool, titled("Sur l’écran du MJ")] = True


class Bonus(Piece):
    target: Annotated[
        Name, titled("Cible"), Naming(("fields", "groups", "values", "trackers", "rolls"))
    ]
    amount: Annotated[Int, titled("Bonus ou malus", ge=-99, le=99)] = 1
    per_level: Annotated[bool, titled("Multiplié par la valeur de la ligne")] = False
    when: Annotated[
        Line, titled("Seulement si", "En mots : le jet propose alors une case à cocher.")
    ] = ""


class Item(Block):
    """An entry of a list's catalogue."""

    cells: Annotated[dict[Name, Written], titled("Colonnes", max_length=20)] = {}
    requires: Annotated[Condition, titled("Prérequis")] = ""
    modifiers: Annotated[tuple[Bonus, ...], titled("Modificateurs", max_length=20)] = ()


class List(Block):
    singular: Annotated[Label, titled("Une ligne s’appelle", "« arme », « prouesse ».")] = ""
    columns: Annotated[tuple[Field, ...], titled("Colonnes", max_length=12)] = ()
    values: Annotated[Values, titled("Colonnes calculées")] = ()
    total: Annotated[
        Formula, titled("Valeur d’une ligne", "Ce qu’un jet en lit ; 1, si rien n’est écrit.")
    ] = ""
    active: Annotated[
        Condition, titled("Ses modificateurs comptent si", "Toujours, si rien n’est écrit.")
    ] = ""
    group_by: Annotated[Label, titled("Ranger selon la colonne"), Naming(("columns",))] = ""
    free: Annotated[bool, titled("Le joueur peut écrire ses propres lignes")] = True
    repeats: Annotated[bool, titled("Une entrée du catalogue peut se prendre deux fois")] = False
    main: Annotated[bool, titled("Au dos de la carte du MJ")] = False
    entries: Annotated[tuple[Item, ...], titled("Catalogue", max_length=500)] = ()


SHOWN = ("groups", "fields", "values", "trackers", "lists")
TABS = {"play": "L’onglet Jeu", "sheet": "L’onglet Fiche", "both": "Les deux"}


class Section(Block):
    """A part of the screen and of the PDF. A block that none holds gets one of its own."""

    tab: Annotated[Literal["play", "sheet", "both"], titled("Où"), Labels(TABS)] = "sheet"
    when: Annotated[Condition, titled("Seulement si")] = ""
    blocks: Annotated[Names, titled("Contenu"), Naming((*SHOWN, "tables"))] = ()
    rolls: Annotated[Names, titled("Jets"), Naming(("rolls",))] = ()
    actions: Annotated[Names, titled("Actions"), Naming(("actions",))] = ()


class Alert(Named):
    """A state that the player and the GM should notice: « Hors-jeu »."""

    when: Annotated[Condition, titled("Quand")] = "FAUX"
    text: Annotated[Sentence, titled("Ce que cela implique")] = ""
    tone: Annotated[Tone, titled("Ton"), TONES] = "warn"
    assumed: Assumed = False
