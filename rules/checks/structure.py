"""The faults of a definition that are in no formula: names, references and missing parts."""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import Any

from rules import registry
from rules.blocks import catalogue
from rules.blocks.hooks import WithBlocks
from rules.blocks.lookups import option_named
from rules.checks.faults import Fault
from rules.checks.naming import candidates, keys_of, names_in
from rules.definitions.deeds import Action, Deed, DiceGroup, Effect, Question, Roll
from rules.definitions.definition import Definition, Stat
from rules.definitions.growth import Budget, Purchase
from rules.definitions.marks import Named, Naming, Only, Piece
from rules.definitions.paths import Path, at, mark, pieces
from rules.definitions.sheet import (
    PER_ROW,
    Field,
    Group,
    Item,
    List,
    Table,
    TableRow,
    Tracker,
    Value,
)
from rules.errors import Refusal
from rules.formulas.errors import FormulaError
from rules.formulas.functions import FUNCTIONS
from rules.formulas.parsing import parse
from rules.formulas.syntax import Throw
from rules.formulas.values import closest
from rules.text import count, slug

Faults = Iterator[Fault]
_MOST = 100
_RESERVED = ("nom", "vrai", "faux")
OWN_TO_A_GAME = ("steps", "budgets", "npcs", "initiative", "fallen", "guard", "subtitle")
_MAY_REPEAT = ("slots", "outcomes", "rows", "options")
_SWITCHES = ("vrai", "faux", "oui", "non", "0", "1")


def faults(game: WithBlocks) -> Faults:
    """Only the first ones, since each may search all the names for the nearest."""
    return islice(_faults(game), _MOST)


def _faults(game: WithBlocks) -> Faults:
    definition = game.definition
    yield from _header(definition)
    yield from _shared_names(definition)
    for path, piece in pieces(definition):
        yield from _namesakes(path, piece)
        yield from _marks(definition, path, piece)
        for kind, check in _CHECKS.items():
            if isinstance(piece, kind):
                yield from check(game, path, piece)


def _header(definition: Definition) -> Faults:
    if definition.id in (*registry.game_ids(), registry.DEFINED):
        yield Fault(("id",), f"« {definition.id} » est pris par un jeu intégré.")
    for name in OWN_TO_A_GAME if definition.extends else ():
        if getattr(definition, name):
            yield Fault((name,), "Un jeu intégré garde ici ses propres règles.")


def _shared_names(definition: Definition) -> Faults:
    readable = {id(block) for block in definition.readable}
    names: dict[str, Named] = {}
    ids: dict[str, Named] = {}
    for path, block in pieces(definition):
        if id(block) not in readable or not isinstance(block, Named):
            continue
        if ids.setdefault(block.id, block) is not block and block.key not in names:
            yield Fault((*path, "id"), f"« {ids[block.id].name} » a déjà cet identifiant.")
        for attribute in ("name", "short"):
            word = getattr(block, attribute, "")
            if word and names.setdefault(slug(word), block) is not block:
                message = (
                    f"« {names[slug(word)].name} » porte déjà ce nom : une formule les confondrait."
                )
                yield Fault((*path, attribute), message)
            elif word and slug(word) in _RESERVED:
                yield Fault((*path, attribute), f"« {word} » a déjà un sens dans les formules.")
        if isinstance(block, Table) and block.key in FUNCTIONS:
            yield Fault((*path, "name"), f"« {block.name} » est le nom d’une fonction.")


def _reads_as_dice(word: str) -> bool:
    try:
        return isinstance(parse(word), Throw)
    except FormulaError:
        return False


def _namesakes(path: Path, piece: Piece) -> Faults:
    """Within one collection; and among those that one formula reads side by side."""
    together = ("questions", "values", "dice") if isinstance(piece, Deed) else ("columns", "values")
    shared: dict[str, Named] = {}
    for name in type(piece).model_fields:
        items = getattr(piece, name)
        if not isinstance(items, tuple) or name == "fields":
            continue
        if isinstance(piece, Definition) and name in (
            "groups",
            "values",
            "tables",
            "trackers",
            "lists",
        ):
            continue
        names = shared if name in together else {}
        ids: dict[str, Named] = {}
        for place, item in enumerate(items):
            if not isinstance(item, Named):
                continue
            if names.setdefault(item.key, item) is not item and name not in _MAY_REPEAT:
                yield Fault((*path, name, place, "name"), f"« {item.name} » figure deux fois.")
            elif ids.setdefault(item.id, item) is not item and name not in ("rows", "outcomes"):
                yield Fault(
                    (*path, name, place, "id"), f"« {ids[item.id].name} » a déjà cet identifiant."
                )


def _marks(definition: Definition, path: Path, piece: Piece) -> Faults:
    for name, field in type(piece).model_fields.items():
        only, value = mark(field, Only), getattr(piece, name)
        if only and getattr(piece, "kind", "") not in only.kinds and value != field.default:
            yield Fault((*path, name), "Ce réglage ne sert pas pour cette sorte : retirez-le.")
        elif mark(field, Naming):
            known = candidates(definition, (*path, name))
            for place, word in names_in((*path, name), value):
                if not any(slug(word) in keys_of(block) for block in known):
                    near = closest(word, (block.name for block in known))
                    hint = f" Le plus proche : « {near} »." if near else ""
                    yield Fault(
                        place, f"« {word} » n’est rien de ce qui peut aller ici.{hint}", fix=near
                    )


def _readable_name(game: WithBlocks, path: Path, block: Named) -> Faults:
    for attribute in ("name", "short"):
        word = getattr(block, attribute, "")
        if word and not slug(word):
            yield Fault((*path, attribute), "Il faut au moins une lettre ou un chiffre.")
        elif word and _reads_as_dice(word):
            yield Fault(
                (*path, attribute), f"Dans une formule, « {word} » se lirait comme des dés."
            )


def _choices(game: WithBlocks, path: Path, block: Field | Question) -> Faults:
    if block.kind == "tick" and block.start and slug(block.start) not in _SWITCHES:
        yield Fault((*path, "start"), "Écrivez oui ou non.")
    if block.kind not in ("choice", "die"):
        return
    own = block.own_options if isinstance(block, Field) else block.options
    options = game.definition.options(block.table, own)
    if block.table and block.options:
        yield Fault((*path, "table"), "Donnez des choix ou une table, pas les deux.")
    elif not options and not block.table:
        yield Fault((*path, "options"), "Il faut au moins un choix, ou une table.")
    elif block.start and options and option_named(options, block.start) is None:
        near = closest(block.start, (option.name for option in options))
        message = f"« {block.start} » n’est pas un des choix. Le plus proche : « {near} »."
        yield Fault((*path, "start"), message, fix=near)


def _field(game: WithBlocks, path: Path, field: Field) -> Faults:
    if field.kind in PER_ROW and path[0] == "groups":
        yield Fault((*path, "kind"), "Hors d’une liste, un compteur se crée parmi les Compteurs.")


def _question(game: WithBlocks, path: Path, question: Question) -> Faults:
    deed = at(game.definition, path[:-2])
    if question.kind in ("member", "members") and not question.among and deed.by != "npc":
        yield Fault((*path, "among"), "Dites parmi quels groupes ou quelles listes choisir.")


def _tracker(game: WithBlocks, path: Path, tracker: Tracker) -> Faults:
    if tracker.kind in ("boxes", "clock") and not tracker.max:
        yield Fault((*path, "max"), "Dites combien il y a de cases.")
    if tracker.kind in ("ticks", "slots") and not tracker.slots:
        yield Fault((*path, "slots"), "Il faut au moins une case ou une ligne.")


def _table(game: WithBlocks, path: Path, table: Table) -> Faults:
    for place, row in enumerate(table.rows):
        if len(row.cells) > len(table.columns):
            message = (
                f"{count(len(row.cells), 'case')}, pour {count(len(table.columns), 'colonne')}."
            )
            yield Fault((*path, "rows", place), message)
    if table.by_range:
        yield from _ranges(path, table.rows)
        return
    seen: set[str] = set()
    for place, row in enumerate(table.rows):
        if row.key in seen:
            yield Fault((*path, "rows", place, "name"), f"« {row.name} » figure deux fois.")
        seen.add(row.key)
    ranges = [row for row in table.rows if row.range and row.range[0] != row.range[1]]
    for place, row in enumerate(table.rows if ranges else ()):
        if row.range is None:
            message = "Cette clé n’est pas un intervalle comme les autres : 8, 11-15, ≤ 10 ou 16+."
            yield Fault((*path, "rows", place, "name"), message)


def _ranges(path: Path, rows: Sequence[TableRow]) -> Faults:
    spans = sorted((row.range, place) for place, row in enumerate(rows) if row.range)
    for (low, high), place in spans:
        if low > high:
            yield Fault((*path, "rows", place, "name"), "Écrivez le plus petit nombre d’abord.")
    for (earlier, first), (later, second) in pairwise(spans):
        if later[0] <= earlier[1]:
            yield Fault(
                (*path, "rows", second, "name"), f"Cette ligne empiète sur « {rows[first].name} »."
            )


def _item(game: WithBlocks, path: Path, item: Item) -> Faults:
    definition = game.definition
    plan: List = at(definition, path[:-2])
    try:
        data = catalogue.entry_data(definition, plan, item.but(modifiers=()), "text")
        game.own_catalogue.kinds[plan.id].entry.parse(data)
    except Refusal as refusal:
        yield Fault((*path, "cells"), str(refusal))
    for place, bonus in enumerate(item.modifiers):
        target = catalogue.target_of(definition, bonus.target)
        if target and target not in game.block_targets:
            message = (
                f"Un modificateur ne changerait rien à « {bonus.target} ». Il vise un nombre, "
                "le maximum d’un compteur, ou un jet dont une formule lit Modificateurs."
            )
            yield Fault((*path, "modifiers", place, "target"), message)


def _list(game: WithBlocks, path: Path, plan: List) -> Faults:
    if not plan.free and not plan.entries:
        yield Fault((*path, "free"), "Sans catalogue, il faut laisser le joueur écrire ses lignes.")


def _numbers_over(game: WithBlocks, names: Sequence[str]) -> list[Field]:
    found: list[Field] = []
    for block in game.definition.named(names):
        if isinstance(block, Group):
            found += block.fields
        elif isinstance(block, Field):
            found.append(block)
    return [field for field in found if field.kind in ("number", "dots", "die", "tick")]


def _budget(game: WithBlocks, path: Path, budget: Budget) -> Faults:
    fields = _numbers_over(game, budget.over)
    has_list = any(isinstance(block, List) for block in game.definition.named(budget.over))
    if not fields and not (has_list and budget.kind == "points"):
        yield Fault((*path, "over"), "Il faut au moins un nombre, ou une liste pour des points.")
    elif budget.kind == "array" and not 0 < len(budget.values) <= len(fields):
        message = f"{count(len(budget.values), 'valeur')}, pour {count(len(fields), 'champ')}."
        yield Fault((*path, "values"), message)
    elif budget.kind == "dice" and not budget.dice:
        yield Fault((*path, "dice"), "Dites quels dés lancer.")


def _purchase(game: WithBlocks, path: Path, purchase: Purchase) -> Faults:
    has_list = any(isinstance(block, List) for block in game.definition.named(purchase.over))
    if not has_list and not _numbers_over(game, purchase.over):
        yield Fault((*path, "over"), "Il faut au moins un nombre, une case ou une liste.")
    if purchase.price not in ("", "0") and not purchase.currency:
        yield Fault((*path, "currency"), "Dites avec quel compteur ce prix se paie.")
    for block in game.definition.named([purchase.currency]):
        if getattr(block, "kind", "") not in ("counter", "boxes", "clock", "number", "dots"):
            yield Fault((*path, "currency"), f"« {block.name} » ne compte pas de points.")


def _roll(game: WithBlocks, path: Path, roll: Roll) -> Faults:
    for place, outcome in enumerate(roll.outcomes[:-1]):
        if not outcome.when:
            message = "Sans condition, cette issue cache les suivantes : mettez-la en dernier."
            yield Fault((*path, "outcomes", place, "when"), message)


def _action(game: WithBlocks, path: Path, action: Action) -> Faults:
    if action.on == "condition" and not action.requires:
        yield Fault((*path, "requires"), "Écrivez la condition qui la déclenche.")
    if action.on != "button" and action.by == "npc":
        yield Fault((*path, "on"), "Un PNJ n’agit que par un bouton.")
    if action.on in ("start", "round", "fight") and action.by == "table":
        yield Fault((*path, "on"), "Ce moment est celui d’un personnage, pas de la table.")


def _effect(game: WithBlocks, path: Path, effect: Effect) -> Faults:
    if not effect.target:
        yield Fault((*path, "target"), "Dites ce que cet effet change.")
    elif getattr(at(game.definition, path[:2]), "by", "") == "table":
        for block in game.definition.named([effect.target.partition(".")[0]]):
            if not getattr(block, "shared", False):
                message = f"« {block.name} » est à un personnage, et non commun à la table."
                yield Fault((*path, "target"), message)


def _stat(game: WithBlocks, path: Path, stat: Stat) -> Faults:
    if not stat.min <= stat.start <= stat.max:
        yield Fault((*path, "start"), "Le départ doit tenir entre le minimum et le maximum.")


def _formula_given(game: WithBlocks, path: Path, block: Any) -> Faults:
    if not block.formula:
        yield Fault((*path, "formula"), "La formule est vide.")


_CHECKS: dict[Any, Any] = {
    Field | Value | Tracker | Group | List | Table | Question | DiceGroup | Stat: _readable_name,
    Field | Question: _choices,
    Value | DiceGroup: _formula_given,
    Field: _field,
    Question: _question,
    Tracker: _tracker,
    Table: _table,
    Item: _item,
    List: _list,
    Budget: _budget,
    Purchase: _purchase,
    Roll: _roll,
    Action: _action,
    Effect: _effect,
    Stat: _stat,
}
