import pytest

from rules.text import of, typeset


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Maud", "de Maud"),
        ("Émile", "d’Émile"),
        ("Le Liftier", "du Liftier"),
        ("Les Jumeaux", "des Jumeaux"),
        ("La Veuve", "de La Veuve"),
        ("Léa", "de Léa"),
        ("Le", "de Le"),
    ],
)
def test_de_elides_and_contracts(name, expected):
    assert of(name) == expected


def test_a_line_never_breaks_before_punctuation_or_a_unit():
    typed = "« Vite ! » : 15 min, 80 m et 1 XP, pour 2 morts"
    assert (
        typeset(typed).replace("\u00a0", "~") == "«~Vite~!~»~: 15~min, 80~m et 1~XP, pour 2 morts"
    )
