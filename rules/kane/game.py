from rules.actions import Actions
from rules.budgets import Budget
from rules.common.relay import tell_dropped
from rules.fates import DIES, WayOut
from rules.game import Game
from rules.grants import granted, refresh_requests
from rules.guide import Phrase
from rules.kane import (
    alerts,
    anomalies,
    creation,
    derived,
    dice,
    editing,
    holding,
    refunds,
    rolls,
    strokes,
    time,
    trackers,
    wounds,
)
from rules.kane.dismissals import DISMISSALS
from rules.kane.entries import HELD, KINDS
from rules.kane.fighter import Fighter, as_sheet
from rules.kane.npcs import PROFILES
from rules.kane.rulings import DERIVED_NAMES, KaneRulings
from rules.kane.state import KaneBook, KaneScene, KaneSheet
from rules.kane.tactics import KaneTactics
from rules.kane.troupe import KaneTroupe
from rules.modifiers import Effect, conditional
from rules.odds import Odds, OddsOption
from rules.records import Npc, Record
from rules.scene import Scene
from rules.time import Span
from rules.values import Alert, Anomaly, Fact, Facts, Gauge, Problem, Term, Value


class Kane(Game[KaneSheet, KaneRulings]):
    id = "kane"
    name = "Solomon Kane"
    tagline = "La foi et la rapière"
    credit = "Solomon Kane est un jeu d’Olivier Legrand, d’après les récits de Robert E. Howard."
    sheet = KaneSheet
    rulings = KaneRulings
    kinds = KINDS
    steps = creation.STEPS
    tactics = KaneTactics()
    troupe = KaneTroupe()
    dismissals = DISMISSALS
    npc_profiles = PROFILES
    usual_roll = "test"
    asked_fields = ("prouesse", "circonstances")
    actions = Actions(
        editing.actions,
        holding.actions,
        refunds.actions,
        rolls.actions,
        strokes.actions,
        wounds.actions,
        trackers.actions,
        time.actions,
    )
    odds_options = (OddsOption("value", "the value that 2d6 must not exceed", -20, 40),)

    def subtitle(self, sheet: KaneSheet, book: KaneBook) -> str:
        return ", ".join(filter(None, (sheet.concept, sheet.patrie)))

    def guide_phrases(self, book: KaneBook) -> dict[str, Phrase]:
        rulings = book.rulings
        return {
            id: Phrase(derived.recipe(rulings, id), derived.recipe_origin(rulings, id))
            for id in DERIVED_NAMES
        }

    def targets(self, book: KaneBook) -> dict[str, str]:
        return derived.TARGETS

    def effects(self, sheet: KaneSheet, book: KaneBook) -> list[Effect]:
        return HELD.effects(sheet, book)

    def ratings(self, sheet: KaneSheet, book: KaneBook) -> dict[str, Value]:
        return derived.traits(self.unharmed(sheet), book)

    def unharmed(self, sheet: KaneSheet) -> KaneSheet:
        return sheet.but(blessures=0, blessures_fraiches=0, sonne=0)

    def facts(self, sheet: KaneSheet, book: KaneBook) -> Facts:
        # Unwounded, so that a wound never breaks a prerequisite.
        whole = sheet.but(blessures=0) if sheet.blessures else sheet
        values = derived.adjustable(whole, book)
        computed = {
            id: Fact(one.label, one.total, "Valeurs calculées") for id, one in values.items()
        }
        return creation.facts(sheet, book) | computed

    def budgets(self, sheet: KaneSheet, book: KaneBook) -> list[Budget]:
        return creation.budgets(sheet, book)

    def problems(self, sheet: KaneSheet, book: KaneBook) -> list[Problem]:
        return creation.problems(sheet, book, self.facts(sheet, book))

    def flaws(self, sheet: KaneSheet, book: KaneBook) -> list[str]:
        flaws = {
            "On ne peut pas à la fois tenir une prise et la subir.": (
                sheet.tient_prise and sheet.subit_prise
            ),
            "La Fureur guerrière demande d’être debout.": sheet.fureur and not sheet.standing,
            "Le Destin n’épargne que qui est hors de combat.": (
                sheet.epargne and not sheet.hors_de_combat
            ),
        }
        return [flaw for flaw, found in flaws.items() if found]

    def anomalies(self, sheet: KaneSheet, book: KaneBook) -> list[Anomaly]:
        return anomalies.of_sheet(sheet, book)

    def npc_anomalies(self, npc: Npc) -> list[Anomaly]:
        return anomalies.of_npc(npc)

    def derived(self, sheet: KaneSheet, book: KaneBook) -> dict[str, Value]:
        return derived.derived(sheet, book)

    def adjustable(self, sheet: KaneSheet, book: KaneBook) -> dict[str, Value]:
        return derived.adjustable(sheet, book)

    def gauges(self, sheet: KaneSheet, book: KaneBook) -> list[Gauge]:
        return [
            Gauge("destin", "Destin", *derived.destin(sheet, book), "diamond"),
            Gauge("endurance", "Endurance", *derived.endurance(sheet, book), "square"),
            Gauge("blessures", "Blessures", sheet.wounds),
        ]

    def alerts(self, scene: KaneScene) -> list[Alert]:
        return alerts.alerts(scene.sheet)

    def fate(self, sheet: KaneSheet, book: KaneBook) -> str:
        return DIES if sheet.mort else ""

    def npc_fate(self, npc: Npc) -> str:
        return DIES if as_sheet(npc).mort else ""

    def milestones(self, record: Record, book: KaneBook) -> dict[str, str]:
        found = super().milestones(record, book)
        return found | granted(record) if isinstance(record, KaneSheet) else found

    def way_out(self, scene: KaneScene, action: str, doomed: list[str]) -> WayOut | None:
        return wounds.way_out(scene, action)

    def npc_offers(self, npc: Npc, action: str) -> bool:
        state = as_sheet(npc)
        fallen = {"pnj_relever": not state.standing, "pnj_mort_certaine": state.hors_de_combat}
        return fallen.get(action, state.standing)

    def npc_alerts(self, npc: Npc) -> list[Alert]:
        return alerts.alerts(as_sheet(npc))

    def describe(self, before: KaneSheet, after: KaneSheet, book: KaneBook) -> list[str]:
        return super().describe(before, after, book) + alerts.changes(before, after)

    def describe_record(self, before: Record | None, after: Record, book: KaneBook) -> list[str]:
        lines = super().describe_record(before, after, book)
        if isinstance(before, Npc) and isinstance(after, Npc):
            lines += alerts.changes(as_sheet(before), as_sheet(after))
        return lines

    def odds(self, **options: int) -> Odds:
        return dice.odds(options["value"])

    def complete(self, scene: KaneScene) -> None:
        creation.complete(scene)

    def follow_up(self, scene: KaneScene) -> None:
        tell_dropped(scene)
        refunds.follow_paid_hits(scene)
        holding.follow_up(scene)
        refresh_requests(scene)

    def leave_table(self, scene: KaneScene) -> None:
        holding.leave(scene)

    def pass_time(self, scene: KaneScene, span: Span) -> None:
        time.pass_time(scene, span)

    def pass_table_time(self, scene: KaneScene, span: Span) -> None:
        for id in scene.all(Npc):
            time.recover(Scene(scene.draft, id), span)

    def end_fight(self, scene: KaneScene) -> None:
        time.end_fight(scene)

    def npc_end_fight(self, scene: KaneScene) -> None:
        time.end_fight(scene)

    def npc_derived(self, scene: KaneScene) -> list[Value]:
        fighter = Fighter(scene)
        return [] if fighter.minion else [fighter.values()[id] for id in DERIVED_NAMES]

    def initiative(self, scene: KaneScene) -> Value:
        values, origin = Fighter(scene).values(), scene.rulings.origin("initiative")
        value = values.get(scene.rulings.initiative, values["rapidite"])
        return Value.of("Initiative", [Term(value.label, value.total, origin)], origin)

    def initiative_options(self, scene: KaneScene) -> list[Effect]:
        return conditional(self.effects(scene.sheet, scene.book), {scene.rulings.initiative})

    def npc_initiative(self, scene: KaneScene) -> Value:
        return self.initiative(scene)


GAME = Kane()
