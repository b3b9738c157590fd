"""The part of a `Game` that dot-rated games share."""

from collections.abc import Mapping
from typing import Any, TypeVar

from rules.book import Book
from rules.dots import anomalies, market, picks
from rules.dots.entries import ATOUTS, ATTRIBUTS, COMPETENCES, Atout
from rules.dots.market import Quote
from rules.dots.state import DotRulings, DotSheet, Pick, Purchase
from rules.game import Game
from rules.modifiers import Effect, modified
from rules.records import Record
from rules.scene import Scene
from rules.text import count
from rules.values import Anomaly, Fact, Facts, Problem, Term, Value
from rules.wounds import Track

S = TypeVar("S", bound=DotSheet)
R = TypeVar("R", bound=DotRulings)


class DotGame(Game[S, R]):
    awards_xp = True

    def free_levels(self, sheet: S) -> Mapping[str, int]:
        """Atouts that the character has for nothing."""
        return {}

    def picks(self, sheet: S) -> list[Pick]:
        """The character's atouts, free ones included."""
        return picks.with_free(sheet, self.free_levels(sheet))

    def level(self, sheet: S, atout: str) -> int:
        return max((pick.niveau for pick in self.picks(sheet) if pick.id == atout), default=0)

    def effects(self, sheet: S, book: Book[R]) -> list[Effect]:
        return picks.effects(self.picks(sheet), book)

    def ratings(self, sheet: S, book: Book[R]) -> dict[str, Value]:
        effects, found = self.effects(sheet, book), {}
        aimed = {effect.modifier.target for effect in effects}
        for kind, dots, floor in (
            (ATTRIBUTS, sheet.attribut, 1),
            (COMPETENCES, sheet.competence, 0),
        ):
            for trait in book.catalogue.all(kind, hidden=True):
                if trait.id in aimed:
                    base = Value.of(trait.name, [Term(trait.name, dots(trait.id))])
                    found[trait.id] = modified(base, effects, trait.id).at_least(floor)
        return found

    def unharmed(self, sheet: S) -> S:
        return sheet.but(contondant=0, letal=0, aggrave=0)

    def facts(self, sheet: S, book: Book[R]) -> Facts:
        facts = {t.id: Fact(t.name, sheet.attribut(t.id), "Attributs") for t in book.all(ATTRIBUTS)}
        for skill in book.catalogue.all(COMPETENCES, hidden=True):
            facts[skill.id] = Fact(skill.name, sheet.competence(skill.id), "Compétences")
        levels = {
            pick.id: pick.niveau for pick in sorted(self.picks(sheet), key=lambda p: p.niveau)
        }
        for atout in book.catalogue.all(ATOUTS, hidden=True):
            facts.setdefault(atout.id, Fact(atout.name, levels.get(atout.id, 0), "Atouts"))
        return facts

    def problems(self, sheet: S, book: Book[R]) -> list[Problem]:
        problems = []
        if sheet.stage == "creation":
            problems = [one for budget in self.budgets(sheet, book) for one in budget.problems()]
        problems += picks.trait_problems(sheet, book)
        return problems + picks.pick_problems(self.picks(sheet), book, self.facts(sheet, book))

    def shortfalls(self, sheet: S, book: Book[R]) -> dict[str, int]:
        return picks.shortfalls(self.picks(sheet), book, self.facts(sheet, book))

    def flaws(self, sheet: S, book: Book[R]) -> list[str]:
        return ["Le solde d’XP serait négatif."] if sheet.xp < 0 else []

    def anomalies(self, sheet: S, book: Book[R]) -> list[Anomaly]:
        return self.overflows(sheet, book) + anomalies.false_history(sheet)

    def overflows(self, sheet: S, book: Book[R]) -> list[Anomaly]:
        """More wounds or spent Volonté than the sheet can ever have had room for."""
        return anomalies.overflows(self, sheet, book)

    def start_play(self, scene: Scene[S, R]) -> None:
        # What a reopened creation has taken away stays paid for, and can no longer be refunded.
        lost = anomalies.unbacked(scene.sheet)
        if lost:
            lines = [one.but(achat=None) if one in lost else one for one in scene.sheet.historique]
            scene.update(historique=lines)

    def leave_table(self, scene: Scene[S, R]) -> None:
        for request in scene.sheet.demandes:
            scene.note(f"Demande retirée : {request.motif}")
        scene.update(demandes=())

    def describe(self, before: S, after: S, book: Book[R]) -> list[str]:
        lines = super().describe(before, after, book)
        if before.xp != after.xp:
            lines.append(f"XP de {before.xp} à {after.xp}")
        return lines

    def milestones(self, record: Record, book: Book[R]) -> dict[str, str]:
        found = super().milestones(record, book)
        if isinstance(record, DotSheet):
            refunded = {line.rembourse for line in record.historique}
            for line in record.historique:
                if line.achat and line.ref not in refunded:
                    found[line.ref] = f"{record.name} acquiert {line.motif}"
        return found

    # Trackers. `derived` must give `volonte` and `sante`.

    def volonte(self, scene: Scene[S, R]) -> tuple[int, int]:
        """The points within reach, and the niveau up to which they refill."""
        niveau = self.derived(scene.sheet, scene.book)["volonte"].total
        return max(0, niveau - scene.sheet.volonte_depensee), niveau

    def move_volonte(self, scene: Scene[S, R], amount: int) -> None:
        points, niveau = self.volonte(scene)
        scene.update(volonte_depensee=niveau - points - amount)

    def set_wounds(self, scene: Scene[S, R], track: Track) -> None:
        scene.update(**track.counts())

    # Advancement. A game with more to sell extends `offers` and `set_level`.

    def atout_price(self, atout: Atout, level: int, book: Book[R]) -> tuple[int, str]:
        """The price of reaching `level` from the legal level below it, and its formula."""
        return level * book.rulings.xp_atout, f"{level} × {book.rulings.xp_atout}"

    def offers(self, sheet: S, book: Book[R]) -> list[Quote]:
        """Every next step, whatever the balance."""
        return market.trait_offers(sheet, book) + market.atout_offers(self, sheet, book)

    def set_level(self, scene: Scene[S, R], step: Purchase) -> None:
        """Move a trait from `step.de` to `step.a`, up or down, refusing if it is not at `de`."""
        market.set_level(self, scene, step)

    def relabel(self, scene: Scene[S, R], pick: Pick, label: str) -> None:
        """Change the label of an atout that is taken only once."""
        held = [one.but(label=label) if one == pick else one for one in scene.sheet.atouts]
        scene.update(atouts=held)

    def quotes(self, sheet: S, book: Book[R]) -> list[Quote]:
        """The one source of prices: screens show these, and purchases charge them."""
        return [
            offer.blocked(f"Il manque {count(offer.price - sheet.xp, 'XP', 'XP')}.")
            if offer.price > sheet.xp and not offer.obstacle
            else offer
            for offer in self.offers(sheet, book)
        ]

    def prices(self, sheet: S, book: Book[R]) -> dict[str, int]:
        prices: dict[str, int] = {}
        for offer in self.offers(sheet, book):
            if not offer.maxed:
                prices.setdefault(offer.step.cle, offer.price)
        return prices


AnyDotGame = DotGame[Any, Any]
DotScene = Scene[DotSheet, DotRulings]


def dot_game(scene: DotScene) -> AnyDotGame:
    assert isinstance(scene.game, DotGame)
    return scene.game
