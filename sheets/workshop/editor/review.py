"""A draft as a page of the editor reads it: its faults, and what changed since it was published."""

import logging
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from django.urls import reverse

from rules.checks import structure
from rules.checks.checking import game_of
from rules.checks.faults import Fault
from rules.checks.leaks import leaks
from rules.checks.probing import Probing
from rules.definitions.definition import Definition
from rules.definitions.marks import Named
from rules.definitions.paths import Path, worded
from rules.text import listing
from sheets.tables.definitions import app_playing
from sheets.workshop import projects
from sheets.workshop.editor.addresses import (
    address_of,
    element_id,
    held_by,
    page_path,
    piece_path,
)
from sheets.workshop.editor.saving import page_url
from sheets.workshop.editor.trial import Trial
from sheets.workshop.editor.wording import COVER, SETTINGS
from sheets.workshop.models import Project, Version

logger = logging.getLogger(__name__)
COLLECTIONS = tuple(name for name in Definition.model_fields if held_by(Definition, name))
_NAMED = 4


@dataclass(frozen=True)
class Told:
    place: str
    message: str
    url: str


class Review:
    def __init__(self, project: Project) -> None:
        self.project, self.definition = project, projects.draft_of(project)
        self.game = game_of(self.definition)
        self.probing: Probing | None = None
        self.faults = list(structure.faults(self.game))
        try:
            self.probing = Probing(self.game)
            self.faults += self.probing.faults
        except Exception:
            # The draft is stored, and only this page lets its author mend it.
            logger.exception("The check of project %s failed", project.pk)
            message = "Tablée n’a pas su vérifier ce brouillon. Revenez sur le dernier changement."
            self.faults.append(Fault((), message))
        self.by_piece: dict[Path, list[Fault]] = defaultdict(list)
        self.by_page: dict[Path, int] = defaultdict(int)
        for fault in self.faults:
            path = piece_path(self.definition, fault.path)
            self.by_piece[path].append(fault)
            self.by_page[page_path(path)] += 1

    @cached_property
    def warnings(self) -> dict[Path, str]:
        """By formula. They do not keep the draft from being published."""
        return {one.path: one.message for one in leaks(self.game)}

    @cached_property
    def trial(self) -> Trial:
        return Trial(self.project, self.game)

    # Addresses

    def url(self, route: str, address: str, **query: str) -> str:
        given = {name: value for name, value in {"bloc": address, **query}.items() if value}
        return f"{self._routes[route]}?{urlencode(given)}"

    @cached_property
    def _routes(self) -> dict[str, str]:
        names = ("change", "add", "move", "remove", "names")
        return {name: reverse(f"workshop-{name}", args=[self.project.pk]) for name in names}

    def page(self, path: Path) -> str:
        return page_url(self.project, address_of(self.definition, path))

    def adding_page(self, holder: str, collection: str, model: str = "") -> str:
        query = {"ajout": collection, "dans": holder, "modele": model}
        given = {name: value for name, value in query.items() if value}
        return f"{self.project.get_absolute_url()}?{urlencode(given)}"

    def told(self) -> Iterator[Told]:
        for path, faults in self.by_piece.items():
            url = f"{self.page(page_path(path))}#{element_id(self.definition, path)}"
            for fault in faults:
                yield Told(worded(self.definition, fault.path), fault.message, url)

    # Since the last version

    @cached_property
    def version(self) -> Version | None:
        return self.project.versions.order_by("-number").first()

    @cached_property
    def _published(self) -> Definition | None:
        if self.version is None:
            return None
        return app_playing(self.version.definition_id).rules.definition

    @cached_property
    def marks(self) -> dict[tuple[str, str], str]:
        """« nouveau » or « modifié », by collection and id."""
        if self._published is None:
            return {}
        before, found = _blocks(self._published), {}
        for key, block in _blocks(self.definition).items():
            if key not in before:
                found[key] = "nouveau"
            elif _own(block) != _own(before[key]):
                found[key] = "modifié"
        return found

    @cached_property
    def changes(self) -> list[str]:
        old, new = self._published, self.definition
        if old is None:
            return []
        before, after = _blocks(old), _blocks(new)
        found = [after[key].name for key in self.marks]
        found += [f"{block.name} (retrait)" for key, block in before.items() if key not in after]
        for names, label in ((COVER, "la couverture"), (SETTINGS, "les réglages du jeu")):
            if any(getattr(old, name) != getattr(new, name) for name in names):
                found.append(label)
        if not found and old.dump() != new.dump():
            found.append("l’ordre des blocs")
        return found

    @property
    def summary(self) -> str:
        names = self.changes
        if len(names) > _NAMED:
            names = [*names[: _NAMED - 1], f"{len(names) - _NAMED + 1} autres"]
        text = listing(names)
        return text[:1].upper() + text[1:]


def _blocks(definition: Definition) -> dict[tuple[str, str], Named]:
    collections = ("fields", *COLLECTIONS)
    return {(name, one.id): one for name in collections for one in getattr(definition, name)}


def _own(block: Named) -> Any:
    """A group's fields have marks of their own."""
    return block.model_dump(exclude={"fields"})
