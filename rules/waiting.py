"""Reading the open prompts of some characters, and not those of the whole table."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from rules.records import Record, Sheet
from rules.rolls import Prompt, Roll

if TYPE_CHECKING:
    from rules.draft import Draft
    from rules.engine.world import World


def open_prompts(world: "World", characters: Collection[str] | None) -> dict[str, Prompt]:
    """Those of some characters, oldest first. An empty id is the table, and None is everyone.

    A world for which reading is costly has a method `prompts_of`, and need not read the others.
    """
    if characters is None:
        return world.all(Prompt)
    if hasattr(world, "prompts_of"):
        found: dict[str, Prompt] = world.prompts_of(characters)
    else:
        found = world.all(Prompt)
    return {id: prompt for id, prompt in found.items() if prompt.character in characters}


def concerned(draft: "Draft") -> set[str] | None:
    """The characters whose prompts the draft may bear on, with "" for the table. None is all.

    Most actions only roll or change sheets, which leaves other players' prompts as they were.
    """
    if draft.leaving:
        return None
    characters = {""}
    for key, new in draft.edits.items():
        old = draft.original(key)
        if not _stays_on_its_sheet(old, new):
            return None
        record = new or old
        if record is not None:
            characters.add(record.holder(key[1]))
    return characters


def _stays_on_its_sheet(old: Record | None, new: Record | None) -> bool:
    if isinstance(old, Sheet) and isinstance(new, Sheet):
        # Others may aim at a character for as long as it is in play and in sight.
        return (old.stage, old.npc, old.revealed) == (new.stage, new.npc, new.revealed)
    if isinstance(old, Prompt):
        return old.character != "" and not old.awaited
    return old == new or (old is None and isinstance(new, Roll | Prompt))
