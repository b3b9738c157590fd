"""What a house entry points at: other entries, the traits it requires, its modifiers' targets."""

from collections.abc import Iterator, Mapping
from typing import Any

from rules.catalogue import Catalogue, Entry, UnknownEntry
from rules.errors import Refusal
from rules.modifiers import Modifier
from rules.prerequisites import Requirement
from rules.references import references, resolved
from rules.state import State
from rules.text import nearest, slug

Names = Mapping[str, str]


def linked(
    entry: Entry, old: Entry | None, catalogue: Catalogue, traits: Names, targets: Names
) -> Entry:
    """The entry with every name turned into an id. What it already pointed at may stay."""
    traits = {id: id for id in _required(old)} | dict(traits)
    targets = {m.target: m.target for m in _states(old) if isinstance(m, Modifier)} | dict(targets)
    try:
        found: Entry = _link(resolved(entry, catalogue), traits, targets)
    except UnknownEntry as unknown:
        raise Refusal(unknown.worded) from None
    if found.id in _required(found) and found.id not in _required(old):
        raise Refusal("Une entrée ne peut pas être son propre prérequis.")
    return found


def uses(entry: Entry, kind_id: str, id: str) -> bool:
    """Whether the entry would point at nothing without this other one."""
    aimed = any(isinstance(one, Modifier) and one.target.endswith(id) for one in _states(entry))
    return aimed or id in _required(entry) or (kind_id, id) in references(entry)


def _link(value: Any, traits: Names, targets: Names) -> Any:
    if isinstance(value, tuple):
        return tuple(_link(item, traits, targets) for item in value)
    if isinstance(value, dict):
        return {key: _link(item, traits, targets) for key, item in value.items()}
    if isinstance(value, Modifier):
        return value.but(target=_id(value.target, targets, "Cible de modificateur inconnue"))
    if isinstance(value, Requirement) and value.trait:
        return value.but(trait=_id(value.trait, traits, "Prérequis inconnu"))
    if isinstance(value, State):
        return value.but(**_link(dict(value), traits, targets))
    return value


def _id(word: str, names: Names, fault: str) -> str:
    if word in names:
        return word
    by_label = {slug(label): id for id, label in reversed(list(names.items()))}
    if word in by_label:
        return by_label[word]
    near = nearest(word, by_label)
    hint = f" Le plus proche : « {names[by_label[near]]} »." if near else ""
    raise Refusal(f"{fault} : « {word.replace('_', ' ')} ».{hint}")


def _required(entry: Entry | None) -> list[str]:
    return [one.trait for one in _states(entry) if isinstance(one, Requirement) and one.trait]


def _states(value: Any) -> Iterator[State]:
    if isinstance(value, State):
        yield value
        value = dict(value)
    if isinstance(value, dict | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _states(item)
