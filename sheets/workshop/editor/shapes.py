"""The ready shapes from which a new roll starts."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.definitions.definition import Definition
from rules.errors import Refusal
from rules.state import Json


@dataclass(frozen=True)
class Shape:
    name: str
    help: str
    make: Callable[[], Json]
    traits: tuple[str, ...] = ("number", "dots")
    """The kinds of field that its « Trait » may be."""


def _roll(dice: str, *outcomes: tuple[str, str, str], difficulty: int = 0) -> Callable[[], Json]:
    def make() -> Json:
        asked = [{"name": "Difficulté", "start": difficulty}] if difficulty else []
        return {
            "questions": asked,
            "dice": [{"name": "Jet", "formula": dice}],
            "outcomes": [
                {"name": name, "when": when, "tone": tone, "success": tone != "bad"}
                for name, when, tone in outcomes
            ],
        }

    return make


_FAILURE = ("Échec", "", "bad")


def _wild_die(sides: str = "Trait.Faces", bonus: str = "Trait.Bonus + Modificateurs") -> Json:
    data = _roll(
        f"1d({sides})!",
        ("Échec critique", "MAX(Jet; Joker) = 1", "bad"),
        ("Prouesse", "Total ≥ Difficulté + 4", "good"),
        ("Réussite", "Total ≥ Difficulté", "good"),
        _FAILURE,
        difficulty=4,
    )()
    data["dice"].append({"name": "Joker", "formula": "1d6!"})
    total = {"name": "Total", "formula": f"MAX(Jet; Joker) + {bonus}"}
    return data | {"values": [total], "result": "Total"}


SHAPES = {
    "total": Shape(
        "Un total contre une difficulté",
        "1d20 + un trait, qui doit atteindre la difficulté.",
        _roll(
            "1d20 + Trait + Modificateurs",
            ("Réussite", "Jet ≥ Difficulté", "good"),
            _FAILURE,
            difficulty=10,
        ),
    ),
    "paliers": Shape(
        "Un total, par paliers",
        "2d6 + un trait : réussite à 10, réussite partielle à 7.",
        _roll(
            "2d6 + Trait + Modificateurs",
            ("Réussite", "Jet ≥ 10", "good"),
            ("Réussite partielle", "Jet ≥ 7", "warn"),
            _FAILURE,
        ),
    ),
    "reserve": Shape(
        "Une réserve de dés",
        "Autant de d10 que le trait ; chaque 8 ou plus est un succès.",
        _roll(
            "(MAX(1; Trait + Modificateurs))d10cs>=8",
            ("Réussite", "Jet ≥ Difficulté", "good"),
            _FAILURE,
            difficulty=1,
        ),
    ),
    "d100": Shape(
        "Un d100 sous une valeur",
        "Il faut faire autant ou moins que le trait.",
        _roll("1d100", ("Réussite", "Jet ≤ Trait + Modificateurs", "good"), _FAILURE),
    ),
    "meilleur": Shape(
        "Le meilleur dé, par paliers",
        "Autant de d6 que le trait : réussite sur un 6, partielle sur 4 ou 5.",
        _roll(
            "(MAX(1; Trait + Modificateurs))d6kh1",
            ("Réussite", "Jet = 6", "good"),
            ("Réussite partielle", "Jet ≥ 4", "warn"),
            _FAILURE,
        ),
    ),
    "joker": Shape(
        "Le dé du trait, et un dé joker",
        "Pour des traits de d4 à d12 : les deux dés explosent, et le meilleur doit atteindre 4.",
        _wild_die,
        traits=("die",),
    ),
    "libre": Shape("De simples dés", "1d6, sans question ni issue : à vous de le bâtir.", dict),
}


def roll(definition: Definition, shape: str) -> Json:
    """Its « Trait » is a field of the sheet. If there is none, the player types a number."""
    if (shape or "libre") not in SHAPES:
        raise Refusal("Choisissez une des formes de jet proposées.")
    chosen = SHAPES[shape or "libre"]
    data = chosen.make()
    if not data:
        return data
    among = [
        group.name
        for group in definition.groups
        if group.fields and all(field.kind in chosen.traits for field in group.fields)
    ]
    trait: Json = {"name": "Trait"}
    if among:
        trait |= {"kind": "member", "among": among}
    elif "die" in chosen.traits:
        data = _wild_die("Trait", "Modificateurs")
        trait |= {"start": 6, "min": 2, "help": "Ses faces : 8 pour un d8."}
    return data | {"questions": [trait, *data["questions"]]}
