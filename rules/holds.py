"""A hold between two fighters, each a character or a short-form NPC.

Both sides keep the same random `ref`, so neither names the other's record: a sheet may be exported
or read by a player, and the other side may be an NPC that is hidden later. The game keeps what the
hold does. Its sheet has a field `prise`, and an NPC has that key in its `details`.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from rules.draft import new_id
from rules.errors import Refusal
from rules.fight import fighter, is_hidden
from rules.forms import Choice, Option
from rules.records import Npc, Record, Sheet
from rules.scene import Scene
from rules.state import Id, Label, State
from rules.text import by_name

S = TypeVar("S", bound=Scene[Any, Any])
_FIELD = "prise"


class Link(State):
    ref: Id = ""
    avec: Label = ""
    """The other side's name, if there is one that players know."""


_FREE = Link()


def link_of(record: Record | None) -> Link:
    if isinstance(record, Npc):
        return Link.parse(record.details[_FIELD]) if _FIELD in record.details else _FREE
    return getattr(record, _FIELD, _FREE)


def _record(scene: Scene[Any, Any]) -> Sheet | Npc:
    return scene.find(Npc, scene.id) or scene.sheet


def _store(scene: Scene[Any, Any], link: Link) -> None:
    record = _record(scene)
    if isinstance(record, Sheet):
        scene.update(**{_FIELD: link})
        return
    details = {key: value for key, value in record.details.items() if key != _FIELD}
    if link.ref:
        details[_FIELD] = link.dump()
    scene.put(scene.id, record.but(details=details))


def _everyone(scene: S) -> list[S]:
    return [type(scene)(scene.draft, id) for id in [*scene.all(scene.game.sheet), *scene.all(Npc)]]


def _sides(scene: S, ref: str) -> list[S]:
    return [one for one in _everyone(scene) if link_of(_record(one)).ref == ref]


def partner(scene: S) -> S | None:
    ref = link_of(_record(scene)).ref
    if not ref:
        return None
    return next((one for one in _sides(scene, ref) if one.id != scene.id), None)


def opponents(scene: S) -> list[S]:
    """Those in play and in sight, by name."""
    others = [one for one in _everyone(scene) if one.id != scene.id]
    others.sort(key=lambda one: by_name(one.name))
    return [one for one in others if fighter(scene.draft, one.id) and not is_hidden(_record(one))]


def opponent(scene: S, id: str) -> S | None:
    """For an id that a player sends; None for nobody in particular."""
    found = next((one for one in opponents(scene) if one.id == id), None)
    if id and found is None:
        raise Refusal("Cet adversaire n’est pas en jeu à cette table.")
    return found


def opponent_choice(among: list[S]) -> Choice:
    options = [Option("", "Personne en particulier"), *(Option(one.id, one.name) for one in among)]
    return Choice(
        "adversaire", "Avec qui ?", "La prise est aussi notée de son côté.", options, "menu"
    )


def partner_id(scene: S) -> str:
    """For a form to start on."""
    other = partner(scene)
    return other.id if other and not is_hidden(_record(other)) else ""


def check_free(scene: S, other: S) -> None:
    rival = partner(other)
    if rival and rival.id != scene.id:
        raise Refusal(f"{other.name} est déjà aux prises avec quelqu’un d’autre.")


def tie(scene: S, other: S | None) -> None:
    """With no `other`, the hold is with someone whom Tablée does not know."""
    ref = new_id("prise")
    _store(scene, Link(ref=ref, avec=_known_name(other)))
    if other:
        _store(other, Link(ref=ref, avec=_known_name(scene)))


def _known_name(scene: Scene[Any, Any] | None) -> str:
    return "" if scene is None or is_hidden(_record(scene)) else scene.name


def end(scene: S, release: Callable[[S], None]) -> None:
    """End the subject's hold on both sides. `release` clears what the game keeps of it on one."""
    ref = link_of(_record(scene)).ref
    for one in _sides(scene, ref) if ref else ():
        release(one)
        _store(one, _FREE)


def follow(scene: S, holding: Callable[[S], bool], release: Callable[[S], None]) -> None:
    """For `Game.follow_up`: when one side falls, lets go or leaves the scene, both are free."""
    draft = scene.draft
    for key, new in list(draft.edits.items()):
        old = draft.original(key)
        ref = link_of(old).ref
        if not ref:
            continue
        stays = fighter(draft, key[1]) and link_of(new).ref == ref
        vanishes = is_hidden(new) and not is_hidden(old)
        if stays and not vanishes and holding(type(scene)(draft, key[1])):
            continue
        # A hidden NPC's own entry is secret, and may change nothing on a player's sheet.
        secret = is_hidden(old) and scene.id in ("", key[1])
        for one in _sides(scene, ref):
            if not secret or _record(one).audience() == "gm":
                release(one)
                _store(one, _FREE)
