"""Reading a table's archive as it may reach us: zipped again, damaged, or something else."""

import io
import json
import struct
import zipfile

import pytest

from rules.errors import Refusal
from rules.files.archive import journal, limits, reading
from rules.files.archive.members import is_archive
from tests.support.archives import files_of, zipped
from tests.support.release1 import FOLDER

ARCHIVE = (FOLDER / "orpheus-archive.zip").read_bytes()
FILES = files_of(ARCHIVE)
MAUD = "personnages/01-maud-kerlan/fiche.json"


def read(content):
    return reading.read(io.BytesIO(content), bytes, 300)


def gist(table):
    return list(table.records.values()), table.notes, table.journal, table.aside


def edited(path, change):
    data = json.loads(FILES[path])
    change(data)
    return zipped(FILES | {path: json.dumps(data)})


def lying(content, size):
    """Its last member declares this size."""
    start = content.rindex(b"PK\x01\x02") + 24
    return content[:start] + struct.pack("<I", size) + content[start + 4 :]


def protected(content):
    start = content.rindex(b"PK\x01\x02") + 8
    return content[:start] + b"\x01" + content[start + 1 :]


MACOS = {f"Ma table/{name}": one for name, one in FILES.items()} | {
    "Ma table/": b"",
    "Ma table/.DS_Store": b"\0",
    "__MACOSX/Ma table/._table.json": b"\0",
}
WINDOWS = {f"table/{name}".replace("/", "\\"): one for name, one in FILES.items()}
NOTEPAD = {
    name: one.decode("utf-8-sig").replace("\r\n", "\n").replace("\n", "\r\n").encode("utf-16")
    for name, one in FILES.items()
}


@pytest.mark.parametrize("files", [MACOS, WINDOWS, NOTEPAD], ids=["macos", "windows", "notepad"])
def test_an_archive_that_was_zipped_again_reads_the_same(files):
    assert gist(read(zipped(files))) == gist(read(ARCHIVE))


REFUSED = {
    "l’archive d’un compte": lambda: zipped({"compte.json": "{}", "tables/01-a/table.json": "{}"}),
    "sauvegarde de tout un serveur": lambda: (FOLDER / "backup.zip").read_bytes(),
    "mais « world.json »": lambda: zipped({"world.json": "{}"}),
    "est vide": lambda: zipped({}),
    "contient 2 tables": lambda: zipped({"a/table.json": "{}", "b/table.json": "{}"}),
    "abîmée ou incomplète": lambda: ARCHIVE[:-200],
    "mot de passe": lambda: protected(zipped({"table.json": "{}"})),
    "méthode": lambda: zipped({"table.json": "{}"}, zipfile.ZIP_BZIP2),
    "« table.json » dépasse": lambda: lying(zipped({"table.json": "{}"}), 2**31),
    "« table.json » est abîmé": lambda: lying(zipped({"table.json": " " * 10**6}), 10),
    "trop d’éléments": lambda: zipped({"table.json": "[]," * 1_000_001}),
    "manque « pack.json »": lambda: zipped({"table.json": FILES["table.json"]}),
    "mettez-la à jour": lambda: edited("table.json", lambda data: data.update(version=2)),
    "202 PNJ": lambda: edited("table.json", lambda data: data["records"]["npc"].__imul__(101)),
    "« Maud Kerlan » ne se lit pas": lambda: edited(
        MAUD, lambda data: data["sheet"].update(shade="x")
    ),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(Refusal, match=cause):
        read(REFUSED[cause]())


@pytest.mark.parametrize(
    ("limit", "cause"),
    [
        ("MAX_BYTES", "Cette archive dépasse"),
        ("MAX_MEMBERS", "trop de fichiers"),
        ("MAX_DIRECTORY_BYTES", "trop de fichiers"),
        ("MAX_UNPACKED_BYTES", "Décompressée, cette archive dépasse"),
    ],
)
def test_each_bound_holds(monkeypatch, limit, cause):
    monkeypatch.setattr(limits, limit, 10)
    with pytest.raises(Refusal, match=cause):
        read(ARCHIVE)


def test_what_is_left_out_is_named(monkeypatch):
    whole = read(ARCHIVE).journal
    monkeypatch.setattr(journal, "MAX_LINES", 50)
    files = files_of(edited(MAUD, lambda data: data.update(portrait="AAAA"))) | {"carte.png": b""}
    table = read(zipped(files))
    assert table.journal == whole[-50:]
    aside = " ".join(table.aside)
    for named in ("Maud Kerlan, portrait", "« carte.png »", f"{len(whole) - 50} lignes plus"):
        assert named in aside


def test_an_entry_that_the_book_lacks_does_not_pass_for_its_text():
    forged = {"kind": "atouts", "data": {"id": "vol", "name": "Vol", "origin": "text"}}
    table = read(edited("pack.json", lambda data: data["house"].append(forged)))
    assert table.scene().book.catalogue.house["atouts", "vol"].data["origin"] == "house"


def test_a_workbook_is_not_taken_for_an_archive():
    assert not is_archive(io.BytesIO(zipped({"[Content_Types].xml": ""})))
    assert is_archive(io.BytesIO(ARCHIVE[:100]))
