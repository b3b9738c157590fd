"""Ratings, levels, signs and names, as people type them."""

import pytest

from rules.files import figures
from rules.files.figures import Figure, Levels, Traits

THREES = [
    *("3", "•••", "● ● ●", "●●●○○", "⚫️⚫️⚫️⚪️", "■■■□□", "★★★☆☆", "***", "xxx", "XXXOO", "x x x"),
    *("●●●oo", "☒☒☒☐", "[x][x][x][ ][ ]", "(3)", "[3]", "(•••)", "[ ●●●○○ ]", "3 points", "3 pts"),
    *("3pts.", "niveau 3", "••• (3)", "3 (•••)", "3/5", "3 sur 5", "(3/5)"),
]


def test_a_rating_is_read_however_it_is_drawn():
    assert {text: figures.rating(text).whole for text in THREES} == dict.fromkeys(THREES, 3)
    for text in THREES:
        for line in (f"Armes à feu {text}", f"Armes à feu\u00a0: {text}"):
            name, found = figures.rated(line)
            assert (name, found.whole) == ("Armes à feu", 3), line
    assert figures.rating("○○○○○") == Figure(0)
    assert figures.rating("3/5") == Figure(3, out_of=5)


@pytest.mark.parametrize("text", ["ooo", "2,5", "●○●", "x3", "xénon", "5/3", "-1", "trois", ""])
def test_what_could_mean_two_things_is_no_rating(text):
    assert figures.rating(text) == Figure(None, text)
    assert figures.rated(f"Force {text}")[1].whole is None


def test_what_follows_a_rating_is_left_over():
    assert figures.rating("3 (4)") == Figure(3, "(4)")
    assert figures.rated("Sport •• (Course)") == ("Sport", Figure(2, "(Course)"))
    assert figures.rated("Alliés (Pompiers) 2") == ("Alliés (Pompiers)", Figure(2))
    assert figures.rated("Vieux loup") == ("Vieux loup", Figure(None))


@pytest.mark.parametrize(
    ("text", "values", "rest"),
    [
        ("1 à 5", (1, 2, 3, 4, 5), ""),
        ("de • à •••", (1, 2, 3), ""),
        ("(●–●●●)", (1, 2, 3), ""),
        ("1-3, 5", (1, 2, 3, 5), ""),
        ("•, •• ou ••••", (1, 2, 4), ""),
        ("1,2;4", (1, 2, 4), ""),
        ("1\n2", (1, 2), ""),
        ("2/4", (2, 4), ""),
        ("1 à 3 points", (1, 2, 3), ""),
        ("2 ou plus", (2,), "ou plus"),
        ("2 (création)", (2,), "(création)"),
        ("3/5", (), "3/5"),
        ("5 à 1", (), "5 à 1"),
        ("1 à 99999", (), "1 à 99999"),
        ("1.5", (), "1.5"),
    ],
)
def test_levels(text, values, rest):
    assert figures.levels(text) == Levels(values, rest)


def test_signs_and_nothing():
    assert {figures.number(f"{dash}2").whole for dash in figures.MINUS} == {-2}
    assert [figures.number(t).whole for t in ("+ 2", "1\u202f500", "3,0")] == [2, 1500, 3]
    assert [figures.number(t).whole for t in ("2,5", "1,000", "2 m")] == [None] * 3
    assert all(map(figures.is_none, ["-", "—", "Aucun", "aucune.", "Néant", "N/A", "/"]))
    assert not any(map(figures.is_none, ["", "0", "-1", "Aucun bruit", "?"]))


def test_a_trait_is_found_by_name_alias_or_abbreviation():
    traits = Traits(
        {
            "intelligence": ["Intelligence"],
            "intimidation": ["Intimidation"],
            "volonte": ["Volonté"],
            "sport": ["Sport", "Athlétisme"],
            "armes_a_feu": ["Armes à feu"],
        },
        short=["intelligence"],
    )
    words = ["ATHLETISME", "Sports", "arme a feu", "INT", "Intim.", "Vol", "Sprot", ""]
    found = ["sport", "sport", "armes_a_feu", "intelligence", "intimidation", None, None, None]
    assert [traits.find(word) for word in words] == found
    assert traits.candidates("Inti.") == ["intimidation"]
