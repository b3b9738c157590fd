"""Files that are not quite Tablée's are named for what they are, and any encoding is read."""

import io

import pytest
from pypdf import PdfWriter

from rules import registry
from rules.files import imports, pack, pdf
from rules.files.decoding import ENCODINGS, decode
from tests.support.files import as_bytes, refusal
from tests.support.simulation import FIXTURES

INPUTS = FIXTURES / "inputs"
TENEBRES = registry.game("tenebres")


@pytest.mark.parametrize("game", [None, TENEBRES])
def test_a_comment_above_a_file_is_named_with_its_line(game):
    content = (INPUTS / "json-01-commentaire.json").read_bytes()
    message = refusal(imports.characters, content, game)
    assert "ligne 1" in message
    assert "commentaire, retirez « // Fiche d’Irène, séance 4 »" in message
    body = content.partition(b"\n")[2]
    for other in (b"/* a\nb */" + body, b"# a\n" + body, body + b"// fin"):
        assert "commentaire" in refusal(imports.characters, other, game)
    assert "« Voici : » n’est pas attendu" in refusal(imports.characters, b"Voici :\n" + body, game)


@pytest.mark.parametrize(
    ("data", "program"),
    [
        ({"name": "A", "type": "character", "system": {}, "items": []}, "Foundry"),
        ([{"name": "A", "type": "merit", "img": "a.svg", "data": {}}], "Foundry"),
        ({"schema_version": 3, "type": "character", "character": {"attribs": []}}, "Roll20"),
        ({"name": "A", "attribs": [{"name": "wits", "current": 2}]}, "Roll20"),
    ],
)
def test_another_programs_export_is_named(data, program):
    for read in (imports.characters, pack.read):
        assert f"un export de {program}" in refusal(read, as_bytes(data), TENEBRES)


@pytest.mark.parametrize("cipher", ["aes-128", "aes-256", "rc4-128"])
def test_a_pdf_with_a_password_is_called_protected(cipher):
    content = (INPUTS / f"protege-{cipher}.pdf").read_bytes()
    assert "protégé par un mot de passe" in refusal(pdf.attachments, content)


def test_a_pdf_gives_all_its_sheets_or_none():
    def booklet(size):
        writer, output = PdfWriter(), io.BytesIO()
        writer.add_blank_page(10, 10)
        writer.add_attachment("0.txt", b"")
        for number in range(size):
            writer.add_attachment(f"{number}.json", b"{}")
        writer.write(output)
        return output.getvalue()

    assert len(pdf.attachments(booklet(500))) == 500
    assert "500 au plus" in refusal(pdf.attachments, booklet(501))


@pytest.mark.parametrize("encoding", ENCODINGS[1:])
def test_each_documented_encoding_is_read(encoding):
    text = "Nom;Description\nFusil d’assaut;Une arme de guerre, très chère et déjà usée\n"
    if encoding == "cp850":  # It has no curly apostrophe.
        text = text.replace("’", "'")
    assert decode(text.encode(encoding), "un tableau") == text


def test_an_accent_far_into_a_file_counts():
    text = "Nom;Niveaux\n" * 20_000 + "Élan;1"
    assert decode(text.encode(), "un tableau") == text
