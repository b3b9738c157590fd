from collections.abc import Mapping

from rules.actions import Actions
from rules.budgets import Budget
from rules.dots import advancement as dot_advancement
from rules.dots import editing
from rules.dots.base import DotGame
from rules.dots.market import Quote
from rules.dots.state import Purchase
from rules.modifiers import Effect
from rules.odds import Odds, OddsOption
from rules.orpheus import advancement, alerts, choices, creation, derived, rolls, trackers
from rules.orpheus.entries import KINDS, LAMENTS, SHADES
from rules.orpheus.rulings import PRESETS, OrpheusRulings
from rules.orpheus.state import POINTS_PER_NIVEAU, OrpheusBook, OrpheusScene, OrpheusSheet
from rules.state import Json
from rules.values import Alert, Fact, Facts, Gauge, Problem, Value

_COMBAT = ("armes", "bagarre", "tir")


class Orpheus(DotGame[OrpheusSheet, OrpheusRulings]):
    id = "orpheus"
    name = "Orpheus"
    tagline = "Fantômes sous contrat"
    credit = "Orpheus est un jeu de White Wolf (2003), conçu par Lucien Soulban."
    sheet = OrpheusSheet
    rulings = OrpheusRulings
    presets = PRESETS
    kinds = KINDS
    steps = creation.STEPS
    actions = Actions(editing.actions, dot_advancement.actions, choices.actions, trackers.actions)
    odds_options = (OddsOption("bonus", "what is added to the d10", -30, 50),)

    def subtitle(self, sheet: OrpheusSheet, book: OrpheusBook) -> str:
        chosen = ((SHADES, sheet.shade), (LAMENTS, sheet.lament))
        return ", ".join(book.get(kind, id).name for kind, id in chosen if id) or sheet.concept

    def starting_values(self, book: OrpheusBook, given: Json) -> Json:
        return {"vitalite_points": given["vitalite"]} if "vitalite" in given else {}

    def free_levels(self, sheet: OrpheusSheet) -> Mapping[str, int]:
        return derived.free_levels(sheet)

    def effects(self, sheet: OrpheusSheet, book: OrpheusBook) -> list[Effect]:
        return derived.effects(sheet, book)

    def facts(self, sheet: OrpheusSheet, book: OrpheusBook) -> Facts:
        skills = [one.competence for one in sheet.specialites]
        flags = {
            "skimmer": ("être Skimmer", sheet.lament == "skimmer"),
            "sleeper": ("être Sleeper", sheet.lament == "sleeper"),
            "specialite": ("une spécialité", bool(skills)),
            "specialite_de_combat": ("une spécialité de combat", any(s in _COMBAT for s in skills)),
            "specialite_maitrisee": (
                "une spécialité dans une compétence à 3",
                any(sheet.competence(skill) >= 3 for skill in skills),
            ),
        }
        extra = {id: Fact(label, int(held), flag=True) for id, (label, held) in flags.items()}
        return super().facts(sheet, book) | extra

    def budgets(self, sheet: OrpheusSheet, book: OrpheusBook) -> list[Budget]:
        return creation.budgets(sheet, book)

    def problems(self, sheet: OrpheusSheet, book: OrpheusBook) -> list[Problem]:
        return super().problems(sheet, book) + creation.problems(sheet, book)

    def derived(self, sheet: OrpheusSheet, book: OrpheusBook) -> dict[str, Value]:
        return derived.derived(sheet, book)

    def adjustable(self, sheet: OrpheusSheet, book: OrpheusBook) -> dict[str, Value]:
        values = self.derived(sheet, book)
        return {id: value for id, value in values.items() if id not in ("vitalite", "rancoeur")}

    def gauges(self, sheet: OrpheusSheet, book: OrpheusBook) -> list[Gauge]:
        track = derived.track(sheet, book)
        rancoeur = (
            f"niveau {sheet.rancoeur_niveau}, {sheet.rancoeur_points} sur {POINTS_PER_NIVEAU}"
        )
        return [
            Gauge("vitalite", "Vitalité", sheet.vitalite_points, sheet.vitalite, "disc"),
            Gauge("volonte", "Volonté", *derived.volonte(sheet, book), "diamond"),
            Gauge("rancoeur", "Rancœur", sheet.rancoeur_total, text=rancoeur),
            Gauge("sante", "Santé", track.boxes - track.marked, track.boxes, text=track.describe()),
        ]

    def alerts(self, scene: OrpheusScene) -> list[Alert]:
        return alerts.alerts(scene)

    def offers(self, sheet: OrpheusSheet, book: OrpheusBook) -> list[Quote]:
        return super().offers(sheet, book) + advancement.offers(sheet, book)

    def set_level(self, scene: OrpheusScene, step: Purchase) -> None:
        if not advancement.set_level(scene, step):
            super().set_level(scene, step)

    def odds(self, **options: int) -> Odds:
        return rolls.odds(options["bonus"])

    def complete(self, scene: OrpheusScene) -> None:
        choices.complete(scene)


GAME = Orpheus()
