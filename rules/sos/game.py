from functools import cached_property

from rules.actions import Actions
from rules.budgets import Budget
from rules.catalogue import Catalogue, Entry
from rules.fates import DIES
from rules.game import Game
from rules.modifiers import Effect
from rules.odds import Odds, OddsOption
from rules.records import Npc, Record
from rules.sos import (
    advancement,
    aid,
    bonuses,
    booklets,
    choices,
    creation,
    dettes,
    editor,
    gear,
    harm,
    journey,
    lifting,
    moves,
    npcs,
    omens,
    outcomes,
    readings,
    reckoning,
    rolls,
    shop,
    trackers,
    troupe,
    typed,
    wording,
)
from rules.sos.dismissals import DISMISSALS
from rules.sos.entries import ARCHETYPES, KINDS, PENCHANTS
from rules.sos.rulings import SosRulings
from rules.sos.state import Presages, SosBook, SosScene, SosSheet, Voyage
from rules.sos.tactics import SosTactics
from rules.sos.troupe import SosTroupe
from rules.state import Json
from rules.time import Span
from rules.values import Alert, Anomaly, Facts, Gauge, Problem, Value

_MODULES = (
    advancement,
    aid,
    choices,
    dettes,
    editor,
    gear,
    harm,
    journey,
    lifting,
    moves,
    npcs,
    omens,
    outcomes,
    reckoning,
    shop,
    trackers,
    troupe,
    typed,
)


class Sos(Game[SosSheet, SosRulings]):
    id = "sos"
    name = "S.O.S."
    tagline = "Routes sombres et dettes d’honneur"
    credit = "S.O.S. (version 1.04) est un jeu de Mathieu Mazzoni, propulsé par l’Apocalypse."
    sheet = SosSheet
    rulings = SosRulings
    kinds = KINDS
    steps = creation.STEPS
    actions = Actions(*(module.actions for module in _MODULES))
    odds_options = (OddsOption("bonus", "what is added to 2d6", -20, 20),)
    records = (Presages, Voyage)
    tactics = SosTactics()
    troupe = SosTroupe()
    dismissals = DISMISSALS
    npc_profiles = npcs.PROFILES
    usual_roll = "lancer"
    asked_fields = ("circonstances",)
    has_initiative = False

    @cached_property
    def _examples(self) -> Catalogue:
        return Catalogue.load(self.folder / "catalogue" / "exemples", self.kinds)

    @cached_property
    def catalogue(self) -> Catalogue:
        """The example actions are here too, hidden, for the sheets that took one."""
        plain = Catalogue.load(self.folder / "catalogue", self.kinds)
        return self._merged(plain, examples=False)

    @cached_property
    def _with_examples(self) -> Catalogue:
        return self._merged(self.catalogue, examples=True)

    def _merged(self, base: Catalogue, *, examples: bool) -> Catalogue:
        entries = {}
        for kind in self.kinds:
            own = {one.id: one for one in base.all(kind, hidden=True)}
            extra = {one.id: one.but(hidden=not examples) for one in self._examples.all(kind)}
            entries[kind.id] = own | extra | ({} if examples else own)
        return Catalogue(self.kinds, entries)

    def catalogue_under(self, rulings: SosRulings) -> Catalogue:
        return self._with_examples if rulings.livrets_exemple else self.catalogue

    def subtitle(self, sheet: SosSheet, book: SosBook) -> str:
        parts = [book.get(ARCHETYPES, sheet.archetype).name] if sheet.archetype else []
        if sheet.concept:
            parts.append(sheet.concept)
        if sheet.penchant:
            parts.append(f"sombre penchant : {book.get(PENCHANTS, sheet.penchant).name}")
        return " · ".join(parts)

    def starting_values(self, book: SosBook, given: Json) -> Json:
        id = given.get("archetype")
        archetype = book.get(ARCHETYPES, id) if isinstance(id, str) and id.strip() else None
        return booklets.outfit(archetype, book)

    def budgets(self, sheet: SosSheet, book: SosBook) -> list[Budget]:
        return creation.budgets(sheet, book)

    def problems(self, sheet: SosSheet, book: SosBook) -> list[Problem]:
        return creation.problems(sheet, book)

    def flaws(self, sheet: SosSheet, book: SosBook) -> list[str]:
        return creation.flaws(sheet)

    def anomalies(self, sheet: SosSheet, book: SosBook) -> list[Anomaly]:
        return creation.anomalies(sheet)

    def derived(self, sheet: SosSheet, book: SosBook) -> dict[str, Value]:
        return {"hors_combat": harm.threshold(sheet, book)}

    def gauges(self, sheet: SosSheet, book: SosBook) -> list[Gauge]:
        return readings.gauges(sheet, book)

    def facts(self, sheet: SosSheet, book: SosBook) -> Facts:
        return readings.facts(sheet, book)

    def effects(self, sheet: SosSheet, book: SosBook) -> list[Effect]:
        return bonuses.all_effects(sheet, book)

    def alerts(self, scene: SosScene) -> list[Alert]:
        return readings.alerts(scene.sheet, scene.book)

    def npc_fate(self, npc: Npc) -> str:
        return DIES if npcs.dead(npc) else ""

    def npc_alerts(self, npc: Npc) -> list[Alert]:
        return npcs.alerts(npc)

    def entry_details(self, entry: Entry, book: SosBook) -> list[tuple[str, str]] | None:
        return wording.reference(entry, book)

    def targets(self, book: SosBook) -> dict[str, str]:
        return {move.id: move.name for move in booklets.basic_moves(book) if move.rolled}

    def describe(self, before: SosSheet, after: SosSheet, book: SosBook) -> list[str]:
        return [*super().describe(before, after, book), *readings.changes(before, after, book)]

    def milestones(self, record: Record, book: SosBook) -> dict[str, str]:
        found = super().milestones(record, book)
        return found | readings.milestones(record, book) if isinstance(record, SosSheet) else found

    def odds(self, **options: int) -> Odds:
        return rolls.odds(options["bonus"])

    def complete(self, scene: SosScene) -> None:
        choices.complete(scene)

    def renamed(self, scene: SosScene, old: str) -> None:
        dettes.follow_name(scene, old)

    def follow_up(self, scene: SosScene) -> None:
        outcomes.tell_unanswered(scene)

    def pass_time(self, scene: SosScene, span: Span) -> None:
        trackers.end_scene(scene)
        if span.ends_game and not scene.sheet.npc:
            reckoning.open_round(scene)

    def seance_just_ended(self, scene: SosScene) -> bool:
        return reckoning.just_ended(scene)


GAME = Sos()
