"""A secret roll brought to light, with the consequences that it withheld."""

from typing import Annotated, Any

from rules.actions import Actions, Args
from rules.changes import Change, Conflict, applied
from rules.draft import Draft
from rules.engine.results import conclude
from rules.errors import Refusal
from rules.fight import is_hidden
from rules.records import Npc, Record, Sheet
from rules.rolls import Offer, Prompt, Roll
from rules.scene import Scene
from rules.state import Id, Short
from rules.text import of

actions = Actions()
AnyScene = Scene[Sheet, Any]


class Reveal(Args):
    jet: Annotated[tuple[Id, ...], Short] = ()
    """Several, where one entry rolled for the whole party."""


@actions.add("reveler_jet", on="table", topic="jet")
def reveal_rolls(scene: AnyScene, args: Reveal) -> str:
    if not args.jet:
        raise Refusal("Choisissez le jet à révéler.")
    scene.announce()
    return "Jet révélé. " + " ; ".join(_reveal(scene, id) for id in dict.fromkeys(args.jet))


def _reveal(scene: AnyScene, id: str) -> str:
    roll = scene.get(Roll, id)
    if not roll.secret:
        raise Refusal("Ce jet est déjà connu de tous.")
    roll = roll.but(secret=False, roller=_public_name(scene, roll))
    scene.put(id, roll)
    _offer_consequences(scene, id, roll)
    return _heading(roll)


def _public_name(scene: AnyScene, roll: Roll) -> str:
    """Today's name of whoever rolled, which must be one that the players know."""
    rollers: list[Sheet | Npc | None]
    if roll.character or roll.npc:
        rollers = [scene.find(scene.game.sheet, roll.character) or scene.find(Npc, roll.npc)]
    else:
        # An older roll knows its NPC by name alone. With no namesake left, any may have rolled.
        npcs = list(scene.all(Npc).values())
        rollers = [npc for npc in npcs if npc.name == roll.roller]
        if not rollers and roll.withheld is None and any(map(is_hidden, npcs)):
            raise Refusal(f"{roll.roller} a changé de nom : ce jet pourrait trahir un PNJ caché.")
    present = [one for one in rollers if one is not None]
    if present and all(map(is_hidden, present)):
        raise Refusal(f"Ce jet trahirait {present[0].name} : révélez d’abord ce PNJ.")
    return present[0].name if present else roll.roller


def _heading(roll: Roll) -> str:
    return f"{roll.roller}, {roll.slip.title} : {roll.slip.headline}"


def _remind(scene: AnyScene, id: str, text: str) -> None:
    scene.propose(_heading(scene.get(Roll, id)), text=text, roll=id, fleeting=False)


def _offer_consequences(scene: AnyScene, id: str, roll: Roll) -> None:
    if roll.withheld is None:
        _remind(scene, id, "Ce jet n’a changé aucune fiche : reportez ses conséquences à la main.")
    elif all(change["kind"] == Prompt.record_kind for change in roll.withheld):
        _release(scene, id)  # Prompts are offers already.
    else:
        offer = Offer(label="Appliquer ses conséquences", action="appliquer_jet", args={"jet": id})
        drop = Offer(label="Laisser sans effet", action="laisser_jet", args={"jet": id})
        text = " ".join(["Rien n’est encore appliqué.", *_foreseen(scene, id)])
        scene.propose(_heading(roll), [offer, drop], text=text, roll=id, fleeting=False)


def _foreseen(scene: AnyScene, id: str) -> list[str]:
    trial = Draft(scene.game, scene.draft.world, scene.draft.actor)
    left = _release(Scene(trial), id)
    rows = conclude(trial, "", "jet").rows
    lines = [f"{row.title or 'Table'} : {row.summary}." for row in rows if row.summary]
    for row in rows:
        if isinstance(row.state, Prompt) and row.change.before is None:
            first = [offer.label for offer in row.state.offers[:1]]
            lines.append(f"Proposition : {' — '.join([row.state.heading, *first])}.")
    return lines + left


def _release(scene: AnyScene, id: str) -> list[str]:
    """Make the changes that the roll withheld, on the sheets as they now are.

    Returns a sentence for each one that no longer fits, and which is left to the GM.
    """
    roll, left = scene.get(Roll, id), []
    for stored in roll.withheld or ():
        change = Change(**stored)
        kind = scene.game.record_type(change.kind)
        current = scene.find(kind, change.id)
        try:
            new = applied(change, kind, current)
            if _faults(scene, change.id, new) - _faults(scene, change.id, current):
                raise Conflict
        except Conflict:
            left.append(_left_to_the_gm(scene, change, current))
            continue
        holder = new.holder(change.id) if new else ""
        if not holder or scene.find(scene.game.sheet, holder):
            scene.draft.edits[change.kind, change.id] = new
    scene.put(id, roll.but(withheld=()))
    return left


def _faults(scene: AnyScene, id: str, record: Record | None) -> set[str]:
    if not isinstance(record, Sheet):
        return set(record.flaws() if record else ())
    book = scene.draft.book(id, record)
    anomalies = [one.message for one in scene.game.anomalies(record, book)]
    return {*scene.game.flaws(record, book), *anomalies}


def _left_to_the_gm(scene: AnyScene, change: Change, current: Record | None) -> str:
    what, lines = "Ce que ce jet visait", []
    if isinstance(current, Sheet):
        change = change.upgraded(type(current)).among(current)
        before, after = (current.but(**(side or {})) for side in (change.before, change.after))
        what, lines = current.name, scene.game.describe(before, after, scene.of(change.id).book)
    detail = f" (au moment du jet : {' ; '.join(lines)})" if lines else ""
    return f"{what} a changé depuis ce jet : reportez cette conséquence à la main{detail}."


class Apply(Args):
    jet: Id


@actions.add("appliquer_jet", on="table", who="offer", topic="action")
def apply_consequences(scene: AnyScene, args: Apply) -> str:
    roll = scene.get(Roll, args.jet)
    left = _release(scene, args.jet)
    if left and len(left) == len(roll.withheld or ()):
        raise Refusal(" ".join(left))
    if left:
        _remind(scene, args.jet, " ".join(left))
    scene.announce()
    verb = "prend effet en partie" if left else "prend effet"
    return f"Le jet {of(roll.roller)} {verb} : {roll.slip.title}"


@actions.add("laisser_jet", on="table", who="offer", topic="action", declines=True)
def drop_consequences(scene: AnyScene, args: Apply) -> str:
    scene.revise(args.jet, "Sans effet : rien n’est appliqué")
    scene.announce()
    roll = scene.get(Roll, args.jet)
    return f"Le jet {of(roll.roller)} reste sans effet : {roll.slip.title}"
