"""What a formula's field shows: its result for the trial character, and the names it may use."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from rules.blocks import chances, sentences
from rules.blocks.doing import Doing
from rules.blocks.hooks import WithBlocks
from rules.blocks.reader import Reader
from rules.checks.checking import game_of
from rules.checks.probing import Probing, Thorough, blank_sites
from rules.checks.renaming import in_formula
from rules.checks.sites import Site, Sites
from rules.definitions.deeds import Roll
from rules.definitions.definition import Profile
from rules.definitions.paths import Path, at, replaced
from rules.definitions.sheet import Field, Table
from rules.errors import Refusal
from rules.formulas import explaining
from rules.formulas.chance import Chance
from rules.formulas.distributions import TooDear
from rules.formulas.errors import FormulaError
from rules.formulas.evaluation import Evaluator
from rules.formulas.functions import FUNCTIONS
from rules.formulas.throwing import Rolled
from rules.formulas.values import Scope, Thing, shown
from rules.records import Npc
from rules.state import Json
from rules.text import percent, shorten, slug
from sheets.workshop.editor.wording import NOUNS

_AFTER_THE_DICE = ("outcomes", "offers", "result", "effects", "values")


@dataclass(frozen=True)
class Outcome:
    subject: str = ""
    arithmetic: str = ""
    value: str = ""
    note: str = ""


@dataclass(frozen=True)
class Odds:
    title: str = ""
    lines: tuple[tuple[str, str, int], ...] = ()
    """Each outcome's name, its chance in words, and in hundredths."""
    note: str = ""


class Trying:
    """The formulas of one block, read for the trial character."""

    def __init__(self, reader: Reader, block: Path) -> None:
        self.reader, self.block = reader, block
        self.game, self.definition = reader.game, reader.definition

    @cached_property
    def _sites(self) -> dict[Path, Site]:
        game, book = self.game, self.reader.book

        def as_npc(profile: Profile) -> Reader:
            return Reader(game, game.blank_sheet, book, npc=Npc(name="PNJ", profile=profile.id))

        return _by_path(Sites(self.reader, as_npc, self.reader), self.block)

    def _awaits_dice(self, path: Path) -> bool:
        return path[0] == "rolls" and path[2] in _AFTER_THE_DICE

    def scope(self, path: Path) -> Scope:
        """A check makes up a throw, whose faces must not pass for the character's."""
        if self._awaits_dice(path):
            return Doing(self.reader, at(self.definition, self.block), {}).scope
        site = self._sites.get(path)
        return site.scope if site else self.reader

    def result(self, path: Path) -> Outcome | None:
        site = self._sites.get(path)
        if site is None or site.gives == "place":
            return None
        scope, evaluator = self.scope(path), site.reader.evaluator
        try:
            return self._worked_out(site, scope, evaluator)
        except FormulaError as error:
            if error.kind == "value":
                return Outcome(note=f"Pour le personnage d’essai : {error.cause}")
        except Refusal as refusal:
            return None if self._awaits_dice(path) else Outcome(note=str(refusal))
        return None

    def _worked_out(self, site: Site, scope: Scope, evaluator: Evaluator) -> Outcome | None:
        named = scope.find("nom")
        subject = shown(named.value()) if named else ""
        if site.gives == "sentence":
            if self._awaits_dice(site.path) or "{" not in site.text:
                return None
            return Outcome(subject, note=sentences.filled(evaluator, site.text, scope))
        node = evaluator.parse(site.text)
        result = evaluator.value(node, scope)
        if site.gives == "condition" and not isinstance(result, Chance):
            result = bool(result)
        if isinstance(result, Chance):
            main = site.path[-1] in ("formula", "dice", "initiative")
            return Outcome(subject, "", shown(result), chances.spread(result) if main else "")
        arithmetic = explaining.spelled(evaluator, node, scope, names=False)
        if arithmetic == shown(result):
            arithmetic = ""
        note = ""
        if site.path[0] == "values" and site.path[2] == "formula":
            final = result
            with suppress(FormulaError):  # A faulty bound tells of itself.
                final = self.reader.thing(at(self.definition, self.block)).value()
            if final != result:
                note = f"Sur la fiche, après arrondi, limites et modificateurs : {shown(final)}."
        return Outcome(subject, arithmetic, shown(result) or "rien", note)

    def odds(self) -> Odds | None:
        roll = at(self.definition, self.block)
        if not isinstance(roll, Roll) or not roll.outcomes or roll.by == "npc":
            return None
        doing = Doing(self.reader, roll, {})
        try:
            title, found = doing.title, chances.outcome_chances(doing)
        except TooDear:
            return Odds(note=chances.TOO_DEAR)
        except FormulaError as error:
            return Odds(note=f"Pas de chances à montrer pour l’instant. {error.cause}")
        except Refusal as refusal:
            return Odds(note=f"{refusal} Complétez le personnage d’essai pour voir ses chances.")
        by_name: dict[str, Fraction] = {}
        for id, chance in found.items():
            name = next(one.name for one in roll.outcomes if one.id == id)
            by_name[name] = by_name.get(name, Fraction()) + chance
        lines = ((name, percent(float(one)), round(100 * one)) for name, one in by_name.items())
        return Odds(title, tuple(lines), chances.with_cut("", *doing.dice().values()))


def _by_path(sites: Sites, block: Path) -> dict[Path, Site]:
    found: dict[Path, Site] = {}
    with suppress(Refusal):
        for site in sites.of(block):
            found.setdefault(site.path, site)
    return found


def marked(probing: Probing, path: Path, text: str, faulty: list[tuple[int, int]]) -> list[Any]:
    """The text in runs, each with its class: a known name, a faulty passage, or neither."""
    classes = [""] * len(text)
    names = [(one.start, one.end) for one in probing.mentions if one.path == path]
    for spans, name in ((names, "known"), (faulty, "faulty")):
        for start, end in spans:
            start = min(start, len(text) - 1)  # What is missing at the end has no text of its own.
            for place in range(max(start, 0), min(max(end, start + 1), len(text))):
                classes[place] = name
    runs: list[list[str]] = []
    for letter, name in zip(text, classes, strict=True):
        if runs and runs[-1][1] == name:
            runs[-1][0] += letter
        else:
            runs.append([letter, name])
    return runs


# Suggestions


def suggestions(reader: Reader, path: Path, about: str, how: str) -> list[Json]:
    """`how` asks for the `parties` of `about`, its `choix`, or the names within its `membres`."""
    game = reader.game
    block = path[:2] if len(path) > 1 else ()
    if not at(game.definition, path):
        # Only a formula that is written has a scope.
        game = game_of(replaced(game.definition, {path: "0"}))
        reader = Reader(game, reader.sheet, game.book(), reader.table, subject=reader.subject)
    evaluator = Thorough(game.joined)
    sites = blank_sites(game, evaluator)
    site = _by_path(sites, block).get(path)
    scope = site.scope if site else sites.reader
    tried = Trying(reader, block).scope(path)
    owner = _thing(evaluator, about, scope)
    if how == "choix":
        choices = owner.choices() if owner else ()
        return [_entry(one, '"' + one.replace('"', "'") + '"', "choix") for one in choices]
    if how == "parties":
        return list(_names(game, owner, _thing(reader.evaluator, about, tried))) if owner else []
    found: list[Json] = []
    if isinstance(owner, Rolled):
        found.append(_entry("Face", "Face", "chaque dé"))
    elif owner:
        for member in list(owner.members() or ())[:1]:
            found += _names(game, member, None)
    found += _names(game, scope, tried)
    found += [_entry(one.name, f"{one.name}()", one.example) for one in FUNCTIONS.values()]
    return found


def _thing(evaluator: Evaluator, source: str, scope: Scope) -> Thing | None:
    with suppress(Refusal):
        return evaluator.thing(evaluator.parse(source), scope)
    return None


def _entry(name: str, text: str, kind: str, value: str = "") -> Json:
    return {"name": name, "text": text, "kind": kind, "value": value}


def _names(game: WithBlocks, scope: Scope, tried: Scope | None) -> Iterator[Json]:
    for name in dict.fromkeys(scope.names()):
        block, value = None, ""
        with suppress(Refusal):
            thing = scope.find(slug(name))
            block = thing.block if thing else None
        with suppress(Refusal):
            thing = tried.find(slug(name)) if tried else None
            value = shorten(shown(thing.value()), 16) if thing else ""
        text = in_formula(name) + ("()" if isinstance(block, Table) else "")
        yield _entry(name, text, _kind(game, block), value)


def _kind(game: WithBlocks, block: Any) -> str:
    if isinstance(block, Field):
        if game.definition.by_id.get(block.id) is not block:
            return "colonne"
        return game.definition.group_of[block.id].name.lower()
    noun = NOUNS.get(type(block))
    return noun.name.lower() if noun else ""
