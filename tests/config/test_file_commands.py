import json

import jsonschema
import pytest

from config.cli import main
from rules.files import character
from tests.support.company import SHIPPED
from tests.support.defined import Defined, haute_combe
from tests.support.files import GAMES, as_bytes, orpheus, pdf_text
from tests.support.simulation import FIXTURES, example, expected


@pytest.fixture
def tablee(capsys):
    def run(*arguments):
        return main([str(argument) for argument in arguments]), *capsys.readouterr()

    return run


@pytest.fixture
def saved(tmp_path):
    def save(content):
        (tmp_path / "fiche").write_bytes(content)
        return tmp_path / "fiche"

    return save


@pytest.mark.parametrize("game", [*GAMES, *SHIPPED])
def test_each_example_is_legal_and_so_is_its_pdf(tablee, tmp_path, game):
    source, pdf = FIXTURES / "v1" / f"{game}.json", tmp_path / "fiche.pdf"
    status, out, _ = tablee("check", source, "--json")
    report = json.loads(out)
    assert (status, report["game"], report["legal"], report["problems"]) == (0, game, True, [])
    for part, values in expected(game).items():
        assert values.items() <= report[part].items()
    assert tablee("pdf", source, "-o", pdf)[0] == 0
    assert tablee("check", pdf, "--json")[:2] == (0, out)


@pytest.mark.parametrize("game", SHIPPED)
def test_a_shipped_definitions_example_follows_its_schema(tablee, game):
    jsonschema.validate(example(game), json.loads(tablee("schema", game)[1]))


def test_a_file_that_carries_its_own_definition_is_checked_and_printed(tablee, saved, tmp_path):
    table = Defined(haute_combe())
    hero = table.hero(metier="Passeur", vigueur=3)
    path = saved(character.write(character.CharacterFile(table.game, table.sheet(hero))))
    status, out, _ = tablee("check", path, "--json")
    assert (status, json.loads(out)["derived"]["souffle"]) == (0, 11)
    assert tablee("pdf", path, "-o", pdf := tmp_path / "a.pdf")[0] == 0
    assert "Passeur" in pdf_text(pdf.read_bytes())
    assert tablee("check", pdf, "--json")[:2] == (0, out)


def test_a_broken_rule_exits_with_one_and_is_explained(tablee, saved):
    path = saved(as_bytes(orpheus({"attributs": orpheus()["sheet"]["attributs"] | {"force": 3}})))
    status, out, _ = tablee("check", path, "--json")
    problem = {"field": "attributs", "message": "13 points d'attribut dépensés sur 12."}
    assert (status, json.loads(out)["problems"]) == (1, [problem])
    assert "Maëlle Lecœur (Orpheus) : 1 problème." in tablee("check", path)[1]


def test_what_cannot_be_read_or_written_exits_with_two(tablee, saved, tmp_path):
    path = saved(as_bytes(orpheus()))
    for arguments, cause in [
        (("check", tmp_path / "absent"), "n’existe pas"),
        (("check", tmp_path), "un dossier"),
        (("check", path, "--game", "kane"), "pour Orpheus"),
        (("pdf", path, "-o", tmp_path / "absent" / "a.pdf"), "Impossible d’écrire"),
        (("pdf", path, "-o", path), "le fichier lu"),
    ]:
        status, out, error = tablee(*arguments)
        assert (status, out, cause in error) == (2, "", True)


def test_a_stat_block_is_checked_at_the_play_stage(tablee, saved):
    text = "Attributes: Intelligence 4, Wits 4, Resolve 4, Strength 4, Dexterity 4, Stamina ••••, "
    path = saved(f"{text}Presence 4, Manipulation 4, Composure 4\nHealth: 7".encode("utf-16"))
    status, out, _ = tablee("check", path, "--game", "tenebres", "--json")
    report = json.loads(out)
    assert (status, report["derived"]["sante"], len(report["differences"])) == (0, 9, 1)
    assert "Monde des Ténèbres" in tablee("check", path)[2]


def test_private_notes_are_printed_only_on_request(tablee, saved, tmp_path):
    path, pdf = saved(as_bytes(orpheus(private_notes="INTIME"))), tmp_path / "a.pdf"
    tablee("pdf", path, "-o", pdf)
    assert character.read(pdf.read_bytes()).private_notes == ""
    tablee("pdf", path, "-o", pdf, "--private-notes")
    assert "INTIME" in pdf_text(pdf.read_bytes())


def test_a_blank_sheet_and_a_schema_need_no_file(tablee, tmp_path):
    tablee("pdf", "--blank", "orpheus", "-o", tmp_path / "a.pdf")
    assert "Dextérité" in pdf_text((tmp_path / "a.pdf").read_bytes())
    assert json.loads(tablee("schema", "kane")[1])["properties"]["game"] == {"const": "kane"}
