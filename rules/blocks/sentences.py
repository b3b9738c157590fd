"""A definition's texts, in which a formula may stand between braces."""

import re
from collections.abc import Callable

from rules.formulas import limits
from rules.formulas.chance import Result
from rules.formulas.errors import FormulaError
from rules.formulas.evaluation import Evaluator
from rules.formulas.values import Scope, shown
from rules.text import one_line, shorten

BLANK = re.compile(r"\{([^{}]+)\}")


def filled(
    evaluator: Evaluator,
    text: str,
    scope: Scope,
    settle: Callable[[Result], Result] = lambda result: result,
) -> str:
    """A formula that fails gives « ? »: a text never keeps a page or a roll from happening."""

    def fill(blank: re.Match[str]) -> str:
        try:
            return shown(settle(evaluator.run(blank[1], scope)))
        except FormulaError:
            return "?"

    return shorten(one_line(BLANK.sub(fill, text)), limits.TEXT)
