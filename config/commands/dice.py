import argparse
import json
from fractions import Fraction
from typing import Any

from rules.formulas import limits
from rules.formulas.chance import Scalar, pools
from rules.formulas.distributions import FOR_A_COMMAND, Allowance, distribution
from rules.formulas.evaluation import Evaluator
from rules.formulas.values import Names
from rules.text import one_line


def register(commands: Any) -> None:
    parser = commands.add_parser(
        "dice",
        help="print the exact distribution of a dice formula",
        epilog="Exit status: 0, or 2 for a formula that is wrong or too long to work out.",
    )
    parser.add_argument("formula", metavar="EXPR", help="such as 2d6+1, 4d6kh3 or 6d10!cs>=8")
    parser.add_argument("--json", action="store_true", help="print the distribution as JSON")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    dice = Evaluator().run(one_line(args.formula), Names())
    found = distribution(dice, Allowance(FOR_A_COMMAND))
    chances = {_key(total): float(chance) for total, chance in found.items()}
    explodes = any(pool.explodes_from for pool in pools(dice))
    if args.json:
        cut = {"explosion_depth": limits.EXPLOSIONS} if explodes else {}
        print(json.dumps({"distribution": chances, **cut}))
        return 0
    width = max(map(len, chances))
    for total, chance in chances.items():
        print(f"{total:>{width}}  {chance:10.6%}")
    if explodes:
        print(f"Un dé qui explose est relancé {limits.EXPLOSIONS} fois au plus.")
    return 0


def _key(total: Scalar) -> str:
    if isinstance(total, bool):
        return str(int(total))
    if isinstance(total, Fraction) and total.denominator > 1:
        return str(float(total))
    return str(total)
