"""The work that a pack makes grows in step with it. Work is counted in lines run, not in time."""

import json
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

import rules
from rules.dots.entries import ATOUTS
from sheets.journal.models import Entry
from tests.support.exchange import confirm, upload
from tests.support.party import Party, client_of

RULES = str(Path(rules.__file__).parent)


@contextmanager
def counted(lines, step):
    def count(frame, event, arg):
        lines[step] += 1
        return count

    def enter(frame, event, arg):
        return count if frame.f_code.co_filename.startswith(RULES) else None

    lines[step], previous = 0, sys.gettrace()
    sys.settrace(enter)
    try:
        yield
    finally:
        sys.settrace(previous)


def chain(size, prefix):
    """Each atout requires the one before, by its name or by its id in turn."""
    house = []
    for number in range(size):
        data = {"id": f"{prefix}{number}", "name": f"Don {number:03}"}
        if number % 2:
            data["requires"] = {"trait": f"Don {number - 1:03}"}
        elif number:
            data["requires"] = {"trait": f"{prefix}{number - 1}"}
        house.append({"kind": "atouts", "data": data})
    pack = {"format": "tablee.pack", "version": 1, "game": "orpheus", "house": house}
    return json.dumps(pack).encode()


def work(size):
    party, lines = Party("orpheus"), {}
    client, url = client_of(party.gm), f"{party.url}fichiers/importer/"
    with counted(lines, "preview"):
        preview = upload(client, url, chain(size, "a"))
    with counted(lines, "apply"):
        confirm(client, preview)
    assert party.scene().book.get(ATOUTS, "Don 005").requires.trait == "a4"

    # The same names under other ids stand for the table's entries, and so change nothing.
    with counted(lines, "namesakes"):
        assert "a déjà tout" in upload(client, url, chain(size, "b")).text
    rows = "Nom;Niveaux\n" + "".join(f"don {number:03};2\n" for number in range(size))
    with counted(lines, "spreadsheet"):
        assert upload(client, url, rows.encode(), type="atouts").text.count("Remplacement") == size

    with counted(lines, "undo"):
        party.undo(Entry.objects.get(action="maison_importer", table=party.table))
    assert not party.scene().book.catalogue.house
    return lines


@pytest.mark.sqlite
def test_each_further_entry_costs_the_same(db):
    work(6)  # What is done once in a process is not counted.
    small, medium, large = work(8), work(32), work(56)
    for step in small:
        assert large[step] - medium[step] <= 1.03 * (medium[step] - small[step]), step
