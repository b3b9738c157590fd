"""The formulas that would show a player what their target's sheet holds.

These are warnings and not faults: a game may well mean its targets to be an open book.
"""

from collections.abc import Callable, Iterator

from rules.blocks.hooks import WithBlocks
from rules.blocks.sentences import BLANK
from rules.checks.faults import Fault
from rules.definitions.deeds import Deed, Effect, Roll
from rules.definitions.paths import Path, pieces
from rules.formulas import limits
from rules.formulas.errors import FormulaError
from rules.formulas.evaluation import Evaluator
from rules.formulas.syntax import Name, Node, Part, Throw, walk

_RISK = "Un joueur peut en déduire une valeur de sa cible, même sans avoir accès à sa fiche."
_DICE = f"Ces dés dépendent de la cible, et toute la table les voit. {_RISK}"
_TOTAL = (
    f"Ce total lit la cible, et s’affiche quand aucune issue ne s’applique. {_RISK} "
    "Pour le cacher, terminez les issues par une issue sans condition."
)
_SHOWN = f"Ce texte lit la cible, et toute la table le voit. {_RISK}"
_THROWN = (
    f"Ce calcul lit la cible, et s’affiche avec ses dés. {_RISK} "
    "Pour le cacher, lancez ces dés parmi ceux d’un jet."
)
_KEPT = f"Ce montant lit la cible, et se verra sur la fiche du joueur. {_RISK}"


def leaks(game: WithBlocks) -> list[Fault]:
    found: list[Fault] = []
    for name in ("rolls", "actions"):
        for place, deed in enumerate(getattr(game.definition, name)):
            aims = any(one.kind == "target" for one in deed.questions)
            if aims and deed.by not in ("gm", "npc"):
                found += _Aimed(game, deed).leaks((name, place))
    return found


class _Aimed:
    """A roll or an action that has a target."""

    def __init__(self, game: WithBlocks, deed: Deed) -> None:
        self.deed, self.evaluator = deed, Evaluator(game.joined, limits.STEPS)
        self.targets = {one.key for one in deed.questions if one.kind == "target"}
        self.groups = {one.key: one.formula for one in deed.dice} if isinstance(deed, Roll) else {}
        values = [(one.key, one.formula) for one in deed.values]
        numbers = [one for one in deed.questions if one.kind == "number"]
        answers = [(one.key, text) for one in numbers for text in (one.start, one.min, one.max)]
        # The deed's own names that stand for each of these.
        self.secret: set[str] = set()
        self.dice: set[str] = set()
        self.secret_dice: set[str] = set()
        self._spread(self.secret, [*values, *answers, *self.groups.items()], self._reads)
        self._spread(self.dice, values, self._throws)
        self._spread(self.secret_dice, values, self._shapes_dice)

    def _spread(
        self, keys: set[str], named: list[tuple[str, str]], test: Callable[[Node], bool]
    ) -> None:
        while more := {key for key, text in named if key not in keys and self._is(test, text)}:
            keys |= more

    def _is(self, test: Callable[[Node], bool], formula: str) -> bool:
        try:
            return test(self.evaluator.parse(formula or "0"))
        except FormulaError:
            return False  # It is told as a fault.

    def _reads(self, node: Node) -> bool:
        if isinstance(node, Name):
            return node.key in self.secret
        if isinstance(node, Part) and isinstance(node.owner, Name):
            if node.owner.key in self.targets:
                return node.name.key != "nom"
            if node.owner.key in self.groups and node.name.key != "total":
                return False  # The faces, which are on the table anyway.
        return any(map(self._reads, node.children()))

    def _aims(self, node: Node) -> bool:
        return _names(node, self.targets)

    def _throws(self, node: Node) -> bool:
        return _names(node, self.dice) or any(isinstance(one, Throw) for one in walk(node))

    def _shapes_dice(self, node: Node) -> bool:
        throws = (one for one in walk(node) if isinstance(one, Throw))
        return _names(node, self.secret_dice) or any(map(self._reads, throws))

    def leaks(self, path: Path) -> Iterator[Fault]:
        if isinstance(self.deed, Roll):
            yield from self._of_roll(path, self.deed)
        for inner, piece in pieces(self.deed):
            blanks = BLANK.findall(getattr(piece, "text", ""))
            if any(self._is(self._reads, one) for one in blanks):
                yield Fault((*path, *inner, "text"), _SHOWN)
            if not isinstance(piece, Effect) or not self._is(self._reads, piece.value):
                continue
            if self._is(self._throws, piece.value):
                yield Fault((*path, *inner, "value"), _THROWN)
            elif not self._is(self._aims, piece.target):
                yield Fault((*path, *inner, "value"), _KEPT)

    def _of_roll(self, path: Path, roll: Roll) -> Iterator[Fault]:
        shows_total = not roll.result and all(one.when for one in roll.outcomes)
        for place, group in enumerate(roll.dice):
            if self._is(self._shapes_dice, group.formula):
                yield Fault((*path, "dice", place, "formula"), _DICE)
            elif shows_total and group.key in self.secret:
                yield Fault((*path, "dice", place, "formula"), _TOTAL)
        if self._is(self._reads, roll.result):
            yield Fault((*path, "result"), _SHOWN)


def _names(root: Node, keys: set[str]) -> bool:
    return any(isinstance(one, Name) and one.key in keys for one in walk(root))
