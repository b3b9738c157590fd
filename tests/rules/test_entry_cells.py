import pytest

from rules import registry
from rules.content import entry_phrases
from rules.content.entry_cells import read_cells, write_cells
from rules.content.entry_fields import fields_of
from rules.dots.entries import Atout, Trait
from rules.errors import Refusal
from rules.orpheus.entries import Shade
from rules.prerequisites import Requirement

KINDS = [
    pytest.param(game, kind, id=f"{game.id}-{kind.id}")
    for game in map(registry.game, registry.game_ids())
    for kind in game.kinds
]


def atout(**cells):
    return Atout.parse(read_cells(Atout, {"name": "A", **cells}, {"id": "a"}))


def test_fields_are_described_from_titles_and_types():
    fields = {field.name: field for field in fields_of(Shade)}
    assert (fields["name"].shape, fields["name"].required) == ("text", True)
    assert (fields["text"].shape, fields["text"].label) == ("prose", "Description")
    assert (fields["horreurs"].fixed, fields["horreurs"].high) == (True, 2)
    assert (fields["horreurs"].item.shape, fields["horreurs"].item.kind) == (
        "reference",
        "horreurs",
    )
    assert "origin" not in fields


@pytest.mark.parametrize(("game", "kind"), KINDS)
def test_every_built_in_entry_survives_its_form(game, kind):
    for entry in game.catalogue.all(kind, hidden=True):
        data = entry.dump()
        assert (
            kind.entry.parse(read_cells(kind.entry, write_cells(kind.entry, data), data)) == entry
        )


def test_a_spreadsheet_row_may_use_labels_and_phrases():
    modifiers = "Initiative +1 par niveau ; Vitesse ÷2\nTir −2 (dans le noir)"
    entry = atout(Niveaux="1 ; 2, 4", Modificateurs=modifiers, repeatable="Oui", usage="Séance")
    assert (entry.levels, entry.repeatable, entry.usage) == ((1, 2, 4), True, "seance")
    assert [(m.target, m.amount, m.per_level, m.divisor, m.when) for m in entry.modifiers] == [
        ("initiative", 1, True, 1, ""),
        ("vitesse", 0, False, 2, ""),
        ("tir", -2, False, 1, "dans le noir"),
    ]


def test_a_prerequisite_reads_the_same_as_a_phrase_and_as_rows():
    expected = Requirement(
        all=(
            Requirement(trait="armes_a_feu", min=2),
            Requirement(any=(Requirement(trait="astuce", min=3), Requirement(trait="sang_et_or"))),
            Requirement(none=(Requirement(trait="geant"),)),
        )
    )
    phrase = "Armes à feu 2 et (Astuce 3 ou « Sang et or ») et sans Géant"
    assert atout(requires=phrase).requires == expected
    assert atout(requires=entry_phrases.requirement_phrase(expected)).requires == expected
    rows = entry_phrases.requirement_rows(expected)
    assert Requirement.parse(entry_phrases.requirement_of_rows(rows)) == expected


def test_a_spare_row_adds_nothing_and_a_blank_cell_resets_its_field():
    cells = {"modifiers.0.target": "", "modifiers.0.per_level": "non", "text": " "}
    assert read_cells(Atout, cells, {"name": "A", "text": "Ancien"}) == {"name": "A"}


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"requires": "Force 2 et"}, "Prérequis.*illisible"),
        ({"requires": "(" * 500 + "Force"}, "Prérequis.*illisible"),
        ({"modifiers": "Initiative"}, "Modificateurs.*illisible"),
        ({"modifiers": "[{"}, "JSON"),
        ({"modifiers.x.target": "tir"}, "numéro de ligne"),
        ({"repeatable": "peut-être"}, "oui ou non"),
        ({"levels": "un"}, "nombre entier"),
        ({"Niveau": "1"}, "Champ inconnu.*niveaux"),
        ({"name.0": "B", "name": ""}, "une seule case"),
    ],
)
def test_an_unreadable_cell_is_named(cells, cause):
    with pytest.raises(Refusal, match=cause):
        atout(**cells)


def test_an_unknown_choice_lists_the_known_ones():
    with pytest.raises(Refusal, match="Physique, Mental ou Social"):
        read_cells(Trait, {"Groupe": "magique"})
