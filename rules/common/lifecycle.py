"""A character's life: naming, finishing, exceptions, overrides and retirement."""

from typing import Annotated, Any

from pydantic import Field

from rules.actions import Actions, Args
from rules.errors import Refusal
from rules.forms import Choice, Form, Notice, Number, Option, Toggle
from rules.records import Sheet, Waiver
from rules.scene import Scene
from rules.state import MAX_ITEMS, Id, Int, Name
from rules.text import count, figure, listing, of
from rules.values import Value

actions = Actions()
AnyScene = Scene[Sheet, Any]
_REVIEW = "revoir"


class Rename(Args):
    nom: Annotated[Name, Field(title="Nom")]


@actions.add("renommer", stage="any", topic="fiche")
def rename(scene: AnyScene, args: Rename) -> str:
    old = scene.name
    scene.update(name=args.nom)
    scene.game.renamed(scene, old)
    return f"{old} s’appelle désormais {args.nom}"


@actions.add("renommer_table", on="table", topic="table")
def rename_table(scene: AnyScene, args: Rename) -> str:
    scene.share(scene.table.but(name=args.nom))
    return f"La table s’appelle désormais « {args.nom} »"


class ChooseConcept(Args):
    id: Id


@actions.add("choisir_concept", stage="creation", topic="creation")
def choose_concept(scene: AnyScene, args: ChooseConcept) -> str:
    for concept in scene.game.concepts:
        if concept.id == args.id:
            scene.update(concept=concept.name)
            return f"Le concept {of(scene.name)} change"
    raise Refusal("Ce concept n’est pas de ceux que Tablée propose pour ce jeu.")


@actions.add("completer", stage="creation", topic="creation")
def complete(scene: AnyScene, args: Args) -> str:
    before = scene.sheet
    scene.game.complete(scene)
    if scene.sheet == before and (problems := scene.game.open_problems(before, scene.book)):
        raise Refusal(f"Il ne reste rien à tirer au hasard. {problems[0].message}")
    return f"Le hasard complète la fiche {of(scene.name)}"


@actions.add("terminer", stage="creation", topic="fiche")
def finish(scene: AnyScene, args: Args) -> str:
    if problems := scene.game.open_problems(scene.sheet, scene.book):
        raise Refusal(f"La fiche n’est pas encore en règle. {problems[0].message}")
    _enter_play(scene)
    return f"{scene.name} entre en jeu"


@actions.add("soumettre", stage="creation", topic="fiche")
def submit(scene: AnyScene, args: Args) -> str:
    if not scene.at_table:
        raise Refusal("Sans table, c’est à vous d’accepter les exceptions.")
    scene.update(submitted=True)
    _forget_review(scene)
    return f"La fiche {of(scene.name)} attend l’accord du MJ"


@actions.add("renvoyer", who="gm", stage="creation", topic="fiche")
def send_back(scene: AnyScene, args: Args) -> str:
    scene.update(submitted=False)
    _forget_review(scene)
    scene.propose("Le MJ vous demande de revoir la fiche", fleeting=False, code=_REVIEW)
    return f"La fiche {of(scene.name)} est à revoir"


def _forget_review(scene: AnyScene) -> None:
    for id in scene.waiting(code=_REVIEW):
        scene.withdraw(id)


class Accept(Args):
    vus: tuple[str, ...] = ()
    """The keys of the problems on the approver's screen."""


@actions.add("accepter", who="gm", stage="any", topic="fiche")
def accept(scene: AnyScene, args: Accept) -> str:
    problems = scene.game.open_problems(scene.sheet, scene.book)
    if unseen := [problem for problem in problems if not problem.keys & set(args.vus)]:
        raise Refusal(f"La fiche a changé depuis votre lecture. {unseen[0].message}")
    by = "le MJ" if scene.at_table else "son joueur"
    waivers = [Waiver(key=problem.key, message=problem.message, by=by) for problem in problems]
    scene.update(exceptions=(*_earlier_waivers(scene, len(waivers)), *waivers))
    for problem in problems:
        scene.note(problem.message.rstrip("."))
    granted = count(len(waivers), "exception acceptée", "exceptions acceptées")
    if scene.sheet.stage != "creation":
        return f"{scene.name} : {granted}"
    if scene.sheet.submitted and not scene.draft.actor.plays_subject:
        text = f"{granted.capitalize()}." if waivers else ""
        scene.propose("Le MJ accepte la fiche", text=text)
    _enter_play(scene)
    return f"{scene.name} entre en jeu" + (f", {granted}" if waivers else "")


def _earlier_waivers(scene: AnyScene, coming: int) -> list[Waiver]:
    """When the list is full, those whose rule is no longer broken make room."""
    waivers = list(scene.sheet.exceptions)
    if len(waivers) + coming <= MAX_ITEMS:
        return waivers
    broken = {key for one in scene.game.problems(scene.sheet, scene.book) for key in one.keys}
    return [waiver for waiver in waivers if waiver.key in broken]


def _enter_play(scene: AnyScene) -> None:
    _forget_review(scene)
    scene.update(stage="play", submitted=False)
    scene.game.start_play(scene)


@actions.add("rouvrir", who="gm", topic="fiche")
def reopen(scene: AnyScene, args: Args) -> str:
    scene.update(stage="creation")
    return f"La création {of(scene.name)} est rouverte"


def _retire_form(scene: AnyScene, args: Args) -> Form:
    text = "La fiche se lira encore, sans se jouer. « Reprendre du service » la remettra en jeu."
    return Form("Prendre sa retraite", [Notice(text)], "Prendre sa retraite")


@actions.add("retraite", form=_retire_form, topic="fiche")
def retire(scene: AnyScene, args: Args) -> str:
    scene.game.leave_table(scene)
    scene.update(stage="retired")
    return f"{scene.name} prend sa retraite"


@actions.add("reprendre", stage="any", topic="fiche")
def come_back(scene: AnyScene, args: Args) -> str:
    if scene.sheet.stage != "retired":
        raise Refusal(f"{scene.name} n’est pas à la retraite.")
    scene.update(stage="play")
    return f"{scene.name} reprend du service"


class Override(Args):
    valeur: Id = ""
    manuel: bool = True
    total: Annotated[Int, Field(title="Nouvelle valeur")] | None = None


def _overridden(scene: AnyScene, args: Override) -> tuple[str, Value]:
    values = scene.game.adjustable(scene.sheet, scene.book)
    id = args.valeur or next(iter(values), "")
    if id not in values:
        labels = listing(value.label for value in values.values())
        raise Refusal(f"Valeur calculée inconnue. Celles qui s’ajustent : {labels}.")
    return id, values[id]


def _override_form(scene: AnyScene, args: Override) -> Form:
    _, value = _overridden(scene, args)
    values = scene.game.adjustable(scene.sheet, scene.book)
    options = [Option(id, one.label) for id, one in values.items()]
    low, high = scene.game.adjustment_range
    return Form(
        "Ajuster à la main",
        [
            Choice("valeur", "Valeur", options=options, style="menu"),
            Notice(f"{value.label} {figure(value.total)} = {value.formula}"),
            Toggle("manuel", "Imposer une valeur", "Décochez pour revenir au calcul."),
            *(
                [Number("total", "Nouvelle valeur", low=low, high=high, start=value.total)]
                if args.manuel
                else []
            ),
        ],
    )


@actions.add("ajuster", form=_override_form, who="gm", stage="any", topic="fiche")
def override(scene: AnyScene, args: Override) -> str:
    id, value = _overridden(scene, args)
    overrides = {key: total for key, total in scene.sheet.overrides.items() if key != id}
    if not args.manuel:
        scene.update(overrides=overrides)
        return f"{scene.name} : {value.label} revient au calcul"
    total = value.total if args.total is None else args.total
    low, high = scene.game.adjustment_range
    if args.total is not None and not low <= total <= high:
        raise Refusal(f"Nouvelle valeur : il faut un nombre de {figure(low)} à {figure(high)}.")
    scene.update(overrides=overrides | {id: total})
    return f"{scene.name} : {value.label} passe à {figure(total)}, à la main"
