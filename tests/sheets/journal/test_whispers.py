"""A whisper reaches its readers alone, can be answered, and its sender learns that it was read."""

import html
import re

import pytest

from rules.errors import Refusal
from sheets.characters.models import Character
from sheets.journal import perform
from tests.support.party import client_of, fetch, send, text_of


def page(user, url):
    return text_of(client_of(user).get(url))


def journal(party, user):
    return page(user, f"{party.url}journal/").partition('class="log')[2]


def answer_link(user, url):
    return html.unescape(re.search(r'href="([^"]+)" data-dialog>Répondre', page(user, url))[1])


def test_the_form_ticks_nobody_unless_the_button_names_someone(party):
    gm, url = client_of(party.gm), f"{party.url}actions/murmurer/"
    assert " checked" not in text_of(fetch(gm, url))
    assert f'value="{party.ally.pk}" checked' in text_of(fetch(gm, url, a=party.ally.pk))
    assert "Cochez au moins un personnage" in text_of(send(gm, url, a="", texte="Il ment."))


def test_a_reader_cannot_tell_whether_others_got_it(party):
    alone = party.act("murmurer", a=party.hero.pk, texte="Un bruit.")
    both = party.act("murmurer", a=[party.hero.pk, party.ally.pk, party.hero.pk], texte="Il ment.")
    assert alone.sentence == both.sentence
    assert [len(party.prompts(one)) for one in (party.hero, party.ally)] == [2, 1]
    party.act("ignorer", party.ally, proposition=next(iter(party.prompts(party.ally))))
    mine = journal(party, party.player)
    assert "Il ment." in mine
    party.undo(both, party.gm)
    assert "Idris" not in mine + journal(party, party.player)


def test_the_gm_is_told_who_has_read_it_until_that_is_undone(party):
    party.act("murmurer", a=[party.hero.pk, party.ally.pk], texte="Il ment.")
    [mine], [theirs] = party.prompts(party.hero), party.prompts(party.ally)
    party.act("ignorer", party.hero, by=party.gm, proposition=mine)
    assert "votre message" not in page(party.gm, party.url)
    party.act("ignorer", party.hero, proposition=mine)
    assert "Léa a lu votre message" in page(party.gm, party.url)
    read = party.act("ignorer", party.ally, proposition=theirs)
    assert "Léa et Max ont lu votre message" in page(party.gm, party.url)
    party.undo(read)
    assert "Léa a lu votre message" in page(party.gm, party.url)


def test_one_card_names_who_has_yet_to_read_and_is_put_away_for_all(party):
    third = party.add(party.outsider, "Ysolde")
    party.act("murmurer", a=[party.hero.pk, party.ally.pk, third.pk], texte="Il ment.")
    gm, screen = client_of(party.gm), page(party.gm, party.url)
    assert screen.count('id="prompt-') == 1
    stale = html.unescape(re.search(r'formaction="([^"]+murmure_ranger[^"]+)"', screen)[1])
    party.act("ignorer", party.hero, proposition=next(iter(party.prompts(party.hero))))
    assert "Pas encore lu par Idris Valmont et Ysolde." in page(party.gm, party.url)
    party.act("murmurer", a=third.pk, texte="Fuyez.")
    assert send(gm, stale).status_code == 200
    assert re.findall("Pas encore lu par (.+)\\.", page(party.gm, party.url)) == ["Ysolde"]
    assert "déjà été lu ou rangé" in text_of(send(gm, stale))
    assert "Il ment." in page(party.fellow, party.ally.get_absolute_url())
    since = journal(party, party.fellow).partition("murmure un message")[0]
    assert "range un message" in since
    assert "Ysolde" not in since


def test_a_whisper_to_the_gm_leaves_no_trace_for_another_player(party, monkeypatch):
    Character.objects.update(shared=True)
    heard = set()
    monkeypatch.setattr(perform, "tell_each", lambda news, key: heard.update(news))
    before = journal(party, party.fellow).count("<li")
    party.undo(party.act("murmurer_mj", party.hero, texte="Je vole Idris."), party.player)
    party.act("murmurer_mj", party.hero, texte="Je le suis.")
    assert "Je le suis." in page(party.gm, party.url)
    assert "Je le suis." in journal(party, party.player)
    [id] = party.prompts(party.hero)
    with pytest.raises(Refusal):
        party.act("ignorer", party.hero, proposition=id)
    party.act("ignorer", party.hero, by=party.gm, proposition=id)
    assert "Le MJ a lu votre message" in page(party.player, party.hero.get_absolute_url())
    assert journal(party, party.fellow).count("<li") == before
    assert heard == {f"{party.table.pk}:gm", f"{party.table.pk}:{party.player.pk}"}


def test_each_answer_closes_the_whisper_that_it_quotes(party):
    party.act("murmurer", a=party.hero.pk, texte="Il ment.")
    player, link = client_of(party.player), answer_link(party.player, party.hero.get_absolute_url())
    assert "En réponse à « Il ment. »" in text_of(player.get(link))
    assert send(player, link, texte="Sur quoi ?").status_code == 200
    assert [one.text for one in party.prompts(party.hero).values()] == ["Sur quoi ?"]
    assert "Léa a lu votre message" in page(party.gm, party.url)
    send(client_of(party.gm), answer_link(party.gm, party.url), texte="Sur tout.")
    assert [one.text for one in party.prompts(party.hero).values()] == ["Sur tout."]


def test_another_players_whisper_is_neither_quoted_nor_closed(party):
    party.act("murmurer", a=party.ally.pk, texte="Il ment.")
    [id] = party.prompts(party.ally)
    url = f"{party.hero.get_absolute_url()}actions/murmurer_mj/"
    assert "Il ment" not in text_of(fetch(client_of(party.player), url, proposition=id))
    party.act("murmurer_mj", party.hero, texte="Quoi ?", proposition=id)
    assert list(party.prompts(party.ally)) == [id]


def test_a_player_is_led_to_the_sheet_where_the_gm_awaits_them(party):
    other = party.add(party.player, "Ysolde")
    sheet, elsewhere = other.get_absolute_url(), party.hero.get_absolute_url()

    def notices(url=elsewhere, user=party.player):
        return re.findall(r'data-announce="([^"]+) : Sur la fiche d’Ysolde"', page(user, url))

    party.act("murmurer", a=other.pk, texte="Il ment.")
    [whisper] = party.prompts(other)
    assert notices() == notices(party.url) == ["Le MJ vous a écrit"]
    assert notices(sheet) == notices(party.url, party.fellow) == []
    assert re.search(r">\s*Ranger\s*</button>", page(party.gm, party.url))
    asked = party.act("demander_jet", personnages=[other.pk])
    assert notices() == ["Le MJ vous demande un jet"]
    party.undo(asked)
    assert notices() == ["Le MJ vous a écrit"]
    read = party.act("ignorer", other, proposition=whisper)
    assert notices() == []
    party.undo(read)
    assert notices() == ["Le MJ vous a écrit"]


def test_it_takes_a_text_a_table_and_a_player(party):
    lone = party.add(party.player, "Seul", seated=False)
    with pytest.raises(Refusal, match="vide"):
        party.act("murmurer_mj", party.hero, texte=" ")
    with pytest.raises(Refusal, match="aucune table"):
        party.act("murmurer_mj", lone, texte="Allô ?")
    with pytest.raises(Refusal, match="Vous êtes le MJ"):
        party.act("murmurer_mj", party.hero, by=party.gm, texte="Allô ?")
