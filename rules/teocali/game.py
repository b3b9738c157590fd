from rules.actions import Actions
from rules.budgets import Budget
from rules.common.relay import tell_dropped
from rules.game import Game
from rules.grants import granted, refresh_requests
from rules.modifiers import Effect
from rules.odds import Odds, OddsOption
from rules.records import Npc, Record
from rules.teocali import acquis, aspects, creation, derived, dice, editing, graces, npcs, rolls
from rules.teocali.dismissals import DISMISSALS
from rules.teocali.entries import ASPECTS, KINDS
from rules.teocali.rulings import ASPECT_NAMES, TeocaliRulings
from rules.teocali.state import TeocaliBook, TeocaliScene, TeocaliSheet
from rules.teocali.tactics import TeocaliTactics
from rules.teocali.troupe import TeocaliTroupe
from rules.text import listing, of
from rules.time import Span
from rules.values import Alert, Anomaly, Facts, Gauge, Problem, Shape, Value

_SHAPES: dict[str, Shape] = {"corps": "drop", "sens": "disc", "ame": "diamond", "respect": "shield"}


class Teocali(Game[TeocaliSheet, TeocaliRulings]):
    id = "teocali"
    name = "Teocali"
    tagline = "Le déclin du cinquième soleil"
    credit = (
        "Teocali appartient à ses auteurs ; ceci suit le système simplifié du kit de découverte."
    )
    sheet = TeocaliSheet
    rulings = TeocaliRulings
    kinds = KINDS
    steps = creation.STEPS
    tactics = TeocaliTactics()
    troupe = TeocaliTroupe()
    dismissals = DISMISSALS
    npc_profiles = npcs.PROFILES
    usual_roll = "test"
    asked_fields = ("difficulte", "circonstances")
    actions = Actions(editing.actions, graces.actions, aspects.actions, rolls.actions, npcs.actions)
    odds_options = (
        OddsOption("dice", "the number of d6", 0, 60),
        OddsOption("difficulty", "the successes needed", 0, 60),
    )

    def subtitle(self, sheet: TeocaliSheet, book: TeocaliBook) -> str:
        return ", ".join(filter(None, (sheet.concept, sheet.tribu and f"tribu {sheet.tribu}")))

    def targets(self, book: TeocaliBook) -> dict[str, str]:
        return derived.targets(book)

    def effects(self, sheet: TeocaliSheet, book: TeocaliBook) -> list[Effect]:
        return derived.effects(sheet, book)

    def unharmed(self, sheet: TeocaliSheet) -> TeocaliSheet:
        return sheet.but(pertes={})

    def facts(self, sheet: TeocaliSheet, book: TeocaliBook) -> Facts:
        return derived.facts(sheet, book)

    def budgets(self, sheet: TeocaliSheet, book: TeocaliBook) -> list[Budget]:
        return creation.budgets(sheet, book)

    def problems(self, sheet: TeocaliSheet, book: TeocaliBook) -> list[Problem]:
        return creation.problems(sheet, book)

    def flaws(self, sheet: TeocaliSheet, book: TeocaliBook) -> list[str]:
        flaws = [
            f"{name} serait sous zéro."
            for id, name in ASPECT_NAMES.items()
            if sheet.pertes.get(id, 0) > sheet.ceiling(id)
        ]
        if len(set(sheet.crises)) < len(sheet.crises):
            flaws.append("Une même crise figurerait deux fois.")
        return flaws + (["L’Oa serait sous zéro."] if sheet.oa_depense > sheet.oa else [])

    def anomalies(self, sheet: TeocaliSheet, book: TeocaliBook) -> list[Anomaly]:
        if book.rulings.fin_de_crise != "remontee" or sheet.stage == "creation":
            return []
        risen = [
            name for id, name in ASPECT_NAMES.items() if id in sheet.crises and sheet.current(id)
        ]
        if not risen:
            return []
        lasting = [id for id in sheet.crises if not sheet.current(id)]
        message = f"Une crise dure alors que son Aspect n’est plus à 0 : {listing(risen)}."
        return [Anomaly(message, {"crises": lasting})]

    def derived(self, sheet: TeocaliSheet, book: TeocaliBook) -> dict[str, Value]:
        return {"initiative": derived.initiative(sheet, book)}

    def gauges(self, sheet: TeocaliSheet, book: TeocaliBook) -> list[Gauge]:
        gauges = [
            Gauge(id, name, sheet.current(id), sheet.ceiling(id), _SHAPES[id])
            for id, name in ASPECT_NAMES.items()
        ]
        return [*gauges, Gauge("oa", "Oa", sheet.oa_left, sheet.oa, "square")]

    def alerts(self, scene: TeocaliScene) -> list[Alert]:
        sheet, found = scene.sheet, []
        for aspect in scene.book.catalogue.all(ASPECTS, hidden=True):
            if aspect.id in sheet.crises:
                text = f"{aspect.danger} {aspects.way_out(scene.rulings)}"
                found.append(Alert("bad", f"Crise : {aspect.crise}", text))
            elif not sheet.current(aspect.id):
                text = f"À la prochaine perte : {aspect.crise}."
                found.append(Alert("warn", f"{aspect.name} à 0", text))
        return found

    def npc_alerts(self, npc: Npc) -> list[Alert]:
        return npcs.alerts(npc)

    def describe(self, before: TeocaliSheet, after: TeocaliSheet, book: TeocaliBook) -> list[str]:
        lines = super().describe(before, after, book)
        for id, name in ASPECT_NAMES.items():
            if id in after.crises and id not in before.crises:
                lines.append(f"Crise {of(name)} : {book.get(ASPECTS, id).crise}")
            elif id in before.crises and id not in after.crises:
                lines.append(f"Fin de la crise {of(name)}")
        return lines

    def milestones(self, record: Record, book: TeocaliBook) -> dict[str, str]:
        found = super().milestones(record, book)
        if isinstance(record, TeocaliSheet):
            found |= granted(record)
            for id in record.crises:
                found[f"crise {id}"] = f"{record.name} traverse une crise {of(ASPECT_NAMES[id])}"
        return found

    def odds(self, **options: int) -> Odds:
        return dice.odds(options["dice"], options["difficulty"])

    def complete(self, scene: TeocaliScene) -> None:
        creation.complete(scene)

    def start_play(self, scene: TeocaliScene) -> None:
        acquis.keep_table_names(scene)

    def leave_table(self, scene: TeocaliScene) -> None:
        acquis.keep_table_names(scene)

    def follow_up(self, scene: TeocaliScene) -> None:
        tell_dropped(scene)
        refresh_requests(scene)

    def pass_table_time(self, scene: TeocaliScene, span: Span) -> None:
        for id in scene.all(Npc):
            npcs.rest(TeocaliScene(scene.draft, id), span.nights)

    def pass_time(self, scene: TeocaliScene, span: Span) -> None:
        aspects.pass_time(scene, span)

    def npc_initiative(self, scene: TeocaliScene) -> Value:
        return npcs.initiative(scene.npc)


GAME = Teocali()
