"""Trying every formula on a blank sheet, down every branch, and noting each name that it reads."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from rules.blocks.hooks import WithBlocks
from rules.blocks.places import NOTHING, place_of
from rules.blocks.reader import Cycle, Reader
from rules.blocks.sentences import BLANK
from rules.checks.faults import Fault
from rules.checks.sites import Site, Sites
from rules.definitions.definition import Profile
from rules.definitions.paths import Path
from rules.errors import Refusal
from rules.formulas import limits
from rules.formulas.chance import Chance, Result
from rules.formulas.errors import FormulaError
from rules.formulas.evaluation import Evaluator
from rules.formulas.syntax import Call, Constant, Name, Node, Operation, Part, walk
from rules.formulas.values import Scope, Thing, closest, number, truth
from rules.records import Npc, TableState
from rules.text import listing, slug

_TOO_LONG = "La vérification s’arrête ici : ce jeu a trop de calculs, ou trop d’erreurs."


@dataclass(frozen=True)
class Mention:
    """A name in a formula; or, with `choices`, a text that is compared with a choice."""

    path: Path
    start: int
    end: int
    key: str
    block: object
    choices: tuple[str, ...] = ()


class Thorough(Evaluator):
    """A fault does not stop it: the faulty part counts for 1, and the rest is still read."""

    def __init__(self, joined: frozenset[str]) -> None:
        super().__init__(joined, 2 * limits.STEPS)
        self.readers: list[Reader] = []
        self.begin(None, 0)

    def begin(self, site: Site | None, offset: int) -> None:
        self.site, self.offset = site, offset
        self.errors: list[FormulaError] = []
        self.mentions: list[Mention] = []
        self.shaky = False
        """Something has failed, so that a wrong type may be no more than its echo."""

    @property
    def _nested(self) -> bool:
        """Whether it is within another block's formula, which has a turn of its own."""
        return self.site is None or any(reader.depth for reader in self.readers)

    def value(self, node: Node, scope: Scope) -> Result:
        try:
            if isinstance(node, Operation) and node.sign in ("=", "<>") and not self._nested:
                self._compare(node.left, node.right, scope)
                self._compare(node.right, node.left, scope)
            return super().value(node, scope)
        except FormulaError as error:
            if self._nested and error.kind != "value":
                raise
            if not self._nested:
                self.note(error, node)
            return 1

    def note(self, error: FormulaError, node: Node) -> None:
        assert self.site is not None
        shaky, self.shaky = self.shaky, True
        if isinstance(error, Cycle):
            if self.site.owner in error.loop:
                self.errors.append(FormulaError(error.cause).at(node.source, node.start, node.end))
        elif error.within or (error.kind == "type" and shaky):
            return
        elif error.kind != "value" or _is_constant(node):
            self.errors.append(error.at(node.source, node.start, node.end))

    def _compare(self, named: Node, written: Node, scope: Scope) -> None:
        if not isinstance(named, Name | Part) or not isinstance(written, Constant):
            return
        choices = tuple(self.thing(named, scope).choices())
        if not choices or not isinstance(written.value, str) or not written.value:
            return
        self._mention(written, slug(written.value), None, choices)
        if slug(written.value) not in map(slug, choices):
            near = closest(written.value, choices)
            cause = f"« {written.value} » n’est pas un des choix. Le plus proche : « {near} »."
            error = FormulaError(cause, "name", fix=f'"{near}"')
            self.errors.append(error.at(written.source, written.start, written.end))

    def named(self, name: Name, scope: Scope, owner: str = "") -> Thing:
        thing = super().named(name, scope, owner)
        if not self._nested and thing.block is not None:
            self._mention(name, name.key, thing.block)
        return thing

    def _mention(self, node: Node, key: str, block: object, choices: tuple[str, ...] = ()) -> None:
        assert self.site is not None
        start, end = node.start + self.offset, node.end + self.offset
        self.mentions.append(Mention(self.site.path, start, end, key, block, choices))

    def choose(self, given: Sequence[Node], scope: Scope) -> Result:
        results = [self.value(node, scope) for node in given]
        return results[0] if isinstance(results[0], Chance) else results[1]

    def join(self, given: Sequence[Node], scope: Scope, any_will_do: bool) -> Result:
        results = [self.value(node, scope) for node in given]
        return next((one for one in results if isinstance(one, Chance)), True)


def _is_constant(node: Node) -> bool:
    """Whether it fails for any character: « 1d0 », « Force / 0 »."""
    if isinstance(node, Operation) and node.sign == "/":
        node = node.right
    return not any(isinstance(one, Name | Part | Call) for one in walk(node))


class Probe(Reader):
    sampling = True

    def __init__(
        self, game: WithBlocks, evaluator: Thorough, profile: Profile | None = None
    ) -> None:
        npc = Npc(name="PNJ", profile=profile.id) if profile else None
        super().__init__(game, game.blank_sheet, game.book(), TableState(), npc=npc)
        self.evaluator = evaluator
        evaluator.readers.append(self)


class _AnyTarget(Probe):
    """It has what a sheet has, and what any profile has."""

    @cached_property
    def _profiles(self) -> list[Reader]:
        assert isinstance(self.evaluator, Thorough)
        return [Probe(self.game, self.evaluator, profile) for profile in self.definition.npcs]

    def find(self, key: str) -> Thing | None:
        stats = (one.stats.find(key) for one in self._profiles if one.stats)
        return super().find(key) or next(filter(None, stats), None)

    def names(self) -> Iterable[str]:
        yield from super().names()
        yield from (stat.name for profile in self.definition.npcs for stat in profile.stats)


def blank_sites(game: WithBlocks, evaluator: Thorough) -> Sites:
    """On a sheet where every choice is made and every list has a row."""
    npcs = {id(profile): Probe(game, evaluator, profile) for profile in game.definition.npcs}
    target = _AnyTarget(game, evaluator)
    return Sites(Probe(game, evaluator), lambda profile: npcs[id(profile)], target)


class Probing:
    def __init__(self, game: WithBlocks) -> None:
        self.game, self.evaluator = game, Thorough(game.joined)
        self.faults: list[Fault] = []
        self.mentions: list[Mention] = []
        for site in self.sites():
            for offset, formula in _formulas(site):
                self._try(site, offset, formula)
            self.evaluator.begin(None, 0)
            self.evaluator.steps_left -= 1
            if self.evaluator.steps_left < 0:
                self.faults.append(Fault(site.path, _TOO_LONG))
                break
        self.faults = list(dict.fromkeys(self.faults))

    def sites(self) -> Iterator[Site]:
        return iter(blank_sites(self.game, self.evaluator))

    def _try(self, site: Site, offset: int, formula: str) -> None:
        evaluator = self.evaluator
        evaluator.begin(site, offset)
        try:
            root = evaluator.parse(formula)
            try:
                self._read(site, root)
            except FormulaError as error:
                evaluator.note(error, root)
        except FormulaError as error:
            evaluator.errors.append(error.at(formula, 0, len(formula)))
        except Refusal:
            pass  # It reads a question that has a fault of its own.
        self.mentions += evaluator.mentions
        self.faults += [
            Fault(site.path, one.cause, (one.start + offset, one.end + offset), one.fix)
            for one in evaluator.errors
        ]

    def _read(self, site: Site, root: Node) -> None:
        if site.gives == "place":
            _check_place(site, self.evaluator.thing(root, site.scope))
            return
        site.reader.unsteady = False
        result = self.evaluator.value(root, site.scope)
        if site.gives == "number":
            number(result)
        elif site.gives == "condition":
            truth(result)
        elif site.gives == "dice" and isinstance(result, str):
            raise FormulaError("Un dé s’écrit d6, ou d12 + 1.")
        elif site.path == ("subtitle",) and site.reader.unsteady and not self.game.base:
            raise FormulaError("Ce texte ne suit pas les compteurs : ne lisez ici que la fiche.")


def _formulas(site: Site) -> list[tuple[int, str]]:
    if site.gives != "sentence":
        return [(0, site.text)]
    return [(blank.start(1), blank[1]) for blank in BLANK.finditer(site.text)]


def _check_place(site: Site, thing: Thing) -> None:
    place = place_of(thing)
    if place is None and thing is not NOTHING:
        kinds = listing(("un compteur", "un champ", "une liste", "une colonne"), "ou")
        raise FormulaError(f"« {thing.label} » se calcule. Un effet ne change que {kinds}.")
    if place is not None and place.kind == "answer" and not site.answers:
        raise FormulaError(
            f"« {thing.label} » est une question : seul un choix d’après le jet la change."
        )
