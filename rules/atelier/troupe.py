"""Ready-made characters of a game written as data, told apart by its choices and its ideas."""

from collections.abc import Sequence
from contextlib import suppress

from rules.atelier.leanings import LEANINGS
from rules.blocks import writing
from rules.blocks.budgeting import Allotment
from rules.blocks.fields import Filled
from rules.blocks.reader import Reader, definition_of
from rules.definitions.sheet import Field
from rules.formulas.errors import FormulaError
from rules.formulas.values import shown
from rules.text import fold, shorten, signed
from rules.troupe import AnyScene, Strength, Troupe, least_used, with_a_past

_LONGEST_TEXT = 120
_LONGEST_DETAIL = 90


class DefinedTroupe(Troupe):
    def sketch(self, scene: AnyScene, others: Sequence[AnyScene]) -> None:
        readers = [Reader.of(other) for other in others]
        for field in definition_of(scene).fields:
            filled = Reader.of(scene).thing(field)
            if field.kind == "choice" and field.required and filled.chosen.option is None:
                chosen = [reader.thing(field).chosen.option for reader in readers]
                options = [option.id for option in filled.chosen.options]
                cells = least_used(options, [option.id for option in chosen if option])
            elif field.kind == "text" and not filled.text():
                cells = _fresh_ideas(scene, field, [one.thing(field).text() for one in readers])
            else:
                continue
            if cells:
                writing.store(scene, filled, scene.dice.pick(cells))
            if field.kind == "choice" and field.table:
                _play_to_type(scene, field)
            elif field.kind == "text":
                idea = Reader.of(scene).thing(field).text().partition(", autrefois ")[0]
                for trait in LEANINGS.get(idea, ()):
                    _raise_first(scene, [trait])

    def background(self, scene: AnyScene) -> str:
        reader, details = Reader.of(scene), []
        for field in definition_of(scene).fields:
            if field.kind == "text" and field.ideas and not _in_subtitle(scene, field):
                text = reader.thing(field).text().rstrip(".")
                if text:
                    details.append(shorten(f"{field.name} : {text}.", _LONGEST_DETAIL))
        return " ".join(details[:2])

    def strengths(self, scene: AnyScene) -> list[Strength]:
        """The best of what creation hands out, which leaves out a level or a purse."""
        reader = Reader.of(scene)
        scales: dict[tuple[int, int] | str, dict[str, tuple[int, Strength]]] = {}
        for budget in reader.definition.budgets:
            with suppress(FormulaError):
                for field in Allotment(reader, budget).fields:
                    value = field.value()
                    rank = value if isinstance(value, int) else field.points()
                    if rank > 0 and field.group:
                        rated = scales.setdefault(_scale(field) or field.group.name, {})
                        text = signed(rank) if field.group.signed else shown(value)
                        rated[field.id] = (rank, Strength(field.label, text))
        ranked = [sorted(rated.values(), key=lambda one: -one[0]) for rated in scales.values()]
        # The first scale and the longest of the others, such as attributes and skills, take turns.
        ranked = ranked[:1] + sorted(ranked[1:], key=len)[-1:]
        best = [rated[place][1] for place in range(3) for rated in ranked if place < len(rated)]
        return best[:3]


def _scale(field: Filled) -> tuple[int, int] | None:
    """Plain dots with the same bounds compare across groups. Other figures only do within one."""
    if field.field.kind == "dots" and not field.field.base:
        return field.low(), field.high()
    return None


def _play_to_type(scene: AnyScene, choice: Field) -> None:
    """Raise the first trait that the chosen row names, as a wizard's row names Intelligence."""
    chosen = Reader.of(scene).thing(choice).chosen
    if chosen.table is not None and chosen.option is not None:
        _raise_first(scene, [str(cell) for cell in chosen.table.rows[chosen.index].cells])


def _raise_first(scene: AnyScene, names: Sequence[str]) -> None:
    """Of these names, the first that creation hands out goes as high as its budget allows."""
    reader = Reader.of(scene)
    for budget in reader.definition.budgets:
        with suppress(FormulaError):
            if budget.kind == "dice" or not reader.evaluator.holds(budget.when, reader):
                continue
            allotment = Allotment(reader, budget)
            fields = {fold(field.label): field for field in allotment.fields}
            named = [fields[name] for name in map(fold, names) if name in fields]
            if not named:
                continue
            if budget.kind == "array":
                highest = max(allotment.values() or [0])
            else:
                highest = allotment.bounds(named[0])[1]
            before = scene.sheet
            writing.store(scene, named[0], writing.as_cell(named[0], highest))
            if budget.kind == "points" and Allotment(Reader.of(scene), budget).tally().left < 0:
                scene.put(scene.id, before)
            return


def _in_subtitle(scene: AnyScene, field: Field) -> bool:
    return fold(f"{{{field.name}}}") in fold(definition_of(scene).subtitle)


def _fresh_ideas(scene: AnyScene, field: Field, taken: list[str]) -> list[str]:
    ideas = [idea for idea in field.ideas if idea not in scene.sheet.block_fields.values()]
    if all(idea in taken for idea in ideas) and _in_subtitle(scene, field):
        presents = [text.partition(", ")[0] for text in taken]
        pairs = [
            with_a_past(present, past)
            for present in least_used(ideas, presents)
            for past in ideas
            if past != present
        ]
        ideas += [text for text in pairs if len(text) <= _LONGEST_TEXT]
    return least_used(ideas, taken)
