"""A definition's help texts, as the game's guide."""

from collections.abc import Iterator, Mapping

from rules.blocks.acting import name_of
from rules.definitions.deeds import Deed
from rules.definitions.definition import Definition
from rules.definitions.marks import Block
from rules.guide import Guide, Lesson, Phrase, Sentence
from rules.rulings import Rulings
from rules.state import Origin


class Verbatim(Sentence):
    """Its braces are the author's, and stand for nothing."""

    def worded(self, rulings: Rulings, phrases: Mapping[str, Phrase]) -> Phrase:
        return Phrase(self.text, self.origin)


def lesson_id(block: Block) -> str:
    return (
        name_of(block) if isinstance(block, Deed) else f"{type(block).__name__.lower()}_{block.id}"
    )


def guide(definition: Definition, base: Guide, origin: Origin) -> Guide:
    primer = [
        Lesson(
            id=f"lecon_{one.id}",
            name=one.name,
            text=(Verbatim(text=one.text, origin="assumed" if one.assumed else origin),),
        )
        for one in definition.lessons
        if one.text
    ]
    lessons = [
        Lesson(
            id=lesson_id(block),
            name=block.name,
            text=(Verbatim(text=block.help, origin="assumed" if block.assumed else origin),),
            group=heading,
            actions=(name_of(block), name_of(block, npc=True)) if isinstance(block, Deed) else (),
        )
        for heading, block in _explained(definition)
        if block.help
    ]
    return base.model_copy(
        update={
            "lessons": (*base.lessons, *lessons, *primer),
            "two_minutes": (*base.two_minutes, *(lesson.id for lesson in primer)),
        }
    )


def _explained(definition: Definition) -> Iterator[tuple[str, Block]]:
    for group in definition.groups:
        yield from ((group.name, block) for block in (*group.fields, group))
    headings = {
        "Valeurs calculées": definition.values,
        "Compteurs": definition.trackers,
        "Listes": definition.lists,
        "Tables": definition.tables,
        "Jets et actions": (*definition.rolls, *definition.actions),
        "Création et progression": (*definition.budgets, *definition.purchases),
        "La fiche": definition.sections,
        "PNJ": definition.npcs,
    }
    for heading, blocks in headings.items():
        yield from ((heading, block) for block in blocks)
