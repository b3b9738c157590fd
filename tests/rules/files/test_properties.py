"""Whatever a file holds, it is read or refused; and what is read comes back the same."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import registry
from rules.dots.entries import ATOUTS
from rules.errors import Refusal
from rules.files import character, csv_text, imports, pack, portrait, spreadsheet
from rules.text import clean
from tests.support.files import GAMES, as_bytes, orpheus, picture
from tests.support.simulation import FIXTURES, Simulation

seeded = settings(derandomize=True, deadline=None, max_examples=50)
texts = st.text(st.characters(), max_size=30)
values = st.recursive(
    st.none() | st.booleans() | st.integers(-3, 30) | st.floats() | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=4,
)


def places(data):
    for key in list(data) if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places(data[key])


@st.composite
def damaged(draw, content):
    start = draw(st.integers(0, len(content)))
    return (
        content[:start] + draw(st.binary(max_size=4)) + content[start + draw(st.integers(0, 9)) :]
    )


@pytest.mark.parametrize("game", GAMES)
@seeded
@given(seed=st.integers(0, 10**6), name=texts, notes=texts)
def test_a_random_character_makes_the_round_trip(game, seed, name, notes):
    table = Simulation(game, seed=seed)
    id = table.blank()
    table.call(table.game.complete, id)
    sheet = character.portable(table.sheet(id).but(name=f"A{name}"), table.scene(id).book)
    file = character.CharacterFile(table.game, sheet, clean(notes))
    assert character.read(character.write(file)) == file


@pytest.mark.parametrize("game", GAMES)
@settings(seeded, max_examples=150)
@given(data=st.data(), value=values)
def test_any_value_anywhere_is_refused_or_gives_a_sheet_that_works(game, data, value):
    source = json.loads((FIXTURES / "v1" / f"{game}-export.json").read_bytes())
    holder, key = data.draw(st.sampled_from(list(places(source))))
    holder[key] = value
    try:
        file = character.read(json.dumps(source).encode())
    except Refusal as refusal:
        str(refusal).encode()
        return
    for reading in (file.game.problems, file.game.derived, file.game.gauges, file.game.prices):
        reading(file.sheet, file.book)
    assert character.read(character.write(file)) == file


@seeded
@given(content=damaged(as_bytes(orpheus())) | st.binary(), game=st.sampled_from(GAMES))
def test_damaged_bytes_never_crash_a_reader(content, game):
    for read in (imports.characters, pack.read):
        with suppress(Refusal):
            assert read(content, registry.game(game))


@seeded
@given(content=damaged('Nom;Niveaux;Prérequis\n"Élan";1, 2;Force 2 ou Calme 3\n'.encode()))
def test_a_damaged_spreadsheet_is_refused_or_adds_each_row(content):
    table = Simulation("orpheus")
    with suppress(Refusal):
        found = spreadsheet.read(content, ATOUTS, table.game.book())
        table.act("maison_importer", **found.args)
        assert len(table.scene().book.catalogue.house) == len(found.entries)


@seeded
@given(content=damaged(picture()) | damaged(picture(format="JPEG")))
def test_a_damaged_picture_is_refused_or_becomes_a_jpeg(content):
    with suppress(Refusal):
        assert portrait.prepare(content).startswith(b"\xff\xd8")


@settings(seeded, max_examples=300)
@given(cells=st.lists(st.text("=+-@'\"; ,\né1").map(str.strip), min_size=1, max_size=4))
def test_any_text_survives_a_csv_cell(cells):
    text = clean(csv_text.write([["Nom", "Autre"], ["x", *cells]]).decode())
    rows = list(csv_text.rows(text, lambda row: row == ["Nom", "Autre"]))
    assert rows[1].cells == ["x", *cells]
