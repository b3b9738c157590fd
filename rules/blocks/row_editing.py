"""Adding a row to a list, changing it and removing it. Each list has an action of its own."""

from functools import partial
from typing import Annotated, Any

from pydantic import Field, create_model

from rules.actions import Action, Args
from rules.blocks import editing, purchases, row_renaming, writing
from rules.blocks.catalogue import ListEntry, cell_name
from rules.blocks.constraints import lacking, upheld
from rules.blocks.editing import Whole
from rules.blocks.purchases import NEW_ROW, Quote
from rules.blocks.reader import Reader
from rules.blocks.rows import Listed, Row
from rules.definitions.sheet import NUMERIC, List
from rules.errors import Refusal
from rules.forms import Button, Choice, Fixed, Form, Hidden, Notice, Option, Part, Text
from rules.scene import Scene
from rules.state import Id, Int, Json, Label, Prose
from rules.text import figure

AnyScene = Scene[Any, Any]


class Write(Args):
    """Each list adds one argument per column."""

    ligne: Id = ""
    """The row to change; none adds one."""
    entree: Id | None = None
    nom: Annotated[Label, Field(title="Nom")] | None = None
    retirer: bool = False
    achat: Id = ""
    prix: Int | None = None


def name_of(plan: List) -> str:
    return f"bloc_ligne_{plan.id}"


def action_for(plan: List) -> Action:
    columns: dict[str, Any] = {}
    for column in plan.columns:
        kind: Any = Whole if column.kind in NUMERIC else {"tick": bool}.get(column.kind, Prose)
        columns[cell_name(column)] = (kind | None, Field(None, title=column.name))
    args = create_model("Write", __base__=Write, **columns)
    run, form = partial(_write, plan), partial(_form, plan)
    return Action(name_of(plan), run, args, form, "sheet", "player", "any", "fiche", "")


def _entry(listed: Listed, args: Write) -> ListEntry | None:
    entry = listed.entry(args.entree) if args.entree else None
    if args.entree and (entry is None or entry.hidden):
        raise Refusal(f"{listed.label} : ce choix n’est pas, ou plus, au catalogue.")
    return entry


def _quote(listed: Listed, args: Write) -> Quote | None:
    if not args.achat:
        return None
    return purchases.quote_for(listed.reader, args.achat, args.entree or NEW_ROW, listed.plan.id)


def _row(listed: Listed, args: Write) -> Row:
    if not args.ligne:
        return listed.trial(_entry(listed, args))
    row = writing.row_at(listed.reader, args.ligne)
    if row.plan is not listed.plan:
        raise Refusal(writing.GONE)
    return row


def _form(plan: List, scene: AnyScene, args: Write) -> Form:
    listed = Reader.of(scene).thing(plan)
    row, quote = _row(listed, args), _quote(listed, args)
    parts: list[Part] = [Hidden("ligne"), Hidden("achat")]
    start: Json = {}
    if not args.ligne:
        parts += [Hidden("entree")] if quote else _catalogue_parts(listed, row)
    if row.entry is None and (plan.free or args.ligne):
        parts.append(Text("nom", "Nom"))
        start["nom"] = row.label if args.ligne else ""
    # A catalogue's entry comes as it is; its row can be changed afterwards.
    for cell in row.columns() if args.ligne or (row.entry is None and plan.free) else ():
        if scene.arbiter or not editing.is_locked(listed.reader, cell):
            part, start[cell_name(cell.field)] = editing.part_for(cell, cell_name(cell.field))
            parts.append(part)
    if quote:
        parts.append(Fixed("Prix", quote.purchase.currency, figure(quote.price)))
    if args.ligne:
        buttons = [Button("Enregistrer", {}), Button("Retirer de la fiche", {"retirer": True})]
        return Form(row.label, parts, buttons=buttons, start=start)
    return Form(
        plan.name, parts, "Acheter" if quote else "Ajouter", preview=bool(row.entry), start=start
    )


def _catalogue_parts(listed: Listed, row: Row) -> list[Part]:
    game, reader = listed.reader.game, listed.reader
    held = {one.stored.entry for one in listed.members() if not listed.plan.repeats}
    options = [
        Option(entry.id, entry.name, origin=entry.origin)
        for entry in listed.entries()
        if entry.id not in held
    ]
    if not options:
        return [] if listed.plan.free else [Notice("Le catalogue n’a plus rien à proposer.")]
    if listed.plan.free:
        options.insert(0, Option("", "Écrire la mienne"))
    parts: list[Part] = [Choice("entree", "Au catalogue", options=options, style="menu")]
    if row.entry is not None:
        told = " ".join(filter(None, (row.entry.text, game.bonus_phrase(row.entry, reader.book))))
        parts += [Notice(told)] if told else []
        parts += [Notice(lacking(reader, row), "warn")] if lacking(reader, row) else []
    return parts


def _write(plan: List, scene: AnyScene, args: Write) -> str:
    listed = Reader.of(scene).thing(plan)
    if scene.sheet.stage == "retired":
        raise Refusal(f"{scene.name} a pris sa retraite : sa fiche ne change plus.")
    row = _row(listed, args)
    with upheld(scene):
        if not args.ligne:
            return _add(scene, listed, row, args)
        if args.retirer:
            writing.remove_rows(scene, [row.id])
            return f"{scene.name} : une ligne quitte « {plan.name} »"
        if args.nom is not None and row.entry is None:
            row_renaming.rename(scene, row, args.nom)
        _fill(scene, row, row.id, args)
    return f"{scene.name} : une ligne de « {plan.name} » change"


def _add(scene: AnyScene, listed: Listed, row: Row, args: Write) -> str:
    plan, reader, quote = listed.plan, listed.reader, _quote(listed, args)
    playing = scene.sheet.stage == "play"
    if playing and quote is None and plan.id in purchases.sold(reader) and not scene.arbiter:
        raise Refusal(f"En jeu, « {plan.name} » ne s’allonge que par la progression, ou par le MJ.")
    if row.entry is None and not plan.free:
        raise Refusal(f"{plan.name} : choisissez une entrée du catalogue.")
    if row.entry is None and not args.nom:
        raise Refusal("Nom : ce texte ne peut pas être vide.")
    if row.entry and not plan.repeats and any(one.entry == row.entry for one in listed.members()):
        raise Refusal(f"{row.label} est déjà sur la fiche.")
    name = row.label if row.entry else args.nom or ""
    ref = writing.add_row(scene, plan, name, row.entry, {})
    _fill(scene, row, ref, args)
    if quote is not None:
        if not playing:
            raise Refusal(f"Terminez d’abord la création : {scene.name} n’est pas encore en jeu.")
        return purchases.pay(scene, quote, args.prix, name)
    return f"{scene.name} : une ligne s’ajoute à « {plan.name} »"


def _fill(scene: AnyScene, row: Row, ref: str, args: Write) -> None:
    """Only what differs is stored, so that the other cells keep following the catalogue."""
    changed = []
    for cell in row.columns():
        given = getattr(args, cell_name(cell.field))
        if given is None or given == editing.part_for(cell, "")[1]:
            continue
        if editing.is_locked(row.reader, cell) and not scene.arbiter:
            raise Refusal(f"En jeu, {cell.label} ne change que par la progression, ou par le MJ.")
        target = writing.field_at(Reader.of(scene), cell.id, ref)
        writing.store(scene, target, editing.cell_for(cell, given))
        changed.append(cell)
    for cell in changed:
        editing.check(scene, cell, ref)
