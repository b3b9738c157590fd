"""The party side by side: one trait ranked, and all of them in a grid."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rules.values import Fact, Facts
from sheets.characters.pages import Portrayal
from sheets.common.pages import live_page
from sheets.tables.access import table_seat
from sheets.tables.pages import portrayals, table_context


@dataclass(frozen=True)
class _Trait:
    id: str
    fact: Fact
    scores: list[tuple[Portrayal, int]]

    @property
    def best(self) -> int:
        return max(score for _, score in self.scores)

    @property
    def ranking(self) -> list[tuple[Portrayal, int]]:
        return sorted(self.scores, key=lambda pair: -pair[1])


@live_page
def compare(request: HttpRequest, id: str) -> HttpResponse:
    seat = table_seat(request, id, gm=True)
    party = [pc for pc in portrayals(seat) if pc.sheet.stage == "play" and not pc.sheet.npc]
    facts = [_facts(pc) for pc in party]
    traits = {
        key: _Trait(
            key, fact, [(pc, _value(own, key)) for pc, own in zip(party, facts, strict=True)]
        )
        for key, fact in {key: fact for own in facts for key, fact in own.items()}.items()
    }
    groups: dict[str, list[_Trait]] = {}
    for trait in traits.values():
        groups.setdefault(trait.fact.group, []).append(trait)
    context = table_context(seat, "comparer") | {
        "party": party,
        "groups": list(groups.items()),
        "held": [
            (name, held)
            for name, found in groups.items()
            if (held := [trait for trait in found if any(score for _, score in trait.scores)])
        ],
        "chosen": traits.get(request.GET.get("trait", "")) or next(iter(traits.values()), None),
    }
    return render(request, "screen/comparison.html", context)


def _facts(pc: Portrayal) -> Facts:
    """Facts with no group only serve prerequisites."""
    facts = {id: fact for id, fact in pc.game.facts(pc.sheet, pc.book).items() if fact.group}
    named = {fact.label for fact in facts.values()}
    return facts | {
        f"calcul_{id}": Fact(value.label, value.total, "Valeurs calculées")
        for id, value in pc.derived.items()
        if value.label not in named
    }


def _value(facts: Facts, id: str) -> int:
    return facts[id].value if id in facts else 0
