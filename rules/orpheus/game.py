from collections.abc import Mapping
from functools import cached_property

from rules.actions import Actions
from rules.budgets import Budget
from rules.catalogue import Catalogue
from rules.dots import advancement as dot_advancement
from rules.dots import editing, favourites
from rules.dots import trackers as dot_trackers
from rules.dots.base import DotGame
from rules.dots.entries import COMPETENCES
from rules.dots.market import Quote
from rules.dots.state import Pick, Purchase
from rules.fates import WayOut
from rules.modifiers import Effect
from rules.odds import Odds, OddsOption
from rules.orpheus import (
    advancement,
    afflictions,
    aftermath,
    alerts,
    anomalies,
    choices,
    creation,
    derived,
    fates,
    npc_health,
    npcs,
    play,
    rolls,
    situation,
    statblock,
    stepper,
    surfacing,
    targets,
    time,
    trackers,
)
from rules.orpheus.crucible import actions as crucible
from rules.orpheus.crucible import stakes
from rules.orpheus.crucible.state import Crucible
from rules.orpheus.dismissals import DISMISSALS
from rules.orpheus.entries import KINDS, LAMENTS, SHADES, SOUILLURES
from rules.orpheus.ghosts import chains, senses
from rules.orpheus.ghosts import editing as ghost_editing
from rules.orpheus.ghosts.state import unrevealed
from rules.orpheus.horreurs import helping, pack
from rules.orpheus.parts import Round
from rules.orpheus.play import atouts, knockout, lingering, verdicts
from rules.orpheus.reserves import VOLONTE
from rules.orpheus.rulings import PRESETS, OrpheusRulings
from rules.orpheus.state import POINTS_PER_NIVEAU, OrpheusBook, OrpheusScene, OrpheusSheet
from rules.orpheus.tactics import OrpheusTactics
from rules.orpheus.troupe import OrpheusTroupe
from rules.reading import Reading
from rules.records import Npc, Record
from rules.stakes import Stake
from rules.statblocks import reader
from rules.state import Json
from rules.text import figure
from rules.time import Span
from rules.values import Alert, Anomaly, Fact, Facts, Gauge, Problem, Value
from rules.wounds import Track

_COMBAT = ("armes", "bagarre", "tir")


class Orpheus(DotGame[OrpheusSheet, OrpheusRulings]):
    id = "orpheus"
    name = "Orpheus"
    tagline = "Fantômes sous contrat"
    credit = "Orpheus est un jeu de White Wolf (2003), conçu par Lucien Soulban."
    sheet = OrpheusSheet
    rulings = OrpheusRulings
    asked_fields = ("circonstances",)
    presets = PRESETS
    kinds = KINDS
    wordings = targets.WORDINGS
    steps = creation.STEPS
    actions = Actions(
        editing.actions,
        favourites.actions,
        dot_trackers.actions,
        dot_advancement.actions,
        choices.actions,
        trackers.actions,
        play.actions,
        crucible.actions,
        npcs.actions,
        ghost_editing.actions,
        senses.actions,
        chains.actions,
        helping.actions,
    )
    records = (Crucible,)
    tactics = OrpheusTactics()
    troupe = OrpheusTroupe()
    dismissals = DISMISSALS
    npc_profiles = npcs.PROFILES
    surprise = "text"
    odds_options = (OddsOption("bonus", "what is added to the d10", -30, 50),)
    keeps_switched_entries = False
    reads_text = True

    @cached_property
    def _with_examples(self) -> Catalogue:
        return pack.with_examples(self.catalogue, self.folder / "catalogue" / "exemples")

    def catalogue_under(self, rulings: OrpheusRulings) -> Catalogue:
        return self._with_examples if rulings.horreurs_exemple else self.catalogue

    def subtitle(self, sheet: OrpheusSheet, book: OrpheusBook) -> str:
        chosen = ((SHADES, sheet.shade), (LAMENTS, sheet.lament))
        return ", ".join(book.get(kind, id).name for kind, id in chosen if id) or sheet.concept

    def starting_values(self, book: OrpheusBook, given: Json) -> Json:
        return {"vitalite_points": given["vitalite"]} if "vitalite" in given else {}

    def read_text(self, text: str, book: OrpheusBook) -> Reading:
        return reader.read_first(text, self, book, statblock.VOCABULARY)

    def read_texts(self, text: str, book: OrpheusBook) -> list[Reading]:
        return reader.read_all(text, self, book, statblock.VOCABULARY)

    def free_levels(self, sheet: OrpheusSheet) -> Mapping[str, int]:
        return derived.free_levels(sheet)

    def effects(self, sheet: OrpheusSheet, book: OrpheusBook) -> list[Effect]:
        return derived.effects(sheet, book)

    def ratings(self, sheet: OrpheusSheet, book: OrpheusBook) -> dict[str, Value]:
        skills = {one.id: derived.skill(sheet, book, one.id) for one in book.all(COMPETENCES)}
        return super().ratings(sheet, book) | skills

    def effects_at_table(self, scene: OrpheusScene) -> list[Effect]:
        return self.effects(scene.sheet, scene.book) + situation.from_crucible(scene)

    def ratings_at_table(self, scene: OrpheusScene) -> dict[str, Value]:
        return self.ratings(scene.sheet, scene.book) | situation.crucible_ratings(scene)

    def derived_at_table(self, scene: OrpheusScene) -> dict[str, Value]:
        return situation.shown_values(scene)

    def unharmed(self, sheet: OrpheusSheet) -> OrpheusSheet:
        rested = sheet.scene.but(endurance_perdue=0, prets=(), horreurs=())
        return super().unharmed(sheet).but(tour=Round(), scene=rested, manifestees=())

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
        return {
            id: value
            for id, value in values.items()
            if id not in ("vitalite", "rancoeur", "armure")
        }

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

    def describe(self, before: OrpheusSheet, after: OrpheusSheet, book: OrpheusBook) -> list[str]:
        lines = super().describe(before, after, book)
        if before.beats != after.beats:
            lines.append(f"Beats de {before.beats} à {after.beats}")
        if after.stage == "creation":
            return lines
        old, new = (
            derived.attributes(one, book) | self.adjustable(one, book) for one in (before, after)
        )
        reasons = before.manifestees != after.manifestees
        lines += [
            f"{value.label} de {figure(old[id].total)} à {figure(value.total)}"
            + f" ({value.formula})" * reasons
            for id, value in new.items()
            if value.total != old[id].total
        ]
        return list(dict.fromkeys(lines))

    def flaws(self, sheet: OrpheusSheet, book: OrpheusBook) -> list[str]:
        found = super().flaws(sheet, book)
        shown = [one.id for one in sheet.manifestees]
        if set(shown) - set(sheet.souillures) or len(set(shown)) < len(shown):
            found.append("Une Souillure manifestée doit figurer sur la fiche, et une seule fois.")
        for items in (sheet.equipement, sheet.favoris, sheet.etendus):
            if len({item.ref for item in items}) < len(items):
                found.append("Deux objets, ou deux jets, portent la même « ref ».")
        return found

    def anomalies(self, sheet: OrpheusSheet, book: OrpheusBook) -> list[Anomaly]:
        return super().anomalies(sheet, book) + anomalies.anomalies(sheet, book)

    def overflows(self, sheet: OrpheusSheet, book: OrpheusBook) -> list[Anomaly]:
        return super().overflows(anomalies.without_excused(sheet, book), book)

    def targets(self, book: OrpheusBook) -> dict[str, str]:
        return targets.targets(book)

    def alerts(self, scene: OrpheusScene) -> list[Alert]:
        return alerts.alerts(scene)

    def fate(self, sheet: OrpheusSheet, book: OrpheusBook) -> str:
        return fates.of_sheet(sheet, book)

    def npc_fate(self, npc: Npc) -> str:
        return fates.of_npc(npc)

    def milestones(self, record: Record, book: OrpheusBook) -> dict[str, str]:
        found = super().milestones(record, book)
        if isinstance(record, Crucible):
            found |= {held.ref: f"{record.nom} prend {held.nom}" for held in record.acquis}
        if isinstance(record, OrpheusSheet):
            for id in record.souillures:
                name = book.get(SOUILLURES, id).name
                found[f"souillure {id}"] = f"{record.name} porte une nouvelle Souillure : {name}"
        return found

    def way_out(self, scene: OrpheusScene, action: str, doomed: list[str]) -> WayOut | None:
        return fates.way_out(scene, action, doomed)

    def volonte(self, scene: OrpheusScene) -> tuple[int, int]:
        return VOLONTE.state(scene)

    def move_volonte(self, scene: OrpheusScene, amount: int) -> None:
        stepper.move_volonte(scene, amount)

    def set_wounds(self, scene: OrpheusScene, track: Track) -> None:
        trackers.set_wounds(scene, track)

    def offers(self, sheet: OrpheusSheet, book: OrpheusBook) -> list[Quote]:
        return super().offers(sheet, book) + advancement.offers(sheet, book)

    def set_level(self, scene: OrpheusScene, step: Purchase) -> None:
        if not advancement.set_level(scene, step):
            super().set_level(scene, step)

    def relabel(self, scene: OrpheusScene, pick: Pick, label: str) -> None:
        super().relabel(scene, pick, label)
        atouts.keep_usage(scene, pick, pick.but(label=label))

    def odds(self, **options: int) -> Odds:
        return rolls.odds(options["bonus"])

    def complete(self, scene: OrpheusScene) -> None:
        choices.complete(scene)

    def follow_up(self, scene: OrpheusScene) -> None:
        lingering.follow_up(scene)
        aftermath.follow_up(scene)
        npc_health.follow_up(scene)

    def pass_time(self, scene: OrpheusScene, span: Span) -> None:
        lingering.end_scene(scene)
        time.pass_time(scene, span)

    def pass_table_time(self, scene: OrpheusScene, span: Span) -> None:
        for id in scene.all(Npc):
            npcs.calm_down(scene, id)
            lingering.end_scene(type(scene)(scene.draft, id))
            npc_health.recover(type(scene)(scene.draft, id), span.hours)

    def new_round(self, scene: OrpheusScene) -> None:
        scene.update(tour=scene.sheet.tour.next())
        lingering.new_round(scene)  # First, while a Souillure still shields from the venom.
        surfacing.new_round(scene)

    def wounded_each_round(self, scene: OrpheusScene) -> bool:
        return "dard" in lingering.held(scene)

    def end_fight(self, scene: OrpheusScene) -> None:
        scene.update(tour=Round())
        surfacing.end_fight(scene)

    def initiative(self, scene: OrpheusScene) -> Value:
        return situation.values(scene)["initiative"]

    def initiative_options(self, scene: OrpheusScene) -> list[Effect]:
        return situation.initiative_options(scene)

    def npc_initiative(self, scene: OrpheusScene) -> Value:
        return npcs.afflicted(scene, npcs.initiative(scene.npc), "initiative")

    def npc_new_round(self, scene: OrpheusScene) -> None:
        lingering.new_round(scene)
        npcs.new_round(scene, scene.id)

    def npc_end_fight(self, scene: OrpheusScene) -> None:
        npcs.calm_down(scene, scene.id)

    def npc_derived(self, scene: OrpheusScene) -> list[Value]:
        return npc_health.derived(scene.npc)

    def npc_offers(self, npc: Npc, action: str) -> bool:
        if action == "pnj_lever_atteinte":
            return bool(afflictions.of_npc(npc))
        if action == "pnj_reveiller":
            return knockout.npc_turns(npc) > 0
        return action != "pnj_maximum" or npc_health.is_hurt(npc)

    def npc_anomalies(self, npc: Npc) -> list[Anomaly]:
        return npcs.anomalies(npc)

    def npc_unrevealed(self, npc: Npc) -> Npc:
        return unrevealed(npc)

    def npc_alerts(self, npc: Npc) -> list[Alert]:
        return npcs.alerts(npc)

    def leave_table(self, scene: OrpheusScene) -> None:
        super().leave_table(scene)
        crucible.leave(scene)
        if scene.draft.leaving:  # Unlike retiring, leaving is no action and has no follow-up.
            verdicts.close_unanswered(scene)

    def stakes(self, scene: OrpheusScene) -> list[Stake]:
        return stakes.held(scene)

    def restake(self, scene: OrpheusScene, stake: Stake) -> None:
        stakes.put_back(scene, stake)


GAME = Orpheus()
