from rules import holds
from rules.actions import Actions
from rules.budgets import Budget
from rules.common.relay import tell_dropped
from rules.dots import advancement, editing, favourites, trackers
from rules.dots.base import DotGame
from rules.dots.entries import Atout
from rules.dots.market import Quote
from rules.dots.state import Purchase
from rules.fates import DIES
from rules.modifiers import Effect
from rules.odds import Odds, OddsOption
from rules.reading import Reading
from rules.records import Npc, Record
from rules.statblocks import reader
from rules.state import Json
from rules.tenebres import (
    agony,
    alerts,
    allies,
    announcing,
    attacks,
    blows,
    care,
    choices,
    conditions,
    creation,
    defence,
    derived,
    dice,
    extended,
    figurant_rolls,
    figurants,
    gear,
    grappling,
    health,
    morality,
    rolls,
    statblock,
    targets,
    time,
    volonte,
)
from rules.tenebres.dismissals import DISMISSALS
from rules.tenebres.entries import KINDS, VERTUS, VICES
from rules.tenebres.rulings import TenebresRulings
from rules.tenebres.state import HIGHEST_MORALITE, TenebresBook, TenebresScene, TenebresSheet
from rules.tenebres.tactics import TenebresTactics
from rules.tenebres.troupe import TenebresTroupe
from rules.time import Span
from rules.values import Alert, Anomaly, Fact, Facts, Gauge, Problem, Term, Value
from rules.wounds import Track


class Tenebres(DotGame[TenebresSheet, TenebresRulings]):
    id = "tenebres"
    name = "Monde des Ténèbres"
    tagline = "Des mortels face à la nuit"
    credit = (
        "Le Monde des Ténèbres est un jeu de White Wolf (2004). "
        "Les règles suivent l’introduction française de Tenebrae."
    )
    sheet = TenebresSheet
    rulings = TenebresRulings
    asked_fields = ("circonstances",)
    kinds = KINDS
    wordings = derived.WORDINGS
    steps = creation.STEPS
    actions = Actions(
        editing.actions,
        favourites.actions,
        trackers.actions,
        advancement.actions,
        choices.actions,
        volonte.actions,
        health.actions,
        care.actions,
        rolls.actions,
        extended.actions,
        morality.actions,
        defence.actions,
        attacks.actions,
        announcing.actions,
        targets.actions,
        grappling.actions,
        blows.actions,
        agony.actions,
        allies.actions,
        gear.actions,
        figurants.actions,
        figurant_rolls.actions,
    )
    odds_options = (
        OddsOption(
            "dice", "the size of the pool; 0 or less is a chance die", -20, dice.LARGEST_POOL
        ),
    )
    tactics = TenebresTactics()
    troupe = TenebresTroupe()
    dismissals = DISMISSALS
    npc_profiles = (figurants.PROFILE,)
    reads_text = True

    def subtitle(self, sheet: TenebresSheet, book: TenebresBook) -> str:
        chosen = ((VERTUS, sheet.vertu), (VICES, sheet.vice))
        return sheet.concept or ", ".join(book.get(kind, id).name for kind, id in chosen if id)

    def starting_values(self, book: TenebresBook, given: Json) -> Json:
        return {"moralite": book.rulings.moralite_depart}

    def read_text(self, text: str, book: TenebresBook) -> Reading:
        return reader.read_first(text, self, book, statblock.VOCABULARY)

    def read_texts(self, text: str, book: TenebresBook) -> list[Reading]:
        return reader.read_all(text, self, book, statblock.VOCABULARY)

    def effects(self, sheet: TenebresSheet, book: TenebresBook) -> list[Effect]:
        return derived.effects(sheet, book)

    def targets(self, book: TenebresBook) -> dict[str, str]:
        return derived.targets(book)

    def facts(self, sheet: TenebresSheet, book: TenebresBook) -> Facts:
        return super().facts(sheet, book) | {
            "moralite": Fact("Moralité", sheet.moralite, "Moralité")
        }

    def budgets(self, sheet: TenebresSheet, book: TenebresBook) -> list[Budget]:
        return creation.budgets(sheet, book)

    def problems(self, sheet: TenebresSheet, book: TenebresBook) -> list[Problem]:
        return creation.problems(sheet, book) + super().problems(sheet, book)

    def flaws(self, sheet: TenebresSheet, book: TenebresBook) -> list[str]:
        found = super().flaws(sheet, book)
        for field in ("derangements", "armes", "equipement", "favoris", "etendus"):
            refs = [item.ref for item in getattr(sheet, field)]
            if len(set(refs)) < len(refs):
                found.append(f"Deux éléments de « {field} » portent la même référence.")
        return found

    def npc_anomalies(self, npc: Npc) -> list[Anomaly]:
        return figurants.anomalies(npc)

    def derived(self, sheet: TenebresSheet, book: TenebresBook) -> dict[str, Value]:
        return derived.derived(sheet, book)

    def adjustable(self, sheet: TenebresSheet, book: TenebresBook) -> dict[str, Value]:
        return derived.unwounded(sheet, book)

    def gauges(self, sheet: TenebresSheet, book: TenebresBook) -> list[Gauge]:
        track = derived.track(sheet, book)
        left = max(0, track.boxes - track.marked)
        return [
            Gauge("sante", "Santé", left, track.boxes, "square", track.describe()),
            Gauge("volonte", "Volonté", *derived.volonte(sheet, book), "diamond"),
            Gauge("moralite", "Moralité", sheet.moralite, HIGHEST_MORALITE, "disc"),
        ]

    def describe(
        self, before: TenebresSheet, after: TenebresSheet, book: TenebresBook
    ) -> list[str]:
        lines = super().describe(before, after, book)
        turn = ("attaques_subies", "posture", "armure", "etat")
        if any(getattr(before, field) != getattr(after, field) for field in turn):
            old, new = (defence.defence(sheet, book).total for sheet in (before, after))
            lines += [f"Défense de {old} à {new}"] if old != new else []
        return lines + conditions.changes(before, after)

    def describe_record(
        self, before: Record | None, after: Record, book: TenebresBook
    ) -> list[str]:
        lines = super().describe_record(before, after, book)
        return lines + conditions.changes(before, after) if before else lines

    def alerts(self, scene: TenebresScene) -> list[Alert]:
        return alerts.alerts(scene.sheet, scene.book)

    def fate(self, sheet: TenebresSheet, book: TenebresBook) -> str:
        if health.dead(derived.track(sheet, book)):
            return DIES
        return "" if sheet.moralite else "n’a plus aucune Moralité"

    def npc_fate(self, npc: Npc) -> str:
        return DIES if health.dead(figurants.track(npc)) else ""

    def milestones(self, record: Record, book: TenebresBook) -> dict[str, str]:
        found = super().milestones(record, book)
        if isinstance(record, TenebresSheet):
            for one in record.derangements:
                name = morality.trouble_name(one, book)
                found[f"derangement {one.ref}"] = f"{record.name} développe un dérangement : {name}"
        return found

    def set_wounds(self, scene: TenebresScene, track: Track) -> None:
        health.store(scene, track)

    def atout_price(self, atout: Atout, level: int, book: TenebresBook) -> tuple[int, str]:
        below = max((step for step in atout.levels if step < level), default=0)
        if level - below == 1 or not book.rulings.atouts_point_par_point:
            return super().atout_price(atout, level, book)
        dots, factor = range(below + 1, level + 1), book.rulings.xp_atout
        return sum(dots) * factor, f"({' + '.join(map(str, dots))}) × {factor}"

    def offers(self, sheet: TenebresSheet, book: TenebresBook) -> list[Quote]:
        return [*super().offers(sheet, book), morality.offer(sheet, book)]

    def set_level(self, scene: TenebresScene, step: Purchase) -> None:
        (morality.set_level if step.cle == "moralite" else super().set_level)(scene, step)

    def odds(self, **options: int) -> Odds:
        return dice.odds(options["dice"])

    def complete(self, scene: TenebresScene) -> None:
        choices.complete(scene)

    def follow_up(self, scene: TenebresScene) -> None:
        super().follow_up(scene)
        figurants.refuse_overflow(scene)
        figurants.reopen_wounds(scene)
        grappling.follow_up(scene)
        defence.withdraw_ranks(scene)
        tell_dropped(scene, "blesser", "infliger", "porter_coup")

    def leave_table(self, scene: TenebresScene) -> None:
        super().leave_table(scene)
        announcing.withdraw_attacks(scene)
        holds.end(scene, conditions.release)

    def pass_time(self, scene: TenebresScene, span: Span) -> None:
        time.pass_time(scene, span)

    def initiative(self, scene: TenebresScene) -> Value:
        return defence.rolled_initiative(scene, super().initiative(scene))

    def npc_initiative(self, scene: TenebresScene) -> Value:
        base = Term("Initiative", figurants.stat(scene.npc, "initiative"))
        return defence.rolled_initiative(scene, Value.of("Initiative", [base]))

    def new_round(self, scene: TenebresScene) -> None:
        defence.new_round(scene)

    def npc_new_round(self, scene: TenebresScene) -> None:
        figurants.new_round(scene)

    def pass_table_time(self, scene: TenebresScene, span: Span) -> None:
        for id in scene.all(Npc):
            figurant = TenebresScene(scene.draft, id)
            figurants.new_round(figurant)
            conditions.end_scene(figurant)
            figurants.recover(figurant, span.hours * 60)

    def end_fight(self, scene: TenebresScene) -> None:
        defence.new_round(scene)
        conditions.end_fight(scene)

    def npc_end_fight(self, scene: TenebresScene) -> None:
        figurants.new_round(scene)
        conditions.end_fight(scene)

    def npc_offers(self, npc: Npc, action: str) -> bool:
        return figurants.offers(npc, action)

    def npc_alerts(self, npc: Npc) -> list[Alert]:
        return alerts.npc_alerts(npc)


GAME = Tenebres()
