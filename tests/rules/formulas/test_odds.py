"""Odds, against plain enumeration of every throw."""

import json
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from config.cli import main
from rules.formulas.distributions import Allowance, TooDear, distribution
from rules.formulas.evaluation import Evaluator
from rules.formulas.values import Names
from rules.formulas.verdicts import chances


def dice(formula):
    return Evaluator().run(formula, Names())


def enumerated(read, *dice):
    throws = list(product(*(range(1, sides + 1) for sides in dice)))
    counts = Counter(read(*faces) for faces in throws)
    return {result: Fraction(count, len(throws)) for result, count in counts.items()}


@pytest.mark.parametrize(
    ("formula", "read", "sides"),
    [
        ("2d6+1", lambda a, b: a + b + 1, (6, 6)),
        ("d100", lambda a: a, (100,)),
        ("4dF", lambda *faces: sum(faces) - 8, (3,) * 4),
        ("4d6kh3", lambda *faces: sum(faces) - min(faces), (6,) * 4),
        ("2d20kl1", min, (20, 20)),
        ("3d10cs>=8", lambda *faces: sum(face >= 8 for face in faces), (10,) * 3),
        ("3d6kh2cs>4", lambda *faces: sum(face > 4 for face in sorted(faces)[1:]), (6,) * 3),
        ("1d8 − 1d4 × 2", lambda a, b: a - 2 * b, (8, 4)),
        ("(1d2)d4", lambda n, a, b: a + b * (n == 2), (2, 4, 4)),
    ],
)
def test_a_distribution_is_exact(formula, read, sides):
    assert distribution(dice(formula), Allowance()) == enumerated(read, *sides)


def test_exploding_dice():
    totals = distribution(dice("1d6!"), Allowance())
    assert (totals[5], totals[7], totals[13]) == (Fraction(1, 6), Fraction(1, 36), Fraction(1, 216))
    assert 6 not in totals
    successes = distribution(dice("6d10!cs>=8"), Allowance())
    assert successes[0] == Fraction(7, 10) ** 6
    assert successes[1] == 6 * Fraction(7, 10) ** 5 * (Fraction(2, 10) + Fraction(7, 100))


def verdicts(formula, **groups):
    evaluator = Evaluator()

    def verdict(rolled):
        return evaluator.run(formula, Names(rolled.values()))

    return chances({name: dice(one) for name, one in groups.items()}, verdict, Allowance())


@pytest.mark.parametrize(
    ("formula", "groups", "read", "sides"),
    [
        (
            "SI(NB.SI(A; Face = 6) > 1; 7; A.haut)",
            {"A": "4d6"},
            lambda *faces: 7 if faces.count(6) > 1 else max(faces),
            (6,) * 4,
        ),
        (
            "NB.SI(B; Face < A) & (B.identiques = 2)",
            {"A": "1d6 + 2", "B": "2d10"},
            lambda a, b, c: f"{(b < a + 2) + (c < a + 2)}{'oui' if b == c else 'non'}",
            (6, 10, 10),
        ),
        (
            "SI(A.naturel = 20; 2; A ≥ 15) + 0",
            {"A": "2d20kh1 + 5"},
            lambda a, b: 2 if max(a, b) == 20 else int(max(a, b) >= 10),
            (20, 20),
        ),
        ("A.dizaines = A.unités", {"A": "d100"}, lambda a: a % 11 == 0 or a == 100, (100,)),
        (
            "GRANDE.VALEUR(A; 2) − A.bas",
            {"A": "1d4 + 1d6 + 1d8"},
            lambda *faces: sorted(faces)[1] - min(faces),
            (4, 6, 8),
        ),
    ],
)
def test_a_verdict_may_read_its_groups_in_any_way(formula, groups, read, sides):
    assert verdicts(formula, **groups) == enumerated(read, *sides)


def test_large_pools_have_odds_as_long_as_little_is_read_of_them():
    found = verdicts("NB.SI(A; Face = 6) + NB.SI(B; Face = 6) > 0", A="10d6", B="8d6!")
    assert found[False] == Fraction(5, 6) ** 18


def test_what_is_too_dear_is_refused_before_icepool_is_even_imported():
    with pytest.raises(TooDear):
        verdicts("A.identiques", A="30d20")
    code = "import sys; from config.cli import main; print(main(['dice', '100d100']), "
    code += "'icepool' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stdout.split() == ["2", "False"]
    assert "trop longues" in done.stderr


def test_the_command_prints_a_distribution(capsys):
    assert main(["dice", "2d6", "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed == {"distribution": {str(n): (6 - abs(n - 7)) / 36 for n in range(2, 13)}}
    assert main(["dice", "1d6!"]) == 0
    assert "relancé 10 fois au plus" in capsys.readouterr().out


@pytest.mark.parametrize("formula", ["2d", "", "1d6 / (1d2 − 1)", "Force d6", "1d0"])
def test_the_command_exits_2_with_the_cause(capsys, formula):
    assert main(["dice", formula]) == 2
    printed = capsys.readouterr()
    assert not printed.out
    assert printed.err.strip().endswith(".")
