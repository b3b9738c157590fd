"""What a house entry points at: other entries, the traits it requires, its modifiers' targets."""

from collections.abc import Iterator, Mapping
from typing import Any

from rules.catalogue import Catalogue, Entry, UnknownEntry
from rules.engine.references import references, resolved
from rules.errors import Refusal
from rules.modifiers import Modifier
from rules.prerequisites import Requirement
from rules.state import State
from rules.text import nearest, slug

Names = Mapping[str, str]


class _Vocabulary:
    """The ids that an entry may name, each by itself, by its label or by an alias."""

    def __init__(self, labels: Names, fault: str, aliases: Names) -> None:
        self.labels, self.fault, self.aliases = labels, fault, aliases
        self.by_label = _by_label(labels)

    def id(self, word: str, kept: list[str]) -> str:
        """`kept` are the ids that the entry already named. They come first, listed or not."""
        if word in self.labels or word in kept:
            return word
        for id in kept:
            if slug(self.labels.get(id, id)) == word:
                return id
        if word in self.by_label:
            return self.by_label[word]
        if self.aliases.get(word) in self.labels:
            return self.aliases[word]
        labels = {id: id for id in kept} | dict(self.labels)
        by_label = _by_label(labels)
        near = nearest(word, by_label)
        hint = f" Le plus proche : « {labels[by_label[near]]} »." if near else ""
        raise Refusal(f"{self.fault} : « {word.replace('_', ' ')} ».{hint}")


def _by_label(labels: Names) -> dict[str, str]:
    """Of two ids with one label, the first wins."""
    return {slug(label): id for id, label in reversed(list(labels.items()))}


class Linker:
    """Links any number of entries, and reads the traits' and targets' labels only once."""

    def __init__(self, catalogue: Catalogue, traits: Names, targets: Names) -> None:
        self.catalogue = catalogue
        aliases = {
            slug(alias): entry.id
            for kind in catalogue.kinds.values()
            for entry in catalogue.all(kind, hidden=True)
            if entry.id in traits or entry.id in targets
            for alias in entry.aliases
        }
        self.traits = _Vocabulary(traits, "Prérequis inconnu", aliases)
        self.targets = _Vocabulary(targets, "Cible de modificateur inconnue", aliases)

    def linked(self, entry: Entry, old: Entry | None) -> Entry:
        """The entry with every name turned into an id. What it already pointed at may stay."""
        required = _required(old)
        aimed = [one.target for one in _states(old) if isinstance(one, Modifier)]
        try:
            found: Entry = self._link(resolved(entry, self.catalogue), required, aimed)
        except UnknownEntry as unknown:
            raise Refusal(unknown.worded) from None
        if found.id in _required(found) and found.id not in required:
            raise Refusal("Une entrée ne peut pas être son propre prérequis.")
        return found

    def _link(self, value: Any, required: list[str], aimed: list[str]) -> Any:
        if isinstance(value, str | int):  # Most fields, and pydantic's `isinstance` is slow.
            return value
        if isinstance(value, tuple):
            return tuple(self._link(item, required, aimed) for item in value)
        if isinstance(value, dict):
            return {key: self._link(item, required, aimed) for key, item in value.items()}
        if isinstance(value, Modifier):
            return value.but(target=self.targets.id(value.target, aimed))
        if isinstance(value, Requirement) and value.trait:
            return value.but(trait=self.traits.id(value.trait, required))
        if isinstance(value, State):
            fields = self._link(vars(value), required, aimed)
            if fields != vars(value):
                return value.but(**fields)
        return value


def linked(
    entry: Entry, old: Entry | None, catalogue: Catalogue, traits: Names, targets: Names
) -> Entry:
    """`Linker.linked`, for a single entry."""
    return Linker(catalogue, traits, targets).linked(entry, old)


def uses(entry: Entry, kind_id: str, id: str) -> bool:
    """Whether the entry would point at nothing without this other one."""
    aimed = any(isinstance(one, Modifier) and one.target.endswith(id) for one in _states(entry))
    return aimed or id in _required(entry) or (kind_id, id) in references(entry)


def _required(entry: Entry | None) -> list[str]:
    return [one.trait for one in _states(entry) if isinstance(one, Requirement) and one.trait]


def _states(value: Any) -> Iterator[State]:
    if isinstance(value, State):
        yield value
        value = vars(value)
    if isinstance(value, dict | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            if not isinstance(item, str | int):
                yield from _states(item)
