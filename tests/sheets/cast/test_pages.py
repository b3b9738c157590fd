import re

import pytest
from django.urls import reverse

from rules.cast import presence, whole_cast
from sheets.characters.models import Character
from sheets.common.games import shelf
from sheets.demo.seeding import Demo
from sheets.live.hub import hub
from sheets.tables.models import Encounter
from tests.sheets.test_query_counts import page_queries
from tests.support.cast import sheet_npc, short_npc
from tests.support.party import client_of, send, text_of

either_form = pytest.mark.parametrize("make", [short_npc, sheet_npc])


def page(party, user, path="pnj/"):
    return text_of(client_of(user).get(party.url + path))


def sentences(party, user, npc):
    lines = client_of(user).get(f"{party.url}journal/", {"pnj": npc}).context["journal"].lines
    return [line.sentence for line in reversed(lines)]


@either_form
def test_players_read_the_name_side_and_line_of_those_they_have_met(party, make):
    id = make(party, "Odile <b>Marchal</b>")
    party.act("pnj_role", pnj=id, camp="allie", ligne="Agente de liaison")
    assert "Odile" not in page(party, party.player)
    party.act("pnj_reveler", pnj=id)
    party.act("pnj_sortir", pnj=id)
    shown = page(party, party.player)
    for words in ("Déjà rencontrés", "Odile &lt;b&gt;Marchal", "Agente de liaison", "Allié"):
        assert words in shown
    party.act("pnj_entrer", pnj=id)
    assert "En scène" not in page(party, party.player)


@pytest.mark.sqlite  # It listens at the in-memory hub.
@either_form
def test_who_is_who_is_live_even_where_the_entry_is_secret(
    party, make, monkeypatch, django_capture_on_commit_callbacks
):
    id, heard = make(party, "Odile"), set()
    monkeypatch.setattr(hub, "deliver_from_thread", heard.update)

    def wakes(change):
        heard.clear()
        with django_capture_on_commit_callbacks(execute=True):
            change()
        return f"{party.table.pk}:all" in heard

    assert not wakes(lambda: party.act("pnj_sortir", pnj=id))
    assert not wakes(lambda: party.act("pnj_role", pnj=id, ligne="Agente"))
    assert wakes(lambda: party.act("pnj_presenter", pnj=id))
    assert not wakes(lambda: party.act("pnj_entrer", pnj=id))
    assert wakes(lambda: party.act("pnj_role", pnj=id, ligne="Traîtresse"))
    forgotten = party.act("pnj_oublier", pnj=id)
    assert wakes(lambda: party.undo(forgotten))
    gm = client_of(party.gm)
    if make is sheet_npc:
        assert wakes(lambda: send(gm, reverse("delete", args=[id])))
        assert wakes(lambda: send(gm, reverse("restore", args=[id])))
        assert "Traîtresse" in page(party, party.player)
    else:
        assert wakes(lambda: party.act("pnj_supprimer", pnj=id))


def test_the_journal_is_filtered_by_npc_without_its_hidden_part(party):
    diver = short_npc(party, "Le Plongeur", reserve=True, visible=True)
    shade = short_npc(party, "Ombre", visible=True)
    short_npc(party, "Ombre", visible=True)
    party.act("pnj_entrer", pnj=diver)
    party.act("combat", qui=[party.hero.pk, diver])
    party.act("combat_fin")
    party.act("pnj_reveler", pnj=diver)
    party.act("combat", qui=[diver])
    party.act("pnj_modifier", shade, nom="Gabin")
    assert sentences(party, party.player, diver) == [
        "Les personnages connaissent désormais Le Plongeur",
        "Le Plongeur entre en scène",
        "Le combat commence : au tour du Plongeur",
    ]
    assert len(sentences(party, party.gm, diver)) == 5
    assert sentences(party, party.player, shade) == [
        "Ombre entre en scène",
        "Ombre s’appelle désormais Gabin",
    ]


def test_the_filter_follows_an_npc_through_its_names_and_not_their_next_bearer(party):
    shade = short_npc(party, "Ombre", visible=True)
    party.act("combat", qui=[shade])
    party.act("combat_fin")
    party.act("pnj_modifier", shade, nom="Gabin")
    short_npc(party, "Ombre", visible=True)
    party.act("pnj_modifier", shade, nom="Roche")
    for reader in (party.gm, party.player):
        assert sentences(party, reader, shade) == [
            "Ombre entre en scène",
            "Le combat commence : au tour d’Ombre",
            "Ombre s’appelle désormais Gabin",
            "Gabin s’appelle désormais Roche",
        ]


@pytest.mark.parametrize("met_before", [False, True])
def test_the_filter_does_not_tell_a_player_who_an_npc_was_in_secret(party, met_before):
    id = short_npc(party, "Masque", visible=met_before)
    if met_before:
        party.act("pnj_jet", id, dice="9")
        party.act("pnj_oublier", pnj=id)
    rumour = party.act("recit_noter", texte="Masque a tué le veilleur").sentence
    party.act("pnj_modifier", id, nom="Ysolde")
    party.act("pnj_reveler", pnj=id)
    assert sentences(party, party.player, id) == ["Ysolde entre en scène"]
    assert rumour in sentences(party, party.gm, id)


def test_a_name_does_not_match_its_numbered_namesake_nor_act_as_a_pattern(party):
    first = short_npc(party, "Ombre (*)", visible=True)
    short_npc(party, "Ombre (*)", visible=True)
    assert sentences(party, party.player, first) == ["Ombre (*) entre en scène"]
    both = {"pnj": first, "personnage": party.hero.pk}
    assert client_of(party.gm).get(f"{party.url}journal/", both).context["journal"].lines == []


def test_a_full_sheet_is_made_in_the_reserve_and_its_copy_is_unknown(party):
    gm = client_of(party.gm)
    url = reverse("new-character", query={"table": party.table.pk, "role": "pnj"})
    assert gm.post(url, {"nom": "Roche", "camp": "ailleurs"}).status_code == 422
    gm.post(url, {"nom": "Roche", "camp": "adversaire", "reserve": "1"})
    id = Character.objects.get(name="Roche").pk
    made = whole_cast(party.scene())[id]
    assert (presence(made), made.casting.side) == ("reserve", "adversaire")
    party.act("pnj_presenter", pnj=id)
    send(gm, f"/personnages/{id}/copier/")
    assert "Roche (copie)" in page(party, party.gm)
    assert "copie" not in page(party, party.player)


def test_the_page_of_an_npc_that_is_deleted_from_it_leads_back_to_the_cast(party):
    id = short_npc(party, "Odile")
    url = f"{party.url}actions/pnj_supprimer/"
    reply = send(client_of(party.gm), url, f"{party.url}pnj/{id}/", pnj=id)
    assert reply["HX-Redirect"] == f"{party.url}pnj/"


def test_a_larger_cast_costs_no_more_queries(party):
    counts = []
    for _ in range(2):
        members = [short_npc(party, "Garde", visible=True), sheet_npc(party, "Roche")]
        party.act("rencontre_preparer", nom="La ronde", qui=members)
        pages = [(party.gm, "pnj/"), (party.player, "pnj/"), (party.gm, "")]
        counts.append([page_queries(user, party.url + path) for user, path in pages])
    assert counts[0] == counts[1]


@pytest.mark.parametrize("game", shelf())
def test_each_demo_has_an_encounter_that_starts_from_the_gms_screen(db, game):
    demo = Demo(shelf()[game])
    demo.app.seed(demo)
    gm, url = client_of(demo.gm), reverse("table", args=[demo.table])
    assert "Rencontrés" in text_of(gm.get(f"{url}pnj/"))
    (button,) = re.findall(r'formaction="([^"]*rencontre_commencer[^"]*)"', text_of(gm.get(url)))
    assert send(gm, button).status_code == 200
    assert Encounter.objects.get().played
    assert "rencontre_commencer" not in text_of(gm.get(url))
