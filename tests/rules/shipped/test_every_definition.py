"""What holds for each shipped definition."""

import pytest

from rules import registry
from rules.blocks import layout
from rules.blocks.reader import Reader
from tests.support.defined import shipped
from tests.support.seeds import seeds

every_definition = pytest.mark.parametrize("game", registry.shipped_ids())


@pytest.mark.parametrize("seed", seeds(1, 3))
@every_definition
def test_chance_makes_a_legal_character_whose_sheet_has_no_error(game, seed):
    table = shipped(game, seed=seed)
    id = table.blank()
    table.act("completer", id)
    assert table.problems(id) == []
    table.act("terminer", id)
    drawn = repr(layout.sections(Reader.of(table.scene(id))))
    assert drawn.count("error=") == drawn.count("error=''")


@pytest.mark.parametrize("method", ["27_points", "valeurs_fixes", "aux_des"])
def test_chance_keeps_within_two_budgets_over_the_same_fields(method):
    table = shipped("compatible_5e")
    id = table.hero(stage="creation", classe="roublard", methode=method, maitrises_en_plus=8)
    table.act("completer", id)
    assert table.problems(id) == []
    assert table.values(id, "NB.SI(Compétences; Points)", "NB.SI(Compétences; Points = 2)") == [
        12,
        2,
    ]


@pytest.mark.parametrize(
    ("game", "words"),
    [
        ("fate_accelere", ["Evil Hat", "Rob Donoghue", "Alain Dutech", "faterpg.com", "by/3.0"]),
        ("compatible_5e", ["System Reference Document 5.2.1", "dndbeyond.com/srd", "by/4.0"]),
        ("openquest", ["Newt Newport", "Paul Mitchener", "© 2021", "openquestrpg.com", "by/4.0"]),
        ("blades", ["John Harper", "One Seven Design", "bladesinthedark.com", "by/3.0"]),
    ],
)
def test_the_credit_says_what_the_licence_asks(game, words):
    assert [word for word in words if word not in registry.game(game).credit] == []


def test_a_lesson_from_memory_says_so():
    lessons = {one.name: one.text[0].origin for one in registry.game("blades").guide.lessons}
    assert (lessons["Agir"], lessons["Craquer"]) == ("text", "assumed")
