"""The workshop's editor: what each of its intents does to a draft, and what its pages show."""

import html
import re

import pytest

from rules import registry
from rules.blocks.acting import name_of
from rules.definitions.definition import Definition, find
from rules.definitions.paths import pieces
from sheets.workshop.editor.addresses import address_of, has_page
from sheets.workshop.editor.shapes import SHAPES
from tests.support.defined import Defined, definition, haute_combe, out_of
from tests.support.party import fetch, send, text_of
from tests.support.workshop import Author

VIGUEUR = "groups.caracteristiques.fields.vigueur"


@pytest.fixture(autouse=True)
def nothing_is_caught(caplog):
    """The editor outlives a failure of the check or of the preview, and only logs it."""
    yield
    assert [one.exc_text for one in caplog.get_records("call") if one.exc_info] == []


@pytest.fixture
def author(db):
    return Author(haute_combe())


@pytest.fixture
def novice(db):
    return Author()


def ids(pieces):
    return [one.id for one in pieces]


def words(page):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", page)).split())


# Changing


def test_a_renaming_keeps_the_id_and_rewrites_the_formulas(author):
    author.set(VIGUEUR, "name", "Force brute")
    draft = author.draft
    assert draft.by_id["vigueur"].name == "Force brute"
    assert draft.by_id["souffle"].formula == "3 + Force brute × 2 + Métier.Endurance"
    assert author.faults == []


@pytest.mark.parametrize("taken", ["adresse", "Souffle", "PV"])
def test_a_name_that_is_taken_is_refused(author, taken):
    assert "déjà pris" in author.set(VIGUEUR, "name", taken, 422)
    assert "déjà pris" in author.add("", "values", taken, 422)
    assert author.draft == haute_combe()


@pytest.mark.parametrize(
    ("address", "attribute", "value", "cause"),
    [
        (VIGUEUR, "name", " ", "ne peut pas être vide"),
        (VIGUEUR, "name", "???", "une lettre ou un chiffre"),
        (VIGUEUR, "kind", "tambour", "pas un choix possible"),
        (VIGUEUR, "id", "autre", "n’existe pas"),
        ("", "extends", "kane", "n’existe pas"),
        ("", "groups", "", "n’existe pas"),
        ("", "licence_url", "javascript:alert(1)", "commence par https"),
        ("values.souffle", "formula", "1 + " * 200, "500 caractères"),
        ("budgets.savoirs", "values", "2, un", "nombre entier"),
        ("values.disparue", "formula", "1", "supprimé"),
        ("name.x", "formula", "1", "supprimé"),
    ],
)
def test_bad_input_is_refused_with_its_cause(author, address, attribute, value, cause):
    assert cause in author.set(address, attribute, value, 422)
    assert author.project.revision == 0


def test_a_new_kind_clears_what_no_longer_applies_until_it_is_undone(author):
    notice = author.set("trackers.points_de_vie", "kind", "slots")
    tracker = author.draft.by_id["points_de_vie"]
    assert (tracker.min, tracker.max, tracker.start) == ("", "", "")
    author.post(author.undo_in(notice))
    assert author.draft == haute_combe()


def test_a_fields_settings_can_go_to_its_whole_group(author):
    author.set(VIGUEUR, "max", "9")
    notice = author.set(VIGUEUR, "", "", geste="etendre")
    assert [one.max for one in author.draft.by_id["caracteristiques"].fields] == ["9", "9", "9"]
    author.post(author.undo_in(notice))
    assert [one.max for one in author.draft.by_id["caracteristiques"].fields] == ["9", "6", "6"]


def version_in(page, id):
    return re.search(f'id="{id}"[^>]*data-version="(\\w+)"', page)[1]


@pytest.mark.sqlite
def test_replacing_another_tabs_change_is_told_and_can_be_undone(author):
    page = author.page(bloc=VIGUEUR)
    seen = version_in(page, "w-groups-caracteristiques-fields-vigueur-name")
    for typed in ("For", "Force"):
        assert "remplacé" not in author.set(VIGUEUR, "name", typed, version=seen, _writer="a")
    for typed in ("Mus", "Muscle"):
        notice = author.set(VIGUEUR, "name", typed, version=seen, _writer="b")
        assert "C’était : « Force »" in words(notice)
    assert author.draft.by_id["vigueur"].name == "Muscle"
    author.post(author.undo_in(notice))
    assert author.draft.by_id["souffle"].formula == "3 + Force × 2 + Métier.Endurance"


@pytest.mark.sqlite
def test_a_cell_is_only_said_to_be_replaced_if_it_had_changed(db):
    rows = 'rows = [{ name = "1", cells = ["a", "b"] }]'
    columns = 'columns = [{ name = "X" }, { name = "Y" }]'
    author = Author(definition(f'[[tables]]\nname = "T"\n{columns}\n{rows}'))
    page, row = author.page(bloc="tables.t"), address_of(author.draft, ("tables", 0, "rows", 0))

    def write(column, text, tab):
        seen = version_in(page, f"w-{row.replace('.', '-')}-cells-{column}")
        return author.set(row, "", text, colonne=column, version=seen, _writer=tab)

    assert "remplacé" not in write("x", "2", "a") + write("y", "3", "b")
    author.post(author.undo_in(write("x", "4", "c")))
    assert author.draft.tables[0].rows[0].cells == ("2", "3")


@pytest.mark.sqlite
def test_a_formula_that_shows_the_target_is_flagged_but_may_be_published(db):
    body = """trackers = [{ name = "PV", max = 9 }]
        [[rolls]]
        name = "Sonder"
        questions = [{ name = "Cible", kind = "target" }]
        dice = [{ name = "Jet", formula = "1d6 + Cible.PV" }]"""
    author = Author(definition(body))
    assert 'id="w-rolls-sonder-dice-jet-formula-warning"' in author.page(bloc="rolls.sonder")
    preview = text_of(author.client.get(f"{author.url}publier/"))
    assert "Ce total lit la cible" in preview
    assert 'name="vu"' in preview


def test_a_stale_tab_still_changes_the_block_that_it_shows(author):
    author.remove("values.souffle")
    author.post("deplacer", bloc="values.poigne", vers="haut")
    author.set("values.esquive", "min", "2")
    assert [(one.id, one.min) for one in author.draft.values] == [("poigne", ""), ("esquive", "2")]


def test_an_effect_is_not_mistaken_for_the_one_that_took_its_place(author):
    author.add("actions.halte", "effects")
    author.set("actions.halte.effects.1-2", "value", "1d6")
    assert author.draft.actions[0].effects[1].value == "1d6"
    author.remove("actions.halte.effects.0-3")
    assert "supprimé" in author.set("actions.halte.effects.0-3", "value", "5", 422)


def test_names_are_added_moved_and_removed_one_at_a_time(author):
    for how, name in (("ajouter", "Esquive"), ("monter", "Esquive"), ("retirer", "Savoirs")):
        author.set("steps.traits", "blocks", name, geste=how)
    assert author.draft.steps[1].blocks == ("Caractéristiques", "Esquive", "Souffle")


# Adding


def test_new_fields_copy_the_one_before(author):
    author.add("groups.caracteristiques", "fields", "Ruse, Cœur")
    added = author.draft.by_id["caracteristiques"].fields[3:]
    assert [(one.id, one.min, one.max) for one in added] == [
        ("ruse", "1", "6"),
        ("coeur", "1", "6"),
    ]


def test_an_intent_that_is_sent_twice_applies_once(author):
    data = {"champ": "outcomes", "bloc": "rolls.test", "noms": "Exploit", "_key": "deux-fois"}
    for _ in range(2):
        assert send(author.client, f"{author.url}ajouter/", **data).status_code == 200
    names = [one.name for one in author.draft.rolls[0].outcomes]
    assert names == ["Désastre", "Réussite", "Exploit", "Échec"]


def test_a_new_block_never_takes_an_id_that_sheets_use(author):
    author.set(VIGUEUR, "name", "Force")
    author.add("", "trackers", "Vigueur")
    assert author.draft.trackers[-1].id == "vigueur_2"


def test_a_removed_block_gets_its_id_back_under_any_of_its_names(author):
    author.set(VIGUEUR, "name", "Force")
    author.publish()
    author.remove(VIGUEUR)
    project = author.project
    project.recent = []  # Long after.
    project.save()
    author.add("groups.savoirs", "fields", "force")
    assert author.draft.by_key["force"].id == "vigueur"
    author.set("groups.savoirs.fields.vigueur", "name", "Muscle")
    author.remove("groups.savoirs.fields.vigueur")
    author.add("groups.caracteristiques", "fields", "Muscle")
    assert author.draft.by_key["muscle"].id == "vigueur"


def test_a_copy_takes_its_id_from_its_own_name(author):
    author.add("", "rolls", "Épreuve", modele="rolls.test")
    original, copy = author.draft.rolls[:2]
    assert (copy.id, copy.outcomes) == ("epreuve", original.outcomes)


@pytest.mark.parametrize(
    ("shape", "chance"),
    # With a trait of 3: 7+ on a d20; 7+ on 2d6; 1 − 0.7³; 3 in 100; 1 − (5/6)³.
    [("total", "70"), ("paliers", "58"), ("reserve", "66"), ("d100", "3"), ("meilleur", "42")],
)
def test_a_ready_roll_has_its_odds_at_once(novice, shape, chance):
    novice.add("", "groups", "Traits")
    novice.add("groups.traits", "fields", "Force")
    novice.post("essai/actions/bloc_champ", id="force", niveau=3)
    novice.add("", "rolls", "Test", sorte=shape)
    assert novice.faults == []
    shown = re.search(r"Test : Force Réussite ([\d,]+)", words(novice.page(bloc="rolls.test")))
    assert round(float(shown[1].replace(",", "."))) == int(chance)


def test_every_shape_suits_an_empty_game(novice):
    for shape in SHAPES:
        novice.add("", "rolls", f"Jet {shape}", sorte=shape)
    assert novice.faults == []


def test_the_wild_die_shape_rolls_the_traits_that_are_dice(novice):
    novice.add("", "groups", "Traits")
    novice.add("groups.traits", "fields", "Tir", sorte="die")
    novice.add("", "rolls", "Test", sorte="joker")
    table = Defined(novice.draft)
    # A d8 and a d6 both stay under 4 in 9 throws of 48, and both show 1 in one of them.
    assert table.chances(table.hero(tir="d8"), "Test")[::3] == out_of(48, 1, 8)
    assert table.chances(table.hero(tir="d12"), "Test")[::3] == out_of(72, 1, 8)


def test_pasted_parts_of_fields_are_formulas(novice):
    novice.add("", "tables", "Liens")
    novice.add("tables.liens", "rows", "Tir\tAdresse.Points\tDe loin. Vite.")
    assert [one.kind for one in novice.draft.tables[0].columns] == ["formula", "text"]


def test_rows_pasted_from_a_spreadsheet_bring_their_columns(novice):
    novice.add("", "tables", "Rangs")
    novice.add("tables.rangs", "rows", "−1\t2\tBleu\r\n1\t\tVétéran\r\n")
    table = novice.draft.tables[0]
    assert [one.kind for one in table.columns] == ["formula", "text"]
    assert [row.cells for row in table.rows] == [("2", "Bleu"), ("", "Vétéran")]
    assert len(set(ids(table.rows))) == 2
    assert novice.faults == []


def test_a_full_collection_says_so(novice):
    novice.add("", "groups", "Traits")
    names = ", ".join(f"Trait {number}" for number in range(101))
    assert "100 au plus" in novice.add("groups.traits", "fields", names, 422)


def test_additions_to_a_built_in_game_leave_it_its_creation(db):
    author = Author(Definition(id="maison", name="Maison", extends="tenebres"))
    assert "Étapes de création" not in author.page()
    assert "garde ici ses propres règles" in author.add("", "steps", "Clan", 422)
    author.add("", "values", "Vitae")
    author.post("essai/hasard")
    assert int(author.names("values.vitae", "formula")["Dextérité"]["value"]) >= 1
    assert "Vitae" in author.page(bloc="values.vitae")


# Removing and moving


def test_a_removal_says_what_used_the_block_and_can_be_undone_once(author):
    notice, undo = author.remove("values.souffle")
    assert all(name in notice for name in ("Points de vie", "Robuste", "Traits"))
    author.post(undo)
    assert author.draft == haute_combe()
    assert "déjà annulé" in author.post(undo, 422)


def test_undoing_a_removal_keeps_what_was_done_since(author):
    _, undo = author.remove("values.poigne")
    author.set("values.souffle", "min", "1")
    author.post(undo)
    assert ids(author.draft.values) == ["souffle", "esquive", "poigne"]
    assert author.draft.values[0].min == "1"


@pytest.mark.parametrize("column", ["tables.metiers.columns.endurance", "lists.armes.columns.gene"])
def test_a_column_leaves_and_comes_back_with_its_cells(author, column):
    _, undo = author.remove(column)
    draft = author.draft
    cells = (draft.tables[0].rows[0].cells, sorted(draft.lists[0].entries[1].cells))
    assert cells in [(("Corde",), ["Dégâts", "Gêne"]), (("2", "Corde"), ["Dégâts"])]
    author.post(undo)
    assert author.draft == haute_combe()


def test_a_column_moves_with_its_cells_and_a_field_to_another_group(author):
    author.post("deplacer", bloc="tables.metiers.columns.outil", vers="haut")
    assert author.draft.tables[0].rows[0].cells == ("Corde", "2")
    author.post("deplacer", bloc=VIGUEUR, vers="groups.savoirs")
    assert author.draft.group_of["vigueur"].id == "savoirs"


def test_a_roll_keeps_one_group_of_dice(author):
    assert "au moins un groupe" in author.post("retirer", 422, bloc="rolls.test.dice.jet")


# Pages


def test_an_error_shows_in_three_places_with_its_fix_and_blocks_publishing(author):
    assert "publier/" in author.page()
    author.set("values.souffle", "max", "10 + Adrese")
    page = author.page(bloc="values.souffle")
    assert '<span class="faulty">Adrese</span>' in page
    assert 'value="10 + Adresse">Remplacer par Adresse' in page
    assert "Souffle 1 erreur" in words(page)
    assert "1 erreur à corriger" in words(page)
    assert "publier/" not in page
    assert "Esquive" in page.split('id="w-phone"')[1]
    assert "Valeurs calculées › Souffle › Au plus" in author.page(erreurs=1)


def test_the_bar_and_the_outline_tell_what_changed_since_the_last_version(author):
    author.publish()
    assert "Rien n’a changé" in author.page()
    author.add("", "values", "Charge")
    author.set("trackers.chance", "max", "4")
    author.remove("alerts.a_bout")
    page = words(author.page())
    assert "3 changements Charge, Chance et À bout (retrait)." in page
    assert "Charge nouveau" in page
    assert "Chance modifié" in page


def test_a_formula_shows_its_arithmetic_for_the_trial_character(author):
    author.post("essai/actions/bloc_champ", id="vigueur", niveau=4)
    author.post("essai/actions/bloc_champ", id="metier", choix="berger")
    assert "3 + 4 × 2 + 1 = 12" in words(author.page(bloc="values.souffle"))


def test_suggestions_follow_the_formulas_place(author):
    author.post("essai/actions/bloc_champ", id="vigueur", niveau=4)
    names = author.names("values.souffle", "max")
    assert (names["Vigueur"]["kind"], names["Vigueur"]["value"]) == ("caractéristiques", "4")
    assert (names["Coût"]["text"], names["SI"]["text"]) == ("Coût()", "SI()")
    assert "Jet" not in names
    outcome = ("rolls.attaque.outcomes.manque", "when")
    assert author.names(*outcome)["Jet"]["value"] == ""
    assert "haut" in author.names(*outcome, quoi="parties", de="Jet")
    assert "Munitions" in author.names(*outcome, quoi="parties", de="Arme")
    assert "Gêne" in author.names("values.souffle", "formula", quoi="membres", de="Armes")
    choices = author.names("rolls.attaque.offers.degats", "when", quoi="choix", de="Issue")
    assert [one["text"] for one in choices.values()] == ['"Touché"', '"Manqué"']


def test_the_trial_character_rolls_and_takes_an_offer(author):
    author.post(f"essai/actions/{name_of(author.draft.rolls[0])}", _des="4 3")
    page = author.page()
    assert "À 2 près" in words(page)  # 7, and Vigueur 1.
    offer = html.unescape(re.search(r'formaction="([^"]*_prompt[^"]*)">\s*\+2', page)[1])
    assert send(author.client, offer).status_code == 200
    assert "Réussite" in words(author.page().split('id="dock"')[1])
    assert author.project.trial["sheet"]["essai"]["block_trackers"]["chance"] == 1


def test_the_trial_character_buys_and_aims(author):
    author.post("essai/actions/bloc_compteur", id="experience", de=5)
    page = author.page(bloc="purchases.caracteristique")
    purchase = html.unescape(
        re.search(r'formaction="([^"]*bloc_achat[^"]*id=vigueur[^"]*)"', page)[1]
    )
    assert send(author.client, purchase).status_code == 200
    sheet = author.project.trial["sheet"]["essai"]
    assert (sheet["block_fields"]["vigueur"], sheet["block_trackers"]["experience"]) == (2, 1)
    author.add("rolls.test", "questions", "Cible", sorte="target")
    form = fetch(author.client, f"{author.url}essai/actions/{name_of(author.draft.rolls[0])}/")
    assert "Cible d’essai" in text_of(form)


def test_chance_fills_a_game_that_has_no_budget(db):
    author = Author(definition('[[groups]]\nname = "T"\nfields = [{name="A", min=7, max=7}]'))
    author.post("essai/hasard")
    assert author.project.trial["sheet"]["essai"]["block_fields"] == {"a": 7}


def test_an_authors_text_stays_text(novice):
    novice.add("", "values", "<b>Gras</b>")
    novice.set("values.b_gras_b", "formula", '"</textarea><b>"')
    assert "<b>Gras" not in novice.page(bloc="values.b_gras_b")
    assert "</textarea><b>" not in novice.page(bloc="values.b_gras_b")


def every_page(author):
    draft = author.draft
    for path, _ in pieces(draft):
        if has_page(path) and path[3:] in ((), (0,)):
            page = author.page(bloc=address_of(draft, path) or "jeu")
            found = re.findall(r' id="([^"]+)"', page)
            assert len(found) == len(set(found)), path
            assert 'id="w-phone"' in page


def test_every_kind_of_block_has_a_form(author):
    every_page(author)


@pytest.mark.full
def test_a_draft_full_of_errors_can_still_be_edited(author):
    for address in ("groups.caracteristiques", "tables.metiers", "lists.armes", "trackers.chance"):
        author.remove(address)
    author.set("values.esquive", "formula", "Esquive + (")
    author.set("groups.identite.fields.flair", "kind", "choice")
    author.post("essai/hasard")
    every_page(author)
    assert find(author.draft.values, "Esquive").formula == "Esquive + ("


@pytest.mark.full
@pytest.mark.parametrize("game", registry.shipped_ids())
def test_a_copy_of_a_shipped_game_opens(db, game):
    author = Author(registry.game(game).definition.but(id="copie"))
    author.post("essai/hasard")
    for roll in author.draft.rolls[:2]:
        assert "à corriger" not in author.page(bloc=f"rolls.{roll.id}")
