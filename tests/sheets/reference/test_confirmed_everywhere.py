"""Every guess can be confirmed, and then no page, dialog or PDF marks it."""

import re

import pytest

from rules import engine
from rules.errors import Refusal
from rules.files import character, pack
from sheets.printing import documents
from sheets.printing.documents import Subject
from sheets.printing.options import Options
from tests.support.files import GAMES, pdf_text
from tests.support.party import Party, client_of, fetch, send, text_of
from tests.support.simulation import Simulation

LEGEND = re.compile(r"(Ce qui est marqué|Une phrase suivie de) <[^>]*>supposé")


def all_confirmed(game):
    lines = game.rulings.settings().values()
    return {
        "confirmees": [line.id for line in lines if line.confirmable],
        "entrees_confirmees": [
            f"{kind.id}.{entry.id}"
            for kind in game.kinds
            for entry in game.catalogue.all(kind)
            if game.may_confirm(kind, entry)
        ],
    }


def marks(client, urls):
    found = []
    for url in urls:
        response = fetch(client, url)
        assert response.status_code == 200, url
        text = re.sub(r' title="[^"]*"', "", LEGEND.sub("", text_of(response)))
        found += [(url, words) for words in re.findall(r".{0,60}[>(]supposé", text)]
    return found


def pdf(party):
    scene = party.scene(party.hero)
    file = character.CharacterFile(scene.game, character.portable(scene.sheet, scene.book))
    return pdf_text(documents.sheet(Subject.of(file), Options()))


@pytest.mark.parametrize("game", GAMES)
def test_no_mark_is_left_once_the_gm_has_confirmed_everything(db, game):
    party = Party(game)
    rules, hero = party.app.rules, party.hero.get_absolute_url()
    draft = party.add(party.player, "Brouillon", stage="creation").get_absolute_url()
    urls = [party.url, *(hero + tab for tab in ("", "fiche/", "progression/", "reference/"))]
    urls += [f"{draft}creation/{step.id}/" for step in rules.steps]
    gm = client_of(party.gm)
    assert marks(gm, urls)
    party.act("maison_importer", reglages=all_confirmed(rules))
    # Teocali's reference lists nine Acquis of our own invention, which keep their mark.
    left = [url for url, _ in marks(gm, urls)]
    assert left == ([f"{hero}reference/"] * 9 if game == "teocali" else [])
    assert "†" not in pdf(party)


@pytest.mark.parametrize("game", GAMES)
def test_no_dialog_marks_a_confirmed_guess(game):
    table = Simulation(game, **all_confirmed(Simulation(game).game))
    hero, drawn = table.add(), []
    table.add("Idris")
    for action in table.game.all_actions:
        for subject in (hero, ""):
            try:
                form = engine.ask(table.draft(gm=True), engine.Intent(action.name, subject, {}))[0]
            except Refusal:
                continue
            drawn.append(action.name)
            assert not re.search(r"'assumed'|\(supposé", repr(form)), action.name
    assert len(drawn) > 10


def test_kanes_formula_is_marked_until_all_its_lines_are_confirmed(db):
    party = Party("kane")

    def value(id):
        scene = party.scene(party.hero)
        return scene.game.derived(scene.sheet, scene.book)[id]

    for part in ("premier", "second", "arrondi"):
        assert value("rapidite").origin == "assumed"
        party.act("confirmer_regle", reglage=f"rapidite_{part}")
    assert (value("rapidite").origin, value("defense").origin) == ("published", "assumed")
    party.act("regler", reglage="defense_premier", valeur="force")
    party.act("confirmer_regle", reglage="defense_premier")
    assert value("defense").formula.startswith("(Force")


def giant(party):
    catalogue = party.scene().book.catalogue
    return catalogue.get(catalogue.kind("atouts"), "geant")


def test_a_confirmed_entry_stays_so_when_hidden_but_not_when_rewritten(party):
    which = {"type": "atouts", "id": "geant"}
    entry = party.act("confirmer_entree", **which)
    assert entry.sentence == "Atouts : le MJ confirme « Géant » d’après le livre"
    assert party.act("confirmer_entree", **which) is None
    party.act("maison_masquer", **which)
    assert (giant(party).origin, giant(party).hidden) == ("published", True)
    party.act("maison_montrer", **which)
    party.act("maison_ecrire", **which, **{"champ.text": "Taille 7."})
    assert giant(party).origin == "house"
    party.act("maison_retirer", **which)
    assert giant(party).origin == "published"
    party.undo(entry)
    assert giant(party).origin == "assumed"


def test_a_confirmed_entry_travels_and_can_be_taken_back(party):
    party.act("confirmer_entree", type="atouts", id="geant")
    game = party.app.rules
    read = pack.read(pack.write(game, party.scene().book, "Pack"), game)
    assert read.rulings == {"entrees_confirmees": ["atouts.geant"]}
    party.act("confirmer_entree", type="atouts", id="geant", confirme=False)
    assert party.scene().table.rulings == {}
    send(
        client_of(party.player), f"{party.url}actions/confirmer_entree/", type="atouts", id="geant"
    )
    assert giant(party).origin == "assumed"


@pytest.mark.parametrize(
    ("game", "pack", "kind", "id"),
    [
        ("orpheus", "horreurs_exemple", "horreurs", "inhabit"),
        ("sos", "livrets_exemple", "archetypes", "exorciste"),
        ("teocali", "acquis_suggeres", "acquis", "ruser"),
    ],
)
def test_our_own_writing_never_passes_for_the_books(game, pack, kind, id):
    table = Simulation(game, **{pack: True, "entrees_confirmees": [f"{kind}.{id}", "x.y", "z"]})
    catalogue = table.scene().book.catalogue
    assert catalogue.get(catalogue.kind(kind), id).origin == "assumed"
    with pytest.raises(Refusal, match="rien à confirmer"):
        table.act("confirmer_entree", type=kind, id=id)
    with pytest.raises(Refusal, match="aucun livre ne le confirme"):
        table.act("confirmer_regle", reglage=pack)
