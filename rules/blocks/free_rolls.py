"""A formula that someone types at the table, with the names of their sheet."""

from typing import Any

from rules.blocks import slips
from rules.blocks.built_in import BuiltIn
from rules.blocks.chances import spread, with_cut
from rules.blocks.reader import Reader
from rules.errors import Refusal
from rules.forms import Throw
from rules.formulas import explaining
from rules.formulas.chance import Chance, Result
from rules.formulas.evaluation import Evaluator
from rules.formulas.parsing import hyphenated
from rules.formulas.syntax import Name, walk
from rules.formulas.throwing import throw
from rules.formulas.values import Names, Scope, shown
from rules.rolls import Slip
from rules.scene import Scene
from rules.text import shorten

AnyScene = Scene[Any, Any]


def _reading(scene: AnyScene) -> tuple[Evaluator, Scope]:
    if scene.game.definition:
        reader = Reader.of(scene)
        return reader.evaluator, reader
    if not scene.id:
        return Evaluator(), Names()
    sheet = BuiltIn(scene.game, scene.sheet, scene.book)
    return Evaluator(frozenset().union(*map(hyphenated, sheet.names()))), sheet


def _dice(evaluator: Evaluator, scope: Scope, formula: str) -> Result:
    dice = evaluator.run(formula, scope)
    if not isinstance(dice, Chance):
        raise Refusal(f"« {shorten(formula)} » ne lance aucun dé. Essayez 2d6+1.")
    return dice


def card(scene: AnyScene, formula: str) -> Throw:
    dice = _dice(*_reading(scene), formula)
    return slips.with_signs(Throw(shown(dice), hint=with_cut(spread(dice), dice)), dice)


def slip(scene: AnyScene, formula: str, reason: str) -> Slip:
    """The table sees the dice and the sum. Which traits gave them is for the sheet's readers."""
    evaluator, scope = _reading(scene)
    dice = _dice(evaluator, scope, formula)
    thrown = throw(dice, slips.source(scene.dice))
    title, total, added = shorten(shown(dice)), shown(thrown.total), slips.sum_of(thrown)
    node = evaluator.parse(formula)
    reads_names = any(isinstance(one, Name) for one in walk(node))
    return Slip(
        title=f"{title} ({reason})" if reason else title,
        headline=total,
        dice=slips.dice_of([thrown]),
        sum="" if added == total else added,
        text=slips.cut_note([thrown]),
        lines=(explaining.spelled(evaluator, node, scope),) if reads_names else (),
    )
