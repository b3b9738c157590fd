"""The editor's intents. Each changes one thing in the latest draft, under the project's lock."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from urllib.parse import urlencode

from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse

from rules.definitions import files
from rules.definitions.definition import Definition
from rules.definitions.paths import Path
from rules.errors import Refusal
from rules.state import Json
from rules.text import clean
from sheets.common.intents import Done, intent, intent_key, param
from sheets.workshop import projects
from sheets.workshop.editor import adding, arranging, changing, overwriting
from sheets.workshop.editor.addresses import address_of, locate
from sheets.workshop.editor.changing import Edit
from sheets.workshop.editor.overwriting import Setting
from sheets.workshop.models import Project

_KEYS = 200
_UNDOS = 20
_VERSIONS = 50
"""How far back a removed block's id is looked for."""

Editing = Callable[[Project, Definition, Path], Edit]


def page_url(project: Project, address: str) -> str:
    return f"{project.get_absolute_url()}?{urlencode({'bloc': address or 'jeu'})}"


def once(
    request: HttpRequest, id: str, work: Callable[[Project, str], tuple[Done, Edit | None]]
) -> Done:
    """The queue sends an intent again when its reply is lost."""
    key = intent_key(request)
    with transaction.atomic():
        project = projects.own(request, id, lock=True)
        for earlier in project.recent:
            if earlier["key"] == key:
                return Done(go=earlier["go"])
        done, edit = work(project, key)
        latest = {"key": key, "go": done.go, "undo": edit.undo if edit else {}}
        if edit and edit.trace:
            latest["trace"] = edit.trace
        recent = [latest, *project.recent]
        undoable = [one for one in recent if one["undo"]][:_UNDOS]
        plain = [one for one in recent if not one["undo"]][:_KEYS]
        project.recent = undoable + plain
        project.save(update_fields=["recent"])
    return done


def _apply(request: HttpRequest, id: str, editing: Editing) -> Done:
    def work(project: Project, key: str) -> tuple[Done, Edit]:
        draft = projects.draft_of(project)
        edit = editing(project, draft, locate(draft, param(request, "bloc")))
        if edit.definition is not draft:
            projects.store(project, edit.definition)
        done = Done(edit.sentence, edit.detail)
        if edit.undo:
            done = replace(done, undo=reverse("workshop-restore", args=[id, key]))
        if edit.shows is not None:
            done = replace(done, go=page_url(project, address_of(edit.definition, edit.shows)))
        return done, edit

    return once(request, id, work)


def _text(request: HttpRequest, name: str) -> str:
    return clean(param(request, name))


@intent
def change(request: HttpRequest, id: str) -> Done:
    attribute, text = _text(request, "champ"), _text(request, "valeur")
    column, how = _text(request, "colonne"), _text(request, "geste")
    seen, writer = _text(request, "version")[:64], _text(request, "_writer")[:64]

    def editing(project: Project, draft: Definition, path: Path) -> Edit:
        if how == "etendre":
            return changing.spread(draft, path)
        if how:
            return changing.change_names(draft, path, attribute, how, text)
        setting = Setting(path, attribute, column)
        return overwriting.change(
            draft, setting, text, seen=seen, writer=writer, recent=project.recent
        )

    return _apply(request, id, editing)


@intent
def add(request: HttpRequest, id: str) -> Done:
    wanted = adding.Wanted(
        _text(request, "noms"), _text(request, "sorte"), _text(request, "modele")
    )

    def editing(project: Project, draft: Definition, path: Path) -> Edit:
        edit = adding.add(draft, path, _text(request, "champ"), wanted, _past(project))
        if param(request, "rester"):
            return replace(edit, shows=None)
        return edit

    return _apply(request, id, editing)


def _past(project: Project) -> adding.Past:
    def versions() -> Iterator[Definition]:
        latest = project.versions.order_by("-number")[:_VERSIONS]
        return map(files.parse, latest.values_list("definition__data", flat=True))

    undos = [one["undo"] for one in project.recent]
    return adding.Past([one for one in undos if "id" in one.get("piece", ())], versions)


@intent
def move(request: HttpRequest, id: str) -> Done:
    where = _text(request, "vers")
    return _apply(request, id, lambda project, draft, path: arranging.move(draft, path, where))


@intent
def remove(request: HttpRequest, id: str) -> Done:
    return _apply(request, id, lambda project, draft, path: arranging.remove(draft, path))


def _undone(draft: Definition, undo: Json) -> Edit:
    if "text" not in undo:
        return arranging.restore(draft, undo)
    # As a change of its own, so that a name which comes back does so in the formulas too.
    setting = Setting(locate(draft, undo["address"]), undo["attribute"], undo["column"])
    return replace(setting.change(draft, undo["text"]), sentence="L’autre changement est revenu")


@intent
def restore(request: HttpRequest, id: str, key: str) -> Done:
    def editing(project: Project, draft: Definition, path: Path) -> Edit:
        for earlier in project.recent:
            if earlier["key"] == key and earlier["undo"]:
                edit = _undone(draft, earlier["undo"])
                earlier["undo"] = {}
                return edit
        raise Refusal("Ce changement est déjà annulé, ou trop ancien pour l’être.")

    return _apply(request, id, editing)
