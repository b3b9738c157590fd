"""The party side by side: one trait ranked, and all of them in a grid."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rules.modifiers import aimed_at
from rules.text import figure
from rules.values import Fact, Facts
from sheets.access.seats import table_seat
from sheets.common.pages import live_page
from sheets.play.pages import Portrayal
from sheets.screen.pages import portrayals, table_context

_COMPUTED = "calcul_"


@dataclass(frozen=True)
class _Score:
    pc: Portrayal
    total: int
    detail: str = ""
    """The base and each modifier with its source, where there is any."""


@dataclass(frozen=True)
class _Trait:
    id: str
    fact: Fact
    scores: list[_Score]

    @property
    def best(self) -> int:
        return max(score.total for score in self.scores)

    @property
    def held(self) -> bool:
        return any(score.total or score.detail for score in self.scores)

    @property
    def ranking(self) -> list[_Score]:
        return sorted(self.scores, key=lambda score: -score.total)


@live_page
def compare(request: HttpRequest, id: str) -> HttpResponse:
    seat = table_seat(request, id, gm=True)
    party = [pc for pc in portrayals(seat) if pc.sheet.stage == "play" and not pc.sheet.npc]
    facts = [_facts(pc) for pc in party]
    scores = [_scores(pc, own) for pc, own in zip(party, facts, strict=True)]
    known = {key: fact for own in facts for key, fact in own.items()}
    traits = {}
    for key, fact in known.items():
        row = [own.get(key) or _Score(pc, 0) for pc, own in zip(party, scores, strict=True)]
        traits[key] = _Trait(key, fact, row)
    groups: dict[str, list[_Trait]] = {}
    for trait in traits.values():
        groups.setdefault(trait.fact.group, []).append(trait)
    context = table_context(seat, "comparer") | {
        "party": party,
        "groups": list(groups.items()),
        "held": [
            (name, held)
            for name, found in groups.items()
            if (held := [trait for trait in found if trait.held])
        ],
        "chosen": traits.get(request.GET.get("trait", "")) or next(iter(traits.values()), None),
    }
    return render(request, "screen/comparison.html", context)


def _facts(pc: Portrayal) -> Facts:
    """Facts with no group only serve prerequisites."""
    facts = {id: fact for id, fact in pc.game.facts(pc.sheet, pc.book).items() if fact.group}
    named = {fact.label for fact in facts.values()}
    return facts | {
        _COMPUTED + id: Fact(value.label, value.total, "Valeurs calculées")
        for id, value in pc.derived.items()
        if value.label not in named
    }


def _scores(pc: Portrayal, facts: Facts) -> dict[str, _Score]:
    ratings = pc.game.ratings_at_table(pc.scene)
    effects = [one for one in pc.game.effects_at_table(pc.scene) if one.figure]
    scores = {}
    for key, fact in facts.items():
        rating = ratings.get(key)
        if rating is None or not rating.sources:
            aimed = aimed_at(effects, {key.removeprefix(_COMPUTED)})
            scores[key] = _Score(pc, fact.value, " ; ".join(one.phrase for one in aimed))
        else:
            base = [f"Base {figure(rating.terms[0].amount)}"] if rating.terms[1:] else []
            scores[key] = _Score(pc, rating.total, " ; ".join(base + rating.sources))
    return scores
