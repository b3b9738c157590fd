"""A whole definition: a game, or the blocks that a table adds to a built-in one."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Annotated, Literal, TypeVar

from pydantic import Field as Constrained

from rules.definitions.deeds import Action, Roll
from rules.definitions.growth import Budget, Constraint, Purchase, Step
from rules.definitions.marks import (
    Assumed,
    Block,
    BlockId,
    Condition,
    Formula,
    Named,
    Names,
    Naming,
    Option,
    Piece,
    Sentence,
    titled,
)
from rules.definitions.sheet import Alert, Field, Group, List, Section, Table, Tracker, Value
from rules.formulas.parsing import hyphenated
from rules.state import Id, Int, Label, Labels, Name, Prose
from rules.text import slug

Palette = Literal[
    "encre", "foret", "garance", "ocre", "prune", "lagune", "ardoise", "brique", "olive", "nuit"
]
PALETTES = {
    "encre": "Encre",
    "foret": "Forêt",
    "garance": "Garance",
    "ocre": "Ocre",
    "prune": "Prune",
    "lagune": "Lagune",
    "ardoise": "Ardoise",
    "brique": "Brique",
    "olive": "Olive",
    "nuit": "Nuit",
}
Frieze = Literal[
    "filet",
    "montagnes",
    "vagues",
    "etoiles",
    "creneaux",
    "toits",
    "runes",
    "signes",
    "lierre",
    "circuit",
]
FRIEZES = {
    "filet": "Filet",
    "montagnes": "Montagnes",
    "vagues": "Vagues",
    "etoiles": "Étoiles",
    "creneaux": "Créneaux",
    "toits": "Toits",
    "runes": "Runes",
    "signes": "Signes",
    "lierre": "Lierre",
    "circuit": "Circuit",
}

Readable = Group | Field | Value | Table | Tracker | List
"""The blocks that a formula can name. They share one set of names, and one of ids."""
N = TypeVar("N", bound=Named)


class Stat(Named):
    short: Annotated[Label, titled("Abréviation")] = ""
    start: Annotated[Int, titled("Au départ", "Un nombre : 8 pour un d8.")] = 0
    min: Annotated[Int, titled("Au moins")] = 0
    max: Annotated[Int, titled("Au plus")] = 99
    tracker: Annotated[bool, titled("C’est un compteur")] = False


class Profile(Block):
    """A short form for NPCs. In its formulas, a stat hides the sheet's block of the same name."""

    stats: Annotated[tuple[Stat, ...], titled("Valeurs", max_length=30)] = ()
    rolls: Annotated[Names, titled("Jets"), Naming(("rolls",))] = ()
    actions: Annotated[Names, titled("Actions"), Naming(("actions",))] = ()
    attack: Annotated[
        Label,
        titled("Jet de ses attaques", "Il lit Attaque.Bonus et Attaque.Dégâts, que le MJ écrit."),
        Naming(("rolls",)),
    ] = ""
    initiative: Annotated[Formula, titled("Initiative", "Celle des personnages, si vide.")] = ""
    fallen: Annotated[Condition, titled("À terre si")] = ""


class Lesson(Named):
    text: Annotated[Prose, titled("Texte")] = ""
    assumed: Assumed = False


class Definition(Piece):
    id: BlockId
    """The same through all versions. A character joins a table whose game has its id."""
    name: Annotated[Name, titled("Nom du jeu")]
    extends: Id = ""
    """A built-in game, to whose sheets these blocks are added."""
    tagline: Annotated[Label, titled("Sous-titre")] = ""
    credit: Annotated[Prose, titled("Crédits", "Imprimés au pied des fiches.")] = ""
    licence: Annotated[Label, titled("Licence")] = ""
    licence_url: Annotated[
        str,
        titled("Adresse de la licence"),
        Constrained(max_length=200, pattern=r"^(https?://\S+)?$"),
    ] = ""
    palette: Annotated[Palette, titled("Couleurs"), Labels(PALETTES)] = "encre"
    frieze: Annotated[Frieze, titled("Frise"), Labels(FRIEZES)] = "filet"

    subtitle: Annotated[
        Sentence, titled("Sous le nom d’un personnage", "{Classe} de niveau {Niveau}")
    ] = ""
    initiative: Annotated[
        Formula, titled("Initiative", "Sans elle, le jeu n’a pas d’ordre de combat.")
    ] = ""
    fallen: Annotated[Condition, titled("À terre si", "Son tour est alors passé.")] = ""
    guard: Annotated[Label, titled("Défense montrée au MJ"), Naming(("values", "fields"))] = ""

    groups: Annotated[tuple[Group, ...], titled("Groupes de champs", max_length=40)] = ()
    values: Annotated[tuple[Value, ...], titled("Valeurs calculées", max_length=200)] = ()
    tables: Annotated[tuple[Table, ...], titled("Tables", max_length=40)] = ()
    trackers: Annotated[tuple[Tracker, ...], titled("Compteurs", max_length=40)] = ()
    lists: Annotated[tuple[List, ...], titled("Listes", max_length=30)] = ()
    rolls: Annotated[tuple[Roll, ...], titled("Jets", max_length=60)] = ()
    actions: Annotated[tuple[Action, ...], titled("Actions", max_length=60)] = ()
    steps: Annotated[tuple[Step, ...], titled("Étapes de création", max_length=12)] = ()
    budgets: Annotated[tuple[Budget, ...], titled("Budgets de création", max_length=30)] = ()
    constraints: Annotated[tuple[Constraint, ...], titled("Contraintes", max_length=60)] = ()
    purchases: Annotated[tuple[Purchase, ...], titled("Achats", max_length=40)] = ()
    sections: Annotated[tuple[Section, ...], titled("Sections", max_length=40)] = ()
    alerts: Annotated[tuple[Alert, ...], titled("Alertes", max_length=30)] = ()
    npcs: Annotated[tuple[Profile, ...], titled("Profils de PNJ", max_length=20)] = ()
    lessons: Annotated[tuple[Lesson, ...], titled("Les règles en deux minutes", max_length=20)] = ()

    @cached_property
    def fields(self) -> tuple[Field, ...]:
        return tuple(field for group in self.groups for field in group.fields)

    @cached_property
    def group_of(self) -> dict[str, Group]:
        """By field id."""
        return {field.id: group for group in self.groups for field in group.fields}

    @cached_property
    def readable(self) -> tuple[Readable, ...]:
        return (*self.fields, *self.values, *self.trackers, *self.groups, *self.lists, *self.tables)

    @cached_property
    def by_id(self) -> dict[str, Readable]:
        return {block.id: block for block in reversed(self.readable)}

    @cached_property
    def by_key(self) -> dict[str, Readable]:
        """By name, and by abbreviation. In a draft that has namesakes, the first one wins."""
        found: dict[str, Readable] = {}
        for block in self.readable:
            found.setdefault(block.key, block)
        for block in self.readable:
            if isinstance(block, Field | Value | Tracker) and block.short:
                found.setdefault(slug(block.short), block)
        return found

    def named(self, names: Iterable[str]) -> list[Readable]:
        """A draft may name what it does not have. That is passed over here, and told by a check."""
        keys = map(slug, names)
        return [self.by_key[key] for key in keys if key in self.by_key]

    def table(self, name: str) -> Table | None:
        return find(self.tables, name)

    def options(self, table: str, own: tuple[Option, ...]) -> tuple[Option, ...]:
        """A choice's options: the rows of its table, if it has one."""
        found = self.table(table) if table else None
        return found.options if found else own

    @cached_property
    def joined(self) -> frozenset[str]:
        """For `parse`: the words that a hyphen joins in some name."""
        return frozenset(pair for name in _names(self) if "-" in name for pair in hyphenated(name))


def find(blocks: Iterable[N], name: str) -> N | None:
    key = slug(name)
    return next((block for block in blocks if block.key == key), None)


def with_id(blocks: Iterable[N], id: str) -> N | None:
    return next((block for block in blocks if block.id == id), None)


def _names(state: Piece) -> Iterator[str]:
    for field in type(state).model_fields:
        value = getattr(state, field)
        if field in ("name", "short"):
            yield value
        elif isinstance(value, tuple):
            for item in value:
                if isinstance(item, Piece):
                    yield from _names(item)
