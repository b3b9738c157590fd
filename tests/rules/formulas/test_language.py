"""What a formula is worth, and what it says when it is wrong."""

import random
from fractions import Fraction

import pytest

from rules.errors import Refusal
from rules.formulas import explaining, limits
from rules.formulas.chance import faces_of
from rules.formulas.distributions import Allowance, distribution
from rules.formulas.errors import FormulaError
from rules.formulas.evaluation import Evaluator
from rules.formulas.parsing import hyphenated
from rules.formulas.throwing import throw
from rules.formulas.values import Known, Names, shown

SHEET = {"Dextérité": 15, "Force": 3, "Points de vie": 9, "Sang-froid": 4, "Sens de l’eau": 2}
SHEET |= {"Langue (natale)": 60, "Classe": "Rôdeur"}


def run(formula):
    scope = Names(Known(name, value) for name, value in SHEET.items())
    return Evaluator(frozenset(hyphenated("Sang-froid"))).run(formula, scope)


def fault(formula):
    with pytest.raises(FormulaError) as raised:
        run(formula)
    return raised.value


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("=1 + 2 * 3", 7),
        ("(1 + 2) × 3 − 10 ÷ 4", Fraction(13, 2)),
        ("0,1 + 0,2 = 0,3", True),
        ("1/3 × 3", 1),
        ("−2^2", -4),
        ("dexterite + DEXTÉRITÉ", 30),
        ("Points de vie-Force", 6),
        ("Sang-froid-Force", 1),
        ("Sens de l'eau + [Langue (natale)]", 62),
        ("ARRONDI.INF((9 − 10) / 2)", -1),
        ("ARRONDI.SUP(25 / 2)", 13),
        ("ARRONDI(2,5) + ARRONDI(−2,5)", 0),
        ("arrondi(1,256; 2)", Fraction(126, 100)),
        ("TRONQUE(−1,5)", -1),
        ("MOD(−1; 4)", 3),
        ("MAX(Force; 2) + MIN(Force; 2)", 5),
        ('SI(Classe = "rodeur"; 1; 1/0)', 1),
        ("SI(ET(Force > 2; NON(Force ≥ 4); OU(FAUX; VRAI)); « oui »; « non »)", "oui"),
        ("(Force > 2) + (Force <> 3)", 1),
        ('Classe & " " & 1d8 + Force', "Rôdeur 1d8 + 3"),
    ],
)
def test_a_formula_is_worked_out_exactly(formula, expected):
    assert run(formula) == expected


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("1D20+Force-1", "1d20 + 2"),
        ("Force d6", "3d6"),
        ("(Force + 1)d10!cs>=(Force + 5)", "4d10!cs>=8"),
        ("2d(d8)", "2d8"),
        ("1d(d8 + 2)!", "1d8! + 2"),
        ("1d(d4 − 2)!", "1d4! − 2"),
        ("d%", "1d100"),
        ("(Force − 5)d6 + 1", "1"),
        ("2d20kh", "2d20kh1"),
    ],
)
def test_dice_wait_to_be_rolled(formula, expected):
    assert shown(run(formula)) == expected


@pytest.mark.parametrize(
    ("formula", "passage", "words"),
    [
        ("2 + Dexterit", "Dexterit", "Le plus proche : « Dextérité »"),
        ("MAXI(1; 2)", "MAXI", "Le plus proche : « MAX »"),
        ("1 + Force / (Force − 3)", "Force / (Force − 3)", "Division par zéro"),
        ("MAX(1,2)", "MAX(1,2)", "point-virgule"),
        ("SI(Force, 1, 2)", ",", "point-virgule"),
        ("Force > 1 et 2", "et", "ET("),
        ("(1 + 2", "2", "parenthèse fermante"),
        ("Classe + 1", "Classe + 1", "pas le texte « Rôdeur »"),
        ("9^9^9", "9^9^9", "démesuré"),
        ("101d6", "101d6", "100 dés au plus"),
        ("1d1001", "1d1001", "1000 faces au plus"),
        ("1d1!", "1d1!", "sans fin"),
        ("Force!", "!", "1d(Force)!"),
        ("__import__(1)", "__import__", "n’est pas attendu"),
    ],
)
def test_a_fault_is_told_in_french_at_its_place(formula, passage, words):
    error = fault(formula)
    assert error.passage == passage
    assert words in str(error)


@pytest.mark.parametrize(
    "formula", ["-" * 499 + "1", "(" * 240 + "1" + ")" * 240, "1+" * 300 + "1"]
)
def test_a_runaway_formula_is_refused(formula):
    assert fault(formula).kind == "size"


def test_a_breakdown_names_each_term():
    scope = Names([Known("Vigueur", 3), Known("Cœur", 1)])
    terms = explaining.terms(Evaluator(), "3 + Vigueur * 2 - coeur", scope)
    assert [(term.text or term.label, term.amount) for term in terms] == [
        ("", 3),
        ("Vigueur 3 × 2", 6),
        ("Cœur", -1),
    ]


def thrown(formula, *faces):
    left = list(faces)
    result = throw(run(formula), lambda sides: left.pop(0))
    assert not left
    return result


def test_rerolls_come_after_all_the_dice_and_stay_with_their_die():
    result = thrown("3d6!kh2", 6, 5, 4, 6, 1)
    assert result.total == 6 + 6 + 1 + 5
    assert [die.kept for die in result.dice] == [True, True, False, True, True]


def test_each_reroll_may_be_a_success():
    assert thrown("3d10!cs>=8", 10, 8, 2, 9).total == 3


def test_an_explosion_is_cut_and_says_so():
    result = thrown("1d6!", *[6] * (limits.EXPLOSIONS + 1))
    assert (result.total, result.cut) == (6 * (limits.EXPLOSIONS + 1), True)


def test_only_the_branch_that_is_taken_is_rolled():
    assert thrown("SI(1d6 > 3; 1d4; 1d8)", 2, 7).total == 7


WORDS = [*SHEET, *'+-*/^&();,.=<>![]"«»', "d", "d6", "dF", "kh", "kl", "cs>=", "SI", "MAX", "NB"]
WORDS += ["SOMME", "ET", "ARRONDI.INF", "GRANDE.VALEUR", "0", "1", "2", "99", "1,5", " ", "é", "\n"]


def grown(chance, depth):
    if depth == 0 or chance.random() < 0.2:
        return chance.choice(["Force", "Classe", "0", "2", "1,5", "1d4", "2d4!", "dF", '""'])
    a, b, c = (grown(chance, depth - 1) for _ in range(3))
    shapes = [f"{a} {sign} {b}" for sign in "+-*/^&<="]
    shapes += [f"SI({a}; {b}; {c})", f"MAX({a}; {b})", f"OU({a}; {b})", f"({a})d({b})"]
    shapes += [f"3d4kh({a})cs>({b})", f"ARRONDI({a}; {b})", f"MOD({a}; {b})", f"-({a})"]
    return chance.choice(shapes)


@pytest.mark.parametrize("seed", range(4))
def test_any_text_gives_a_result_or_a_french_refusal(seed):
    chance, results = random.Random(seed), 0
    for _ in range(400):
        soup = "".join(chance.choices(WORDS, k=chance.randint(1, 9)))
        for formula in (soup, grown(chance, 3)):
            try:
                result = run(formula)
                total = throw(result, lambda sides: chance.choice(faces_of(sides))).total
                chances = distribution(result, Allowance(3000))
            except Refusal as refusal:
                assert str(refusal).endswith(".")  # noqa: PT017
            else:
                assert sum(chances.values()) == 1, formula
                assert total in chances, formula
                results += 1
    assert results > 50
