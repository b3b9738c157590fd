"""Whatever the layout, a value is the right one or its omission is named."""

import os
from random import Random

import pytest

from rules import registry
from rules.files import imports
from tests.support.profiles import NAMES, Writer, person

TEXTS = 40 * int(os.environ.get("TABLEE_TEST_SEEDS", "1"))


def written(game_id, seed, *, odd):
    random, game = Random(f"{game_id} {seed} {odd}"), registry.game(game_id)
    people = [
        person(random, game, name) for name in random.sample(NAMES, random.choice([1, 1, 2, 3]))
    ]
    text = Writer(random, odd=odd).text(people)
    return text, people, game.read_texts(text, game.book())


def held(sheet):
    return {
        **{("attribut", id): level for id, level in sheet.attributs.items()},
        **{("competence", id): level for id, level in sheet.competences.items()},
        **{("specialite", one.competence): one.label for one in sheet.specialites},
        **{("atout", one.id): (one.niveau, one.label) for one in sheet.atouts},
    }


def meant(one):
    return {
        **{("attribut", entry.id): level for entry, level, _ in one.attributs},
        **{("competence", entry.id): level for entry, level, _ in one.competences},
        **{("specialite", entry.id): label for entry, _, label in one.competences if label},
        **{("atout", entry.id): (level, label) for entry, level, label in one.atouts},
    }


def assert_the_rest_is_right(one, reading, text):
    sheet = reading.sheet
    assert (sheet.name, sheet.concept, sheet.xp) == (one.name, one.concept, one.xp), text
    assert {key: getattr(sheet, key) for key in one.own} == one.own, text
    assert [item.nom for item in sheet.equipement] == one.gear, text
    for paragraph in one.story:
        assert paragraph in " ".join(reading.notes.split()), text


@pytest.mark.parametrize("game", ["tenebres", "orpheus"])
def test_the_usual_layouts_omit_nothing(game):
    for seed in range(TEXTS):
        text, people, readings = written(game, seed, odd=False)
        assert len(readings) == len(people), text
        for one, reading in zip(people, readings, strict=True):
            assert held(reading.sheet) == meant(one), text
            assert (reading.ignored, reading.differences) == ((), ()), text
            assert_the_rest_is_right(one, reading, text)
        if seed % 8 == 0:
            assert imports.suggested_game(text).id == game, text


@pytest.mark.parametrize("game", ["tenebres", "orpheus"])
def test_an_odd_layout_gives_the_right_value_or_names_its_omission(game):
    omitted = 0
    for seed in range(TEXTS):
        text, people, readings = written(game, seed, odd=True)
        assert len(readings) == len(people), text
        for one, reading in zip(people, readings, strict=True):
            read, wanted = held(reading.sheet), meant(one)
            assert {key: wanted.get(key) for key in read} == read, text
            assert_the_rest_is_right(one, reading, text)
            said = " ".join(reading.ignored + reading.defaults).casefold()
            for kind, rows in (
                ("attribut", one.attributs),
                ("competence", one.competences),
                ("atout", one.atouts),
            ):
                for entry, _, _ in rows:
                    if (kind, entry.id) not in read:
                        omitted += 1
                        # The writer misspells only a name's third letter.
                        names = (entry.name, *entry.aliases)
                        assert any(name[3:].casefold() in said for name in names), text
    assert omitted > TEXTS
