"""The names in the order of a fight."""

import pytest

from sheets.play.labels import alike, labels

pytestmark = pytest.mark.sqlite


def test_a_long_name_keeps_what_sets_it_apart():
    expected = {
        "Ombre 1": "Ombre 1",
        "Garde du palais des Doges 12": "Garde du pal… 12",
        "Capitaine Ortega de Salamanque": "Capitaine Orteg…",
        "Marie-Charlotte de La Tour": "Marie-… Tour",
        "Marie-Charlotte de La Vigne": "Marie-… Vigne",
    }
    assert labels(expected) == expected
    assert alike(expected) == {name for name in expected if name.startswith("Marie")}


def test_two_numbered_series_are_told_apart():
    expected = {
        "Spectre du palais royal 1": "Spectre… royal 1",
        "Spectre du palais royal 2": "Spectre… royal 2",
        "Spectre du palais ducal 1": "Spectre… ducal 1",
    }
    assert labels(expected) == expected
    assert alike([*expected, "Noyé 1", "Noyé 2"]) == set(expected)


def test_names_that_would_be_cut_to_the_same_stay_whole():
    names = [f"Garde du palais {place} {side}" for place in ("A", "B") for side in ("nord", "sud")]
    assert list(map(labels(names).get, names)) == names
