"""Changing rulings: a table's, or those that a lone character keeps. No figure is rewritten."""

from typing import Any

from rules.actions import Actions, Args
from rules.engine.switched_entries import follow_hidden, with_switched_copies
from rules.errors import Refusal
from rules.records import Sheet
from rules.rulings import Setting
from rules.scene import Scene
from rules.state import Id, Json, Line
from rules.text import figure, suggestion

actions = Actions()
AnyScene = Scene[Sheet, Any]


class SetRuling(Args):
    reglage: Id
    valeur: Line = ""


@actions.add("regler", on="table", topic="table")
@actions.add("regler_seul", stage="any", topic="fiche")
def set_ruling(scene: AnyScene, args: SetRuling) -> str:
    line = _line(scene, args.reglage)
    rulings = store_rulings(scene, {line.id: args.valeur.replace("−", "-")})
    return f"Règle changée. {line.label} : {line.shown(getattr(rulings, line.id))}"


class Confirm(Args):
    reglage: Id
    confirme: bool = True
    valeur: Line | None = None
    """The value that the GM was looking at, since another tab may have changed it."""


@actions.add("confirmer_regle", on="table", topic="table")
@actions.add("confirmer_regle_seul", stage="any", topic="fiche")
def confirm(scene: AnyScene, args: Confirm) -> str:
    line = _line(scene, args.reglage)
    if line.unofficial:
        raise Refusal(f"« {line.label} » est écrit pour Tablée : aucun livre ne le confirme.")
    if not line.confirmable:
        raise Refusal(f"« {line.label} » n’est pas une supposition : il n’y a rien à confirmer.")
    shown = line.shown(getattr(scene.rulings, line.id))
    others = [id for id in scene.rulings.confirmees if id != line.id]
    if not args.confirme:
        store_rulings(scene, {"confirmees": others})
        return f"Règle qui n’est plus confirmée. {line.label} : {shown}"
    if args.valeur not in (None, shown):
        now = f"{line.label} : {shown}."
        raise Refusal(f"Cette règle vient de changer, et rien n’est confirmé. {now}")
    store_rulings(scene, {"confirmees": [*others, line.id]})
    return f"Règle confirmée d’après le livre. {line.label} : {shown}"


class ConfirmEntry(Args):
    type: Id
    id: Id
    confirme: bool = True


@actions.add("confirmer_entree", on="table", topic="table")
def confirm_entry(scene: AnyScene, args: ConfirmEntry) -> str:
    kind = scene.book.catalogue.kind(args.type)
    entry = scene.book.get(kind, args.id)
    key = f"{kind.id}.{entry.id}"
    others = [one for one in scene.rulings.entrees_confirmees if one != key]
    if not args.confirme:
        store_rulings(scene, {"entrees_confirmees": others})
        return f"{kind.label} : le MJ ne confirme plus « {entry.name} »"
    if not scene.game.may_confirm(kind, entry):
        raise Refusal(
            f"« {entry.name} » n’est pas une supposition sur le livre : il n’y a rien à confirmer."
        )
    store_rulings(scene, {"entrees_confirmees": sorted([*others, key])})
    return f"{kind.label} : le MJ confirme « {entry.name} » d’après le livre"


def _line(scene: AnyScene, id: str) -> Setting:
    settings: dict[str, Setting] = scene.game.rulings.settings()
    if id not in settings:
        raise Refusal(f"Règle inconnue : « {id} ».{suggestion(id, settings)}")
    return settings[id]


class SetPreset(Args):
    lecture: Id


@actions.add("lecture", on="table", topic="table")
@actions.add("lecture_seul", stage="any", topic="fiche")
def set_preset(scene: AnyScene, args: SetPreset) -> str:
    presets = scene.game.presets
    if args.lecture not in presets:
        raise Refusal(f"Lecture inconnue : « {args.lecture} ».{suggestion(args.lecture, presets)}")
    settings = scene.game.rulings.settings()
    defaults = {id: settings[id].default for preset in presets.values() for id in preset.values}
    store_rulings(scene, defaults | dict(presets[args.lecture].values))
    return f"Les règles suivent désormais : {presets[args.lecture].label}"


def store_rulings(scene: AnyScene, lines: Json) -> Any:
    if scene.id and scene.at_table:
        raise Refusal("Ce personnage suit les règles de sa table.")
    rulings = scene.rulings.but(**lines)
    if "confirmees" not in lines:
        # The GM confirmed a value, not its line.
        old, new = dict(scene.rulings), dict(rulings)
        same = [id for id in rulings.confirmees if old[id] == new[id]]
        rulings = rulings.but(confirmees=same)
    catalogues = [scene.game.catalogue_under(one) for one in (scene.rulings, rulings)]
    if scene.id:
        scene.put(scene.id, with_switched_copies(scene.draft, scene.sheet, *catalogues))
        scene.update(rulings=rulings.changed())
        return rulings
    sheets = [one for one in scene.everyone() if one.sheet.stage != "retired"]
    before = [_readings(one) for one in sheets]
    scene.share(scene.table.but(rulings=rulings.changed()))
    for one in scene.everyone():
        kept = with_switched_copies(scene.draft, one.sheet, *catalogues)
        if kept is not one.sheet:
            scene.put(one.id, kept)
    follow_hidden(scene.draft)
    for one, old in zip(sheets, before, strict=True):
        new = _readings(one)
        effects = [line for key, line in new.items() if old.get(key) != line]
        effects += [
            f"Levé : {line}"
            for key, line in old.items()
            if key not in new and not key.startswith("prix:")
        ]
        if effects:
            text = " ".join(dict.fromkeys(effects))
            one.propose(f"Une règle a changé pour {one.name}", text=text, fleeting=False)
    return rulings


def _readings(scene: AnyScene) -> dict[str, str]:
    """All that the rules say of a sheet, to tell whether a ruling touches it."""
    game, sheet, book = scene.game, scene.sheet, scene.book
    lines = {problem.key: problem.message for problem in game.open_problems(sheet, book)}
    lines |= {
        id: f"{v.label} vaut {figure(v.total)}." for id, v in game.derived(sheet, book).items()
    }
    if sheet.stage == "play":
        lines |= {alert.title: f"{alert.title}." for alert in game.alerts(scene)}
        lines[f"prix:{game.prices(sheet, book)}"] = "Des prix en XP ont changé."
    return lines
