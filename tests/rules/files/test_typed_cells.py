"""Spreadsheets as people type them: the right value, or a refusal that says where and what."""

import gzip
import json
from functools import cache

import pytest

from rules import registry
from rules.content.described import Reference
from rules.content.vocabulary import Vocabulary
from rules.files import csv_text, spreadsheet
from rules.files.columns import likely_kinds
from tests.support.files import refusal
from tests.support.simulation import FIXTURES, Simulation

INPUTS = FIXTURES / "inputs"


def taken(game, kind_id, content):
    """The table, and the file's entries once it has imported them."""
    table = Simulation(game)
    kind = table.game.catalogue.kind(kind_id)
    found = spreadsheet.read(content, kind, table.scene().book, table.game)
    table.act("maison_importer", **found.args)
    return table, [table.scene().book.get(kind, item.data["name"]) for item in found.entries]


@cache
def vocabulary(game):
    rules = registry.game(game)
    return rules.book(), Vocabulary(rules, rules.book()), Reference(rules, rules.book())


def shown(place, column, cell):
    """One cell of a row as the reference words it, or its refusal."""
    game, kind_id = place.split(".")
    book, words, reference = vocabulary(game)
    kind = book.catalogue.kind(kind_id)
    text = csv_text.editable([["Nom", column], ["Essai", cell]])
    found = spreadsheet.Table(text, kind).read(book, words)
    if found.refused:
        return found.refused[2]
    return dict(reference.fields(kind.entry.parse(found.entries[2].data))).get(column, "")


@pytest.mark.parametrize(
    ("name", "label", "values"),
    [
        ("csv-01", "Modificateurs", ["Initiative +1, Vitesse +2", "Force +1, Vigueur +1"]),
        ("csv-03", "Prérequis", ["Dextérité 4 et Sport 3"]),
        ("csv-04", "Niveaux", ["1, 2, 3, 4, 5", "1, 2, 3", "1, 2, 3"]),
        ("csv-05", "Modificateurs", ["Vitesse −2", None]),
        ("csv-05", "Prérequis", [None, None]),
        ("csv-06", "Modificateurs", ["Jets de Perception +2 (dans le noir)"]),
        ("csv-07", "Prérequis", ["Sport 2"]),
    ],
)
def test_each_sample_gives_its_right_values(name, label, values):
    content = next(INPUTS.glob(f"{name}-*")).read_bytes()
    table, entries = taken("tenebres", "atouts", content)
    reference = Reference(table.game, table.scene().book)
    assert [dict(reference.fields(entry)).get(label) for entry in entries] == values
    kinds = [kind for kind in table.game.kinds if kind.house]
    assert [kind.id for kind in likely_kinds(content.decode(), "", kinds)] == ["atouts"]


def test_a_bonus_to_perception_is_offered_on_that_roll_alone():
    table, (entry,) = taken("tenebres", "atouts", (INPUTS / "csv-06-perception.csv").read_bytes())
    id = table.add()
    table.put(id, table.sheet(id).but(atouts=[{"id": entry.id}]))

    def offers(second):
        parts = table.form("jet", id, attribut="astuce", second=second).parts
        return [(o.label, o.figure) for p in parts if p.widget == "checks" for o in p.options]

    assert ("Nyctalope", "+2") in offers("calme")
    assert ("Nyctalope", "+2") not in offers("conduite")


NEEDS, GIVES = ("tenebres.atouts", "Prérequis"), ("tenebres.atouts", "Modificateurs")
RIGHT = [
    (*NEEDS, "Dex •••, Vig (2)", "Dextérité 3 et Vigueur 2"),
    (*NEEDS, "Force : 3/5 ; Bagarre 2 points.", "Force 3 et Bagarre 2"),
    (*NEEDS, "Force 3+\nSport ≥ 2 et Calme 2 ou plus", "Force 3, Sport 2 et Calme 2"),
    (*NEEDS, "Force 2, Astuce ★★★ ou Calme xxx", "Force 2 et (Astuce 3 ou Calme 3)"),
    (*NEEDS, "Armes à feu à 2 & Force3", "Armes à feu 2 et Force 3"),
    (*NEEDS, "pas de Géant ni Ressources 2", "ne pas avoir Géant ni Ressources 2"),
    (*NEEDS, "Géant ou Force 3", "Géant ou Force 3"),
    (*NEEDS, "Néant", ""),
    (*GIVES, "+2 en Athlétisme, —1 à l’Initiative", "Sport +2, Initiative −1"),
    (*GIVES, "Init. +1/niveau & Vitesse (+2)", "Initiative +1 par niveau, Vitesse +2"),
    (*GIVES, "Vitesse +1 ÷2 ; Santé +1 (par point)", "Vitesse +1 ÷2, Santé +1 par niveau"),
    (*GIVES, "Sport +2 dés (nuit, pluie ; +1 et (a))", "Sport +2 (nuit, pluie ; +1 et (a))"),
    (*GIVES, "+1 aux jets de Survie (en forêt)", "Survie +1 (en forêt)"),
    (*GIVES, "Larcin (de nuit) +1", "Larcin +1 (de nuit)"),
    (*GIVES, "Init +1 (par niveau, de nuit)", "Initiative +1 par niveau (de nuit)"),
    (*GIVES, "Sport +2 [en course]", "Sport +2 (en course)"),
    (*GIVES, "n/a", ""),
    (*GIVES, "+1 Init/niveau, Force +1 (permanent)", "Initiative +1 par niveau, Force +1"),
    ("tenebres.atouts", "Utilisable une fois par", "1/scène", "Scène"),
    ("tenebres.atouts", "Famille", "social", "Sociaux"),
    ("sos.articles", "Prix en Richesse", "2 Richesse", "2"),
    ("compatible_5e.armes", "Caractéristique", "DEX", "Dextérité"),
    ("tenebres.armures", "Protection générale", "néant", ""),
    ("orpheus.atouts", "Modificateurs", "Sport +1, Tir +1 dé", "Sports +1, Jets de Tir +1"),
    ("orpheus.atouts", "Modificateurs", "Jets sociaux, sauf Intimidation -1", None),
    ("orpheus.atouts", "Précision demandée", "aucune", ""),
    ("orpheus.armes", "Portée courte", "1 500 m", "1500"),
    ("orpheus.armes", "Initiative", "–2", "−2"),
    ("orpheus.armes", "À deux mains", "✓", "oui"),
    ("tenebres.armes", "Prix", "●●○○○", "2"),
    ("tenebres.armes", "Dégâts", "létal", "Létaux"),
    ("tenebres.armes", "Compétence", "Mêlée", "Armes blanches"),
    ("tenebres.manoeuvres", "Compétences d’attaque", "Bagarre et Tir", "Bagarre, Armes à feu"),
    ("kane.avantages", "Modificateurs", "Force +1 et Adresse –1", "Force +1, Adresse −1"),
    ("teocali.graces", "Prérequis", "Âme ••••", "Âme 4"),
    ("sos.articles", "Portée", "aucune", ""),
    ("compatible_5e.armes", "Prérequis", "Force 9 ou Dex. 9", "OU(Force ≥ 9; Dextérité ≥ 9)"),
    ("compatible_5e.armes", "Prérequis", "Aucun", ""),
]
WRONG = [
    (*NEEDS, "Force 3 (homme seulement)", "« (homme seulement) » est en trop"),
    (*NEEDS, "Force 2 max", "« max » est en trop"),
    (*NEEDS, "Force 2-3", "« -3 » est en trop"),
    (*NEEDS, "Force < 3", "« Force < 3 » est illisible"),
    (*NEEDS, "Force ⬢⬢⬢", "« ⬢⬢⬢ » est en trop"),
    (*NEEDS, "Force ...", "« ... » est en trop"),
    ("tenebres.manoeuvres", "Atout requis", "Boxe •••", "« ••• » est en trop"),
    (*NEEDS, "Force -1", "« Force -1 »"),
    (*NEEDS, "Force ●○●", "« Force ●○● »"),
    (*NEEDS, "Astuce ou Dextérité 3", "« Astuce » n’a pas de niveau"),
    (*NEEDS, "sans Géant ou Force 3", "« ou Force 3 » a deux sens"),
    (*NEEDS, "Dextérté 3", "« Dextérté » est inconnu à cette table. Le plus proche : « Dextérité"),
    (*GIVES, "Perception +2 dans le noir", "« dans le noir » est en trop"),
    (*GIVES, "Force +1 ou Vigueur +1", "« ou Vigueur +1 » est en trop"),
    (*GIVES, "Sport +1, si reposé", "« si reposé » est illisible"),
    (*GIVES, "Force et Vigueur +1", "« Force et Vigueur »"),
    (*GIVES, "Vitesse +1,5", "« Vitesse +1,5 » est illisible"),
    (*GIVES, "Vitesse +1/2", "« /2 » est en trop"),
    (*GIVES, "Initiative +1 (+2)", "« (+2) » est en trop"),
    (*GIVES, "+1 aux jets de Force", "change le trait"),
    ("tenebres.atouts", "Niveaux", "2 (à la création)", "« (à la création) » est en trop"),
    ("tenebres.atouts", "Niveaux", "01-mars", "« 01-mars » est une date"),
    ("tenebres.atouts", "Niveaux", "#N/A", "une erreur du tableur"),
    ("tenebres.atouts", "Utilisable une fois par", "?", "« ? » n’est pas un choix"),
    ("tenebres.armes", "Dés ajoutés", "2L", "« L » est en trop"),
    ("tenebres.armes", "Dégâts", "aucun", "« aucun » n’est pas un choix"),
    ("tenebres.armures", "Protection générale", "1/2/3", "« /2/3 » est en trop"),
    ("orpheus.armes", "Portée courte (m)", "20/30/40", "« /30/40 » est en trop"),
    ("tenebres.atouts", "Description", "#NOM ?", "une erreur du tableur"),
    ("orpheus.armes", "Bouclier", "-1", "oui ou non"),
]


@pytest.mark.parametrize(("place", "column", "cell", "value"), RIGHT, ids=[c[2] for c in RIGHT])
def test_a_cell_gives_its_right_value(place, column, cell, value):
    expected = cell.replace("-", "−") if value is None else value
    assert shown(place, column, cell) == expected


@pytest.mark.parametrize(("place", "column", "cell", "cause"), WRONG, ids=[c[2] for c in WRONG])
def test_a_refusal_names_the_row_the_column_and_the_words(place, column, cell, cause):
    message = shown(place, column, cell)
    assert message.startswith(f"Ligne 2. {column} : ")
    assert cause in message


def read(place, text):
    game, kind_id = place.split(".")
    book, words, _ = vocabulary(game)
    found = spreadsheet.Table(text, book.catalogue.kind(kind_id)).read(book, words)
    assert not found.refused
    return [item.data for item in found.entries.values()], " ".join(found.ignored)


@pytest.mark.parametrize(
    ("place", "text", "values"),
    [
        ("tenebres.atouts", "Atout;Coût;Effet\nA;••;Vif", {"levels": [2], "text": "Vif"}),
        ("tenebres.atouts", "Nom\nA (• à ••)", {"name": "A", "levels": [1, 2]}),
        ("tenebres.atouts", "Nom\nZone (51)", {"name": "Zone (51)", "levels": [1]}),
        (
            "tenebres.atouts",
            "| Nom | Niv. |\n|---|:-:|\n| **A** | 2 |",
            {"name": "A", "levels": [2]},
        ),
        (
            "tenebres.armes",
            "Arme\tDégâts\tPortée\tChargeur\nA\t2 (C)\t20/40/80\t6",
            {"bonus": 2, "degats": "contondant", "portee": 20, "competence": "armes_a_feu"},
        ),
        ("tenebres.armures", "Armure;Protection\nA;1/2", {"generale": 1, "balistique": 2}),
        ("orpheus.armes", "Nom;Type;Init.\nA;Armes à feu;-2", {"skill": "tir", "initiative": -2}),
        ("sos.articles", "Objet;Coût;Tags\nA;gratuit;lourd", {"prix": 0, "mots_cles": "lourd"}),
    ],
)
def test_a_list_is_read_as_books_print_it(place, text, values):
    (data,), aside = read(place, text)
    assert ({name: data[name] for name in values}, aside) == (values, "")


def test_headings_are_left_aside_and_two_columns_of_modifiers_add_up():
    text = "Nom;Bonus;Malus\nPHYSIQUES\nA;Force +1;Vitesse -1\nAtouts rares\nB\nC;-;Force -1"
    found, aside = read("tenebres.atouts", text)
    amounts = {one["name"]: [m["amount"] for m in one["modifiers"]] for one in found}
    assert (amounts, aside.count("intertitre")) == ({"A": [1, -1], "B": [], "C": [-1]}, 2)


def test_a_bonus_that_would_not_count_and_a_price_in_xp_are_named():
    _, aside = read("tenebres.atouts", "Nom;Effet;Coût (XP)\nA;+1 en Force;4")
    assert "ne compteront pas" in aside
    assert read("tenebres.atouts", "Nom;Coût;Niveau\nA;6;2")[0][0]["levels"] == [2]
    assert "« Coût (XP) » ne correspond à aucun champ" in aside


def test_a_name_may_hold_a_link_word_or_a_number():
    rows = "Nom;Prérequis\nSans peur;\nSang et or;\nZone 9;\nA;Sans peur, Sang et or, Zone 9\n"
    _, (*others, entry) = taken("tenebres", "atouts", rows.encode())
    assert [(one.trait, one.min) for one in entry.requires.all] == [(o.id, 1) for o in others]


def test_a_choice_keeps_its_sign():
    rows = "Nom;Sur 10+\nA;Bien | -1 au prochain jet\nB;Bien | +1 au prochain jet\n"
    _, (first, second) = taken("sos", "actions", rows.encode())
    assert first.succes.effects != second.succes.effects


def test_what_tablee_wrote_is_read_as_it_is_at_another_table():
    first = Simulation("tenebres")
    odd = {"target": "vitesse", "amount": 1, "divisor": 2, "when": "a) ; b, Force +1"}
    data = [
        {"name": "Total", "text": "-", "label": "Aucun", "modifiers": [odd, {"target": "force"}]},
        {"name": "Don 2", "requires": {"any": [{"trait": "force"}, {"trait": "calme", "min": 3}]}},
        {"name": "Suite", "requires": {"none": [{"trait": "Don 2"}, {"trait": "Total"}]}},
    ]
    first.act("maison_importer", entrees=[{"kind": "atouts", "data": one} for one in data])
    kind, book = first.game.catalogue.kind("atouts"), first.scene().book
    second, entries = taken("tenebres", "atouts", spreadsheet.template(first.game, kind, book))
    then, now = Reference(first.game, book), Reference(second.game, second.scene().book)
    assert len(entries) == len(data)
    for entry in entries:
        original = book.get(kind, entry.name)
        assert (entry.text, now.fields(entry)) == (original.text, then.fields(original))


def test_the_spreadsheets_of_release_1_read_back_the_same():
    """It wrote each built-in entry under a new name, so that every cell has to be read."""
    files = json.loads(gzip.decompress((INPUTS / "release1-tableaux.json.gz").read_bytes()))
    for place, file in files.items():
        _, entries = taken(*place.split("."), file["csv"].encode())
        for entry, data in zip(entries, file["entries"], strict=True):
            assert entry == entry.but(**data), (place, entry.name)


def test_a_misspelt_column_is_refused_and_a_near_one_is_read():
    assert "« Prérequis »" in refusal(taken, "tenebres", "atouts", b"Nom;Prerekis\nA;Force 2\n")
    _, (entry,) = taken("tenebres", "atouts", "Atout;Niveau;Pré-requis\nA;2;Force 2\n".encode())
    assert (entry.name, entry.levels, entry.requires.trait) == ("A", (2,), "force")
