import re
from pathlib import Path

import pytest

from rules.text import of, that, to, typeset


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Maud", "de Maud"),
        ("Émile", "d’Émile"),
        ("Ysolde", "d’Ysolde"),
        ("Yves", "d’Yves"),
        ("Yasmine", "de Yasmine"),
        ("Yéléna", "de Yéléna"),
        ("Œil-de-Lynx", "d’Œil-de-Lynx"),
        ("Le Liftier", "du Liftier"),
        ("Les Jumeaux", "des Jumeaux"),
        ("La Veuve", "de La Veuve"),
        ("Léa", "de Léa"),
        ("Le", "de Le"),
    ],
)
def test_de_elides_and_contracts(name, expected):
    assert of(name) == expected


def test_a_contracts_and_que_elides():
    names = ("Maud", "Le Plongeur", "Les Jumeaux", "Lestat")
    assert [to(name) for name in names] == ["à Maud", "au Plongeur", "aux Jumeaux", "à Lestat"]
    assert [that(name) for name in ("Ysolde", "Yasmine")] == ["qu’Ysolde", "que Yasmine"]


def test_no_source_puts_a_bare_preposition_before_a_name():
    """`of`, `to` and `that` do it, and their filters."""
    bare = re.compile(r"(?<![\w’])(de|à|que) (<b>)?\{+ ?[\w.(), ]*\.name\b")
    root = Path(__file__).parents[2]
    paths = [path for name in ("rules", "sheets") for path in (root / name).rglob("*.py")]
    paths += (root / "templates").rglob("*.html")
    assert [str(path) for path in paths if bare.search(path.read_text("utf-8"))] == []


def test_a_line_never_breaks_before_punctuation_or_a_unit():
    typed = "« Vite ! » : 15 min, 80 m et 1 XP, pour 2 morts"
    assert (
        typeset(typed).replace("\u00a0", "~") == "«~Vite~!~»~: 15~min, 80~m et 1~XP, pour 2 morts"
    )
