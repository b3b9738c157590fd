import argparse
import json
import sys
from collections.abc import Iterator
from typing import Any

from config.commands.reading import add_game_option, read_character
from rules.files.imports import Found
from rules.state import Json
from rules.text import count, figure

# Scripts compare messages with what they type.
_PLAIN = str.maketrans({"’": "'", "\u00a0": " ", "\u202f": " "})


def register(commands: Any) -> None:
    parser = commands.add_parser(
        "check",
        help="check a character against the rules",
        epilog="Exit status: 0 legal, 1 rules broken, 2 unreadable.",
    )
    parser.add_argument("file", help="a character file, its PDF or a stat block; - reads stdin")
    parser.add_argument("--json", action="store_true", help="print the report as JSON")
    add_game_option(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    found = read_character(args.file, args.game)
    report = _report(found)
    encoding = sys.stdout.encoding or "utf-8"
    if args.json:
        print(json.dumps(report, ensure_ascii=encoding.lower() != "utf-8"))
    else:
        print("\n".join(_lines(found)).encode(encoding, "replace").decode(encoding))
    return 0 if report["legal"] else 1


def _report(found: Found) -> Json:
    game, sheet, book = found.file.game, found.file.sheet, found.file.book
    problems = game.open_problems(sheet, book)
    report = {
        "game": game.id,
        "legal": not problems,
        "problems": [{"field": p.field, "message": p.message.translate(_PLAIN)} for p in problems],
        "derived": {id: value.total for id, value in game.derived(sheet, book).items()},
        "prices": game.prices(sheet, book),
    }
    return report | {
        key: [line.translate(_PLAIN) for line in lines] for key, _, lines in _remarks(found)
    }


def _remarks(found: Found) -> list[tuple[str, str, tuple[str, ...]]]:
    accepted = tuple(waiver.message for waiver in found.file.sheet.exceptions)
    remarks = [
        ("exceptions", "Exceptions acceptées", accepted),
        ("ignored", "Passages laissés de côté", found.ignored),
        ("guesses", "À vérifier", found.guesses),
        ("differences", "Écarts avec le texte", found.differences),
        ("defaults", "Absent du texte, donc à sa valeur de départ", found.defaults),
    ]
    return [remark for remark in remarks if remark[2]]


def _lines(found: Found) -> Iterator[str]:
    game, sheet, book = found.file.game, found.file.sheet, found.file.book
    problems = game.open_problems(sheet, book)
    verdict = count(len(problems), "problème") if problems else "fiche conforme aux règles"
    yield f"{sheet.name} ({game.name}) : {verdict}."
    yield from (f"- {problem.message}" for problem in problems)
    for _, title, lines in _remarks(found):
        yield f"\n{title} :"
        yield from (f"- {line}" for line in lines)
    if values := game.derived(sheet, book).values():
        yield "\nValeurs calculées :"
        yield from (f"- {one.label} {figure(one.total)} = {one.formula}" for one in values)
