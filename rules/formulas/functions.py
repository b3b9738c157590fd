"""The functions, named as in a French spreadsheet."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from rules.formulas.chance import Number, Result, Scalar, size
from rules.formulas.errors import FormulaError
from rules.formulas.values import exact, number, truth
from rules.text import slug

MANY = 50


@dataclass(frozen=True)
class Function:
    name: str
    example: str
    help: str
    least: int
    most: int
    apply: Callable[..., Result] | None = None
    """None where the evaluator itself chooses which arguments to work out, and how often."""


def _rounding(direction: Callable[[Number], int]) -> Callable[..., Result]:
    def apply(value: Scalar, places: Scalar = 0) -> Result:
        digits = number(places)
        if not isinstance(digits, int) or abs(digits) > 6:
            raise FormulaError("Un arrondi garde de −6 à 6 décimales.", "value")
        unit = Fraction(10) ** digits
        return exact(direction(number(value) * unit) / unit)

    return apply


def nearest_whole(value: Number) -> int:
    """A half goes away from zero, as in a spreadsheet."""
    whole = math.floor(size(value) + Fraction(1, 2))
    return whole if value >= 0 else -whole


def _remainder(value: Scalar, divisor: Scalar) -> Result:
    if number(divisor) == 0:
        raise FormulaError("Division par zéro.", "value")
    return exact(number(value) % number(divisor))


_ALL = (
    Function("SI", "SI(Force > 3; 2; 0)", "Une valeur si la condition tient, sinon l’autre.", 2, 3),
    Function("ET", "ET(Force > 2; Ruse > 2)", "Vrai si toutes les conditions tiennent.", 2, MANY),
    Function("OU", "OU(Force > 2; Ruse > 2)", "Vrai si l’une des conditions tient.", 2, MANY),
    Function("NON", "NON(Blessé)", "Le contraire d’une condition.", 1, 1, lambda a: not truth(a)),
    Function(
        "MAX",
        "MAX(Force; Ruse)",
        "La plus haute des valeurs, ou celle d’une liste : MAX(Armures; Protection).",
        1,
        MANY,
        lambda *values: max(map(number, values)),
    ),
    Function(
        "MIN",
        "MIN(Force; 3)",
        "La plus basse des valeurs, ou celle d’une liste.",
        1,
        MANY,
        lambda *values: min(map(number, values)),
    ),
    Function(
        "SOMME",
        "SOMME(Objets; Poids × Quantité)",
        "Le total d’un calcul fait pour chaque ligne, chaque champ ou chaque dé.",
        1,
        MANY,
        lambda *values: exact(sum(map(number, values))),
    ),
    Function("NB", "NB(Objets)", "Le nombre de lignes, de champs ou de dés.", 1, 1),
    Function(
        "NB.SI",
        "NB.SI(Jet; Face = 6)",
        "Le nombre de lignes, de champs ou de dés qui remplissent la condition.",
        2,
        2,
    ),
    Function(
        "GRANDE.VALEUR",
        "GRANDE.VALEUR(Jet; 2)",
        "Le dé, ou le champ, de ce rang en partant du plus haut ; 0 s’il n’y en a pas tant.",
        2,
        2,
    ),
    Function(
        "ARRONDI.INF",
        "ARRONDI.INF((Force − 10) / 2)",
        "Arrondit vers le bas : −0,5 donne −1, là où un tableur donne 0.",
        1,
        2,
        _rounding(math.floor),
    ),
    Function(
        "ARRONDI.SUP",
        "ARRONDI.SUP(Force / 2)",
        "Arrondit vers le haut : −0,5 donne 0, là où un tableur donne −1.",
        1,
        2,
        _rounding(math.ceil),
    ),
    Function(
        "ARRONDI", "ARRONDI(Force / 3)", "Arrondit au plus proche.", 1, 2, _rounding(nearest_whole)
    ),
    Function("ENT", "ENT(Force / 2)", "L’entier d’en dessous.", 1, 1, _rounding(math.floor)),
    Function("TRONQUE", "TRONQUE(Force / 2)", "Arrondit vers zéro.", 1, 2, _rounding(math.trunc)),
    Function("ABS", "ABS(Marge)", "Le nombre sans son signe.", 1, 1, lambda a: size(number(a))),
    Function("MOD", "MOD(Niveau; 4)", "Le reste d’une division.", 2, 2, _remainder),
)
FUNCTIONS = {slug(function.name): function for function in _ALL}
