"""A definition's blocks on the site's pages, for a whole game and for a table's additions."""

import re

import pytest
from django.utils.html import strip_tags

from rules import registry
from rules.definitions.definition import FRIEZES, PALETTES
from rules.errors import Refusal
from rules.rolls import Die
from sheets.characters.models import Character
from sheets.common.games import installed
from sheets.common.templatetags.marks import die
from sheets.printing.themes import STYLES
from tests.support.defined import definition
from tests.support.defined_party import DefinedParty
from tests.support.monkey import controls_of
from tests.support.party import client_of, fetch, send

pytestmark = pytest.mark.sqlite


@pytest.fixture
def combe(db):
    return DefinedParty()


def words(response):
    assert response.status_code == 200
    return " ".join(strip_tags(response.text.replace(">", "> ")).replace("&nbsp;", " ").split())


def read(user, path):
    return words(client_of(user).get(path))


def addresses(user, path, action):
    return [url.partition("?")[2] for url, _ in controls_of(client_of(user), path).get(action, ())]


@pytest.mark.full
@pytest.mark.parametrize("game", ["vide", "vampires", *registry.shipped_ids()])
def test_every_page_and_every_form_that_it_offers_opens(db, game):
    party = DefinedParty(game)
    party.act("pnj_creer", nom="Loup", visible=True)
    own, draft = party.hero.get_absolute_url(), party.add(party.player, stage="creation")
    pages = [own, *(f"{own}{tab.id}/" for tab in party.app.tabs[1:]), party.url]
    steps = [*(step.id for step in party.app.rules.steps), "relecture"]
    pages += [f"{draft.get_absolute_url()}creation/{step}/" for step in steps]
    gm = client_of(party.gm)
    forms = {}
    for page in pages:
        forms |= {name: found[0] for name, found in controls_of(gm, page).items()}
    for url, opens in forms.values():
        if opens:
            form = fetch(gm, url)
            # These characters may have no weapon yet.
            assert form.status_code == 200 or "rien à choisir" in form.text, url
    for page in ("comparer/", "reference/", "contenu/", "regles/", "fichiers/"):
        assert gm.get(party.url + page).status_code == 200, page
    if party.app.rules.has_initiative:
        party.act("combat")
        party.act("combat_rang", qui=party.hero.pk, score=90)
        assert "Loup" in words(gm.get(party.url, {"carte": party.hero.pk}))
        assert "Tour 1" in read(party.player, own)


def test_a_tap_on_a_field_opens_its_roll_and_a_box_sets_its_tracker(combe):
    own = combe.hero.get_absolute_url()
    traits = ["vigueur", "adresse", "sang_froid", "pistage", "escalade"]
    assert addresses(combe.player, own, "bloc_jet_test") == [f"q_trait={id}" for id in traits]
    combe.act("bloc_compteur", combe.hero, id="fatigue", niveau=2)
    boxes = [one for one in addresses(combe.player, own, "bloc_compteur") if "niveau" in one]
    assert boxes == [f"id=fatigue&niveau={level}" for level in (1, 1, 3)]


def test_only_the_gm_is_offered_what_must_be_bought_or_adjusted(combe):
    page = f"{combe.hero.get_absolute_url()}fiche/"
    for user, offered in ((combe.player, False), (combe.gm, True)):
        assert ("id=vigueur&de=1" in addresses(user, page, "bloc_champ")) is offered
        assert ("valeur=souffle" in addresses(user, page, "ajuster")) is offered
    combe.act("ajuster", combe.hero, by=combe.gm, valeur="souffle", total=250)
    assert "Points de vie sur 250" in read(combe.player, combe.hero.get_absolute_url())


def test_a_built_in_game_keeps_its_own_range_of_adjustment(party):
    with pytest.raises(Refusal, match="de −20 à 40"):
        party.act("ajuster", party.hero, by=party.gm, valeur="initiative", total=41)


def test_a_shared_link_shows_every_section_but_no_control_and_nothing_of_the_table(combe, client):
    Character.objects.filter(pk=combe.hero.pk).update(share_token="jeton")
    page = client.get("/partage/jeton/")
    assert all(name in words(page) for name in ("Points de vie", "Vigueur", "Métier", "Souffle"))
    assert "Soupçon" not in page.text
    assert "/actions/" not in page.text


def test_a_failing_formula_is_told_in_its_place_and_the_licence_is_linked(db):
    party = DefinedParty(
        definition("""
        credit = "De <b>Léa</b>."
        licence = "CC BY 4.0"
        licence_url = "https://creativecommons.org/licenses/by/4.0/"
        trackers = [{ name = "Parts", start = 1 }]
        values = [{ name = "Butin", formula = "12 / Parts" }, { name = "Flair", formula = 3, assumed = true }]
        """)  # noqa: E501
    )
    own = party.hero.get_absolute_url()
    reply = words(send(client_of(party.player), f"{own}actions/bloc_compteur/?id=parts&de=-1", own))
    assert re.search(r"Butin \?.*zéro.* Flair supposé 3", reply)
    page = client_of(party.player).get(f"{own}fiche/").text
    assert "De &lt;b&gt;Léa&lt;/b&gt;." in page
    assert 'href="https://creativecommons.org/licenses/by/4.0/"' in page


def test_the_gm_moves_a_shared_tracker_and_players_only_see_it_on_the_table(combe):
    assert "id=soupcon&de=1" in addresses(combe.gm, combe.url, "bloc_compteur_table")
    combe.act("bloc_compteur_table", id="soupcon", de=2)
    assert "2 Soupçon sur 6" in read(combe.player, combe.url)
    assert not addresses(combe.player, combe.url, "bloc_compteur_table")


def test_rows_that_are_counters_or_traits_reach_the_gm(db):
    party = DefinedParty("autre_jeu")
    party.act("bloc_ligne_compteurs", party.hero, nom="Santé", col_maximum=10)
    party.act("bloc_ligne_traits", party.hero, nom="Vigueur", col_niveau="3")
    assert "10 Santé sur 10" in read(party.gm, party.url)
    assert "Vigueur 3 0" in read(party.gm, f"{party.url}comparer/")
    party.act("combat")
    gm = client_of(party.gm)
    assert send(gm, controls_of(gm, party.url)["bloc_champ"][0][0], party.url).status_code == 200
    assert "Santé 9 sur 10" in read(party.player, party.hero.get_absolute_url())


def test_the_reference_has_each_table_and_the_rulings_point_to_the_workshop(combe):
    assert "≤ 2 −1 3-4 0 5+ 1d4" in read(combe.player, f"{combe.url}reference/")
    assert "n’a pas de réglage" in read(combe.gm, f"{combe.url}regles/")


def test_a_slip_names_only_what_counted(combe):
    combe.act("bloc_champ", combe.hero, by=combe.gm, id="adresse", niveau=2)
    combe.act("bloc_jet_test", combe.hero, q_trait="adresse", q_effort=True, dice="3 4")
    assert "2d6 + Adresse 2 + Effort 1 " in read(combe.gm, combe.url)


def test_only_a_lone_character_makes_time_pass(combe):
    lone = combe.add(combe.player, seated=False)
    assert "Faire passer le temps" in read(combe.player, lone.get_absolute_url())
    assert "Faire passer le temps" not in read(combe.player, combe.hero.get_absolute_url())


def test_creation_offers_a_draw_then_its_values_and_says_what_an_entry_lacks(combe):
    draft = combe.add(combe.player, stage="creation")
    step = f"{draft.get_absolute_url()}creation/"

    def levels():
        found = addresses(combe.player, f"{step}traits/", "bloc_brouillon")
        return [one for one in found if one.startswith("id=vigueur")]

    assert "Passeur Endurance : 2 · Outil : Corde" in read(combe.player, f"{step}identite/")
    combe.act("bloc_brouillon", draft, id="methode", choix="des")
    assert levels() == []
    combe.act("bloc_tirage", draft, budget="tirage", dice="4 1 2 2 1 2")
    assert levels() == ["id=vigueur&niveau=2", "id=vigueur&niveau=4"]
    assert re.search(
        r"non remplis \(1\) Increvable .*Robuste", read(combe.player, f"{step}bagage/")
    )


def test_advancement_says_what_is_missing_then_what_was_bought(combe):
    page = f"{combe.hero.get_absolute_url()}progression/"
    combe.act("bloc_champ", combe.hero, by=combe.gm, id="adresse", niveau=2)
    combe.act("bloc_compteur", combe.hero, id="experience", niveau=4)
    assert "Adresse 2 → 3 · 6 XP Il en manque 2." in read(combe.player, page)
    combe.act("bloc_compteur", combe.hero, id="experience", niveau=6)
    combe.act("bloc_achat", combe.hero, achat="caracteristique", id="adresse")
    assert "Adresse de 2 à 3 6 Expérience" in read(combe.player, page)


def test_additions_reach_each_page_of_a_built_in_game(db):
    party = DefinedParty("vampires")
    own = party.hero.get_absolute_url()
    assert re.search(r"Volonté.* 4 Vitae .*Disciplines maison", read(party.player, own))
    assert "Célérité" in read(party.player, f"{own}fiche/")
    assert "Célérité 1 → 2 · coût 4" in read(party.player, f"{own}progression/")
    screen = read(party.gm, party.url)
    assert (screen.count("4 Vitae maison"), screen.count("0 Mascarade maison")) == (2, 1)


@pytest.mark.parametrize("game", installed())
def test_an_added_alert_is_shown_once_on_any_built_in_game(db, game):
    party = DefinedParty(
        definition(f'extends = "{game}"\nalerts = [{{ name = "Affamé", when = true }}]')
    )
    assert read(party.player, party.hero.get_absolute_url()).count("Affamé") == 1
    assert read(party.gm, party.url).count("Affamé") == 2


def test_the_gm_chooses_a_roll_and_fixes_only_what_they_set(db):
    party = DefinedParty(
        definition("""
        groups = [{ name = "Traits", fields = [{ name = "Force" }, { name = "Ruse", start = 2 }] }]
        rolls = [{ name = "Chance" }, { name = "Épreuve", questions = [
            { name = "Trait", kind = "member", among = ["Traits"] },
            { name = "Seuil", start = 4 }, { name = "Bonus" }, { name = "Effort", kind = "tick" },
        ], dice = [{ name = "Jet", formula = "1d6 + Trait + Bonus" }], outcomes = [
            { name = "Réussi", when = "Jet ≥ Seuil", success = true }, { name = "Raté" },
        ] }]
        """)
    )
    assert {"demander_jet", "demander_jet_epreuve"} <= set(
        controls_of(client_of(party.gm), party.url)
    )
    party.act("demander_jet_epreuve", q_trait="ruse", q_seuil=6, q_bonus=0)
    (prompt,) = party.prompts(party.hero).values()
    assert (prompt.text, prompt.offers[0].args) == ("Seuil : 6", {"q_trait": "ruse", "q_seuil": 6})
    assert "50 %" in read(party.player, party.hero.get_absolute_url())
    party.answer(party.hero, "Lancer Épreuve : Ruse", dice="4")
    assert "Réussi" in read(party.gm, party.url)


def test_a_player_chooses_the_weapon_of_an_asked_attack(combe):
    combe.act("bloc_ligne_armes", combe.hero, entree="piolet")
    combe.act("demander_jet_attaque", personnages=[combe.hero.pk])
    (prompt,) = combe.prompts(combe.hero).values()
    assert [(offer.action, offer.ask) for offer in prompt.offers] == [("bloc_jet_attaque", True)]


def test_each_usual_die_has_an_outline_of_its_own():
    icons = (STYLES.parent.parent / "icons.svg").read_text()
    drawn = [die(Die(sides=sides, face=1)) for sides in (4, 6, 8, 10, 12, 20, 7)]
    shapes = {re.search(r"#(die-\w+)", one)[1] for one in drawn}
    assert len(shapes) == 7
    assert all(f'id="{shape}"' in icons for shape in shapes)


def contrast(one, other):
    def luminance(colour):
        parts = [int(colour[place : place + 2], 16) / 255 for place in (1, 3, 5)]
        red, green, blue = (
            n / 12.92 if n <= 0.04045 else ((n + 0.055) / 1.055) ** 2.4 for n in parts
        )
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    low, high = sorted((luminance(one), luminance(other)))
    return (high + 0.05) / (low + 0.05)


@pytest.mark.parametrize(("palette", "frieze"), list(zip(PALETTES, FRIEZES, strict=True)))
def test_each_palette_is_legible_in_both_schemes_and_each_frieze_is_drawn(palette, frieze):
    styles, tokens = STYLES.read_text(), (STYLES.parent.parent / "css/tokens.css").read_text()
    assert f'[data-frieze="{frieze}"]' in styles
    shared = re.findall(r":root \{(.*?)\n *\}", tokens, re.DOTALL)
    own = re.findall(rf'palette="{palette}"\] \{{(.*?)\}}', styles)
    colours = {}
    for scheme in zip(shared, own, strict=True):
        colours |= dict(re.findall(r"--([\w-]+): (#\w{6})", "".join(scheme)))
        for ground in map(colours.get, ("desk", "paper", "raised", "accent-soft")):
            for ink in ("ink", "ink-soft", "accent", "danger", "warning"):
                assert contrast(colours[ink], ground) >= 4.5, (ink, ground)
            assert contrast(colours["line"], ground) >= 3
        assert contrast(colours["on-accent"], colours["accent"]) >= 4.5
        assert contrast(colours["cover-trim"], colours["cover"]) >= 4.5
        assert contrast(colours["cover"], colours["slip"]) >= 4.5
