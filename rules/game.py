"""What the core asks of a game. A game's package subclasses this once and names it `GAME`."""

import inspect
from abc import abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from rules import milestones
from rules.actions import Actions
from rules.askable import Askable
from rules.book import Book
from rules.budgets import Budget
from rules.catalogue import Catalogue, Entry, HouseEntry, Kind
from rules.changes import Outdated
from rules.common import common_actions
from rules.concepts import Concept
from rules.concepts import load as load_concepts
from rules.content.entry_phrases import modifiers_phrase
from rules.errors import Refusal
from rules.fates import WayOut
from rules.game_hooks import GameHooks
from rules.guide import Guide, Phrase
from rules.memory import remembered, steady
from rules.modifiers import Effect, TargetLabels, Wording, conditional
from rules.npcs import Profile
from rules.odds import Odds, OddsOption
from rules.reading import Reading
from rules.records import Encounter, Fight, House, Npc, Record, Sheet, TableState
from rules.rolls import Prompt, Roll
from rules.rulings import Preset, Rulings
from rules.scene import Scene
from rules.state import Json, Origin
from rules.tactics import Tactics, Vital
from rules.text import figure
from rules.troupe import Troupe
from rules.values import Alert, Anomaly, Facts, Gauge, Problem, Value

if TYPE_CHECKING:
    from rules.definitions.definition import Definition

S = TypeVar("S", bound=Sheet)
R = TypeVar("R", bound=Rulings)


@dataclass(frozen=True)
class Step:
    """A named step of creation, which owns the problems of its `fields`."""

    id: str
    label: str
    title: str
    lead: str = ""
    fields: tuple[str, ...] = ()


class Game(GameHooks[S, R]):
    """How a game reads its sheets. `GameHooks` has what it does during the core's actions."""

    id: str
    name: str
    tagline: str
    credit: str
    sheet: type[S]
    rulings: type[R]
    kinds: tuple[Kind[Entry], ...]
    actions: Actions
    steps: tuple[Step, ...]
    odds_options: tuple[OddsOption, ...]
    presets: Mapping[str, Preset] = {}
    records: tuple[type[Record], ...] = ()
    npc_profiles: tuple[Profile, ...] = ()
    keeps_switched_entries = True
    """Whether a sheet in play keeps what `catalogue_under` gave it, once the ruling goes off."""
    has_initiative = True
    tactics: Tactics[Any, Any] = Tactics()
    troupe: Troupe = Troupe()
    surprise: Origin = "assumed"
    """Whether the game itself gives a surprised fighter an Initiative of 0."""
    usual_roll: str = "jet"
    """The action whose form rolls any trait, which the GM opens for a secret roll."""
    asked_fields: tuple[str, ...] = ()
    """The fields of that form which the GM sets in « Demander un jet », besides its traits."""
    adjustment_range: tuple[int, int] = (-20, 40)
    """What « Ajuster à la main » may set a derived value to."""
    awards_xp = False
    """Whether the GM gives XP at the end of a game or of a chapter."""
    wordings: Mapping[str, Wording] = {}
    """By target, for those of `targets` whose label and signed amount would mislead a reader."""
    dismissals: Mapping[str, str] = {}
    """By the action of a prompt's first offer, the label of the button that turns it down."""
    reads_text: bool = False
    """Whether `read_text` makes a character from a pasted stat block."""
    definition: "Definition | None" = None
    """What the game is made of, or what a table has added to it. See `registry.playing`."""

    @cached_property
    def askable_rolls(self) -> tuple[Askable, ...]:
        """What « Demander un jet » offers."""
        if self.usual_roll not in self.actions:
            return ()
        return (Askable("demander_jet", self.usual_roll, fields=self.asked_fields),)

    @property
    def package(self) -> str:
        """The name of its app, its templates and its stylesheet. Defined games share one."""
        return self.id

    def is_like(self, other: "Game[Any, Any]") -> bool:
        """The same game, in any version and with any table's blocks."""
        return (self.package, self.id) == (other.package, other.id)

    # Reading a sheet

    @abstractmethod
    def subtitle(self, sheet: S, book: Book[R]) -> str: ...

    @abstractmethod
    def problems(self, sheet: S, book: Book[R]) -> list[Problem]:
        """Every broken rule. Budgets count at the creation stage only."""

    @abstractmethod
    def derived(self, sheet: S, book: Book[R]) -> dict[str, Value]: ...

    @abstractmethod
    def gauges(self, sheet: S, book: Book[R]) -> list[Gauge]:
        """The main trackers, the most telling first."""

    @abstractmethod
    def facts(self, sheet: S, book: Book[R]) -> Facts:
        """Every trait, those at zero too."""

    def added_vitals(self, scene: Scene[S, R]) -> list[Vital]:
        """The main trackers of a table's own blocks. A built-in game does not override this."""
        return []

    def tapped_lists(self, before: S, after: S, book: Book[R]) -> set[str] | None:
        """A definition's lists whose rows' counters have moved, if that edit counts as a tap."""
        return None

    def adjustable(self, sheet: S, book: Book[R]) -> dict[str, Value]:
        """The derived values that the GM may override: those that go through `Sheet.settle`."""
        return self.derived(sheet, book)

    def budgets(self, sheet: S, book: Book[R]) -> list[Budget]:
        return []

    def prices(self, sheet: S, book: Book[R]) -> dict[str, int]:
        """The XP price of each trait's next step."""
        return {}

    def alerts(self, scene: Scene[S, R]) -> list[Alert]:
        return []

    def fate(self, sheet: S, book: Book[R]) -> str:
        """What follows the name of a character who is dead or lost, such as `fates.DIES`."""
        return ""

    def npc_fate(self, npc: Npc) -> str:
        """The same for a short-form NPC. A preview that brings either about says so in red."""
        return ""

    def milestones(self, record: Record, book: Book[R]) -> dict[str, str]:
        """By a lasting key, the sentence of each thing about this record that is worth retelling.

        A séance's summary is drafted from the keys that appeared in it. Add to what `super` gives.
        """
        return milestones.usual(self, record, book)

    def way_out(self, scene: Scene[S, R], action: str, doomed: list[str]) -> WayOut | None:
        """What could spare those whom `action` would kill. The scene is as it stands before it."""
        return None

    def flaws(self, sheet: S, book: Book[R]) -> list[str]:
        """Why no sequence of actions could give this state. Undo and import refuse a new flaw."""
        return []

    def anomalies(self, sheet: S, book: Book[R]) -> list[Anomaly]:
        """What is impossible on a stored sheet. Unlike a flaw, it never keeps one from opening."""
        return []

    def npc_anomalies(self, npc: Npc) -> list[Anomaly]:
        """The same for a short-form NPC. The core already checks each stat's range."""
        return []

    def targets(self, book: Book[R]) -> dict[str, str]:
        """What a catalogue entry's modifiers may aim at, with French labels."""
        return {}

    def effects(self, sheet: S, book: Book[R]) -> list[Effect]:
        """Every modifier that the character has now."""
        return []

    def ratings(self, sheet: S, book: Book[R]) -> dict[str, Value]:
        """The `facts` that modifiers change: the base as first term, then each modifier.

        They are for showing. Prices, budgets and prerequisites read `facts`, which stay bare.
        """
        return {}

    def effects_at_table(self, scene: Scene[S, R]) -> list[Effect]:
        """What pages and PDFs show. Override the three if a table's records modify its sheets."""
        return self.effects(scene.sheet, scene.book)

    def ratings_at_table(self, scene: Scene[S, R]) -> dict[str, Value]:
        return self.ratings(scene.sheet, scene.book)

    def derived_at_table(self, scene: Scene[S, R]) -> dict[str, Value]:
        return self.derived(scene.sheet, scene.book)

    def unharmed(self, sheet: S) -> S:
        """The sheet without the wounds and passing states that lower its values, for a pencil."""
        return sheet

    def entry_details(self, entry: Entry, book: Book[R]) -> list[tuple[str, str]] | None:
        """An entry's (label, text) lines in the reference; None to list its titled fields."""
        return None

    def check_entry(self, kind: Kind[Entry], entry: Entry, book: Book[R]) -> None:
        """Refuse a house entry for what its fields' types cannot tell. `book` already has it."""

    def guide_phrases(self, book: Book[R]) -> dict[str, Phrase]:
        """What the guide's sentences may quote besides a ruling, such as a formula of several."""
        return {}

    def catalogue_under(self, rulings: R) -> Catalogue:
        """The built-in entries, where a ruling switches some of them on."""
        return self.catalogue

    def starting_values(self, book: Book[R], given: Json) -> Json:
        """Defaults that depend on the rulings or on the rest of a new or imported sheet."""
        return {}

    def read_text(self, text: str, book: Book[R]) -> Reading:
        """The character that a stat block describes. Refuses a text that is not one."""
        raise Refusal(f"{self.name} ne lit pas de profil en texte : il faut une fiche Tablée.")

    def read_texts(self, text: str, book: Book[R]) -> list[Reading]:
        """Every character of the text, for a game that can tell them apart."""
        return [self.read_text(text, book)]

    def describe(self, before: S, after: S, book: Book[R]) -> list[str]:
        """A change of a sheet, in the journal's words."""
        old = {gauge.id: gauge for gauge in self.gauges(before, book)}
        return [
            f"{gauge.label} : {gauge.shown}"
            if gauge.text
            else f"{gauge.label} de {old[gauge.id].shown} à {gauge.shown}"
            for gauge in self.gauges(after, book)
            if gauge.id in old and gauge.shown != old[gauge.id].shown
        ]

    def describe_record(self, before: Record | None, after: Record, book: Book[R]) -> list[str]:
        if not (isinstance(before, Npc) and isinstance(after, Npc)):
            return after.describe(before)
        labels = {s.id: s.label for profile in self.npc_profiles for s in profile.stats}
        return [
            f"{label} de {figure(before.stats.get(id, 0))} à {figure(value)}"
            for id, value in after.stats.items()
            if (label := (labels | after.labels).get(id)) and value != before.stats.get(id, 0)
        ]

    @abstractmethod
    def odds(self, **options: int) -> Odds: ...

    # Initiative

    def initiative(self, scene: Scene[S, R]) -> Value:
        """The subject's initiative, rolled if the game rolls it."""
        return self.derived(scene.sheet, scene.book)["initiative"]

    def initiative_options(self, scene: Scene[S, R]) -> list[Effect]:
        """A sheet's conditional modifiers, which the « Initiative » dialogs offer as tick boxes."""
        return conditional(self.effects(scene.sheet, scene.book), {"initiative"})

    def npc_initiative(self, scene: Scene[S, R]) -> Value:
        """The same for a short-form NPC. Required where `has_initiative`."""
        raise NotImplementedError

    # Provided

    @cached_property
    def folder(self) -> Path:
        return Path(inspect.getfile(type(self))).parent

    @cached_property
    def catalogue(self) -> Catalogue:
        return Catalogue.load(self.folder / "catalogue", self.kinds)

    @cached_property
    def guide(self) -> Guide:
        """Empty for a game without a `guide.toml`, whose pages then offer no help on a tap."""
        return Guide.load(self.folder / "guide.toml")

    @cached_property
    def concepts(self) -> tuple[Concept, ...]:
        """Starting points for `complete`. A game that has some gives its sheet a `concept`."""
        return load_concepts(self.folder)

    @cached_property
    def all_actions(self) -> Actions:
        return Actions(common_actions(self), self.actions)

    @cached_property
    def record_types(self) -> dict[str, type[Record]]:
        types: list[type[Record]] = [self.sheet, TableState, Fight, House, Npc, Roll, Prompt]
        types += [Encounter, *self.records]
        return {kind.record_kind: kind for kind in types}

    def record_type(self, kind: str) -> type[Record]:
        """For a kind read from the journal, which may be older than the game."""
        if kind not in self.record_types:
            raise Outdated
        return self.record_types[kind]

    def book(self, rulings: Json | None = None, house: Iterable[HouseEntry] = ()) -> Book[R]:
        parsed = self.rulings.parse(rulings or {})
        return self.book_of(parsed, self.catalogue_under(parsed).with_house(house))

    def book_of(self, rulings: R, catalogue: Catalogue) -> Book[R]:
        """The book, where the entries that the GM has confirmed have lost their mark."""
        keys = []
        for key in rulings.entrees_confirmees:
            kind_id, _, id = key.partition(".")
            kind = catalogue.kinds.get(kind_id)
            entry = catalogue.find(kind, id) if kind else None
            if kind and entry and self.may_confirm(kind, entry):
                keys.append((kind.id, id))
        return Book(rulings, catalogue.confirming(keys) if keys else catalogue)

    def may_confirm(self, kind: Kind[Entry], entry: Entry) -> bool:
        """Only a built-in guess as it stands: not one that a table or an example pack rewrote."""
        original = self.catalogue.find(kind, entry.id)
        if original is None or not original.is_guess() or entry.origin == "house":
            return False
        return entry.but(origin=original.origin, hidden=original.hidden) == original

    def surprise_origin(self, rulings: R) -> Origin:
        """A game that only guesses `surprise` has a ruling of that name, for the GM to confirm."""
        return rulings.origin("surprise") if "surprise" in rulings.settings() else self.surprise

    def new_sheet(self, book: Book[R], **given: Any) -> S:
        return self.sheet.parse(self.starting_values(book, given) | given, titles=False)

    def target_labels(self, book: Book[R]) -> TargetLabels:
        """`targets` as readers see them, with the hidden entries at which a modifier may aim."""
        return _target_labels(book.rulings, book.catalogue, self)

    def effect_of(self, entry: Entry, book: Book[R]) -> str:
        """An entry's modifiers in French, for wherever it is shown; empty if it has none."""
        return modifiers_phrase(entry, self.target_labels(book))

    def open_problems(self, sheet: S, book: Book[R]) -> list[Problem]:
        """The problems that no accepted exception covers."""
        return list(_open_problems(sheet, self, book))


AnyGame = Game[Any, Any]


@remembered
def _target_labels(rulings: Rulings, catalogue: Catalogue, game: AnyGame) -> TargetLabels:
    hidden = {
        entry.id: entry.name
        for kind in catalogue.kinds.values()
        for entry in catalogue.all(kind, hidden=True)
        if entry.hidden
    }
    return {**hidden, **game.targets(Book(rulings, catalogue)), **game.wordings}


@steady
def _open_problems(sheet: Sheet, game: AnyGame, book: Book[Any]) -> list[Problem]:
    waived = {waiver.key for waiver in sheet.exceptions}
    return [problem for problem in game.problems(sheet, book) if not problem.keys & waived]
