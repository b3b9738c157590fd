"""What a player's pages say of a fight, and how their prompts pile up."""

import re
from html import unescape

import pytest
from django.utils.html import strip_tags

from rules.records import Npc
from rules.scene import Scene
from sheets.common.games import installed
from sheets.tables.models import Npc as NpcRow
from tests.support.company import FIGHTING
from tests.support.party import Party, client_of, fetch, send, text_of
from tests.support.skirmish import skirmish, start


def page(user, url):
    return text_of(fetch(client_of(user), url))


def order(html):
    (found,) = re.findall(r'<section[^>]* id="order".*?</section>', html, re.S)
    return " ".join(strip_tags(found).replace("&nbsp;", " ").split())


@pytest.mark.parametrize("game", FIGHTING)
def test_a_turn_shows_on_each_page_of_its_player_alone(db, game):
    party = skirmish(game)
    own = party.hero.get_absolute_url()
    for url in (own, f"{own}fiche/", f"{own}journal/", party.url, f"{party.url}journal/"):
        html = page(party.player, url)
        assert re.search(rf"{own}actions/tour_finir/\?combat=\w+&amp;tour=1", html)
        assert "Ensuite : Idris Valmont" in order(html)
        assert ("Que faites-vous" in html) == (url == own)
    for user, url in ((party.fellow, party.ally.get_absolute_url()), (party.gm, own)):
        assert "tour_finir" not in page(user, url)
    assert "89 · ensuite : vous" in order(page(party.fellow, party.url))


@pytest.mark.parametrize("game", FIGHTING)
def test_a_turn_tells_nothing_of_a_foes_figures_or_of_a_hidden_npc(db, game):
    party = skirmish(game)
    own = party.hero.get_absolute_url()

    def seen():
        html = re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", page(party.player, own))
        watched = fetch(client_of(party.player), f"{party.url}tour/").json()
        return [*html.splitlines(), watched, page(party.player, f"{own}fil/")]

    before = seen()
    party.act("pnj_creer", nom="Ombre")
    shadow = list(party.scene().all(Npc))[-1]
    party.act("combat_ajouter", qui=[shadow])
    party.act("combat_rang", qui=shadow, score=89)
    for foe in NpcRow.objects.filter(pk__in=party.foes):
        foe.stats |= {stat: value + 3 for stat, value in foe.stats.items() if value}
        foe.save()
    assert seen() == before


def test_a_fallen_foe_is_neither_a_target_nor_next(db):
    party = skirmish("orpheus")
    plongeur, noye = party.foes
    own = party.hero.get_absolute_url()
    assert f"cibles={plongeur}" in page(party.player, own)
    (life, *_) = party.app.rules.tactics.vitals(Scene(party.scene().draft, plongeur))
    party.act(life.action, plongeur, de=-life.value, **dict(life.args))
    html = page(party.player, own)
    assert re.findall(r'data-target="(\w+)"', html) == [noye]
    assert "Le Plongeur 88 · hors de combat" in order(html)
    party.act("tour_finir", party.hero)
    assert "Ensuite : Noyé 2" in order(page(party.fellow, party.url))


def test_the_last_of_a_round_cannot_delay_and_a_delayer_can_step_in(db):
    party = Party("orpheus")
    start(party, party.hero.pk, party.ally.pk)
    own, theirs = party.hero.get_absolute_url(), party.ally.get_absolute_url()
    assert "tour_retarder" in page(party.player, own)
    party.act("tour_retarder", party.hero)
    assert f"{own}actions/tour_intervenir/" in page(party.player, party.url)
    assert "tour_intervenir" not in page(party.fellow, theirs)
    party.act("tour_finir", party.ally)
    html = page(party.player, own)
    assert ("tour_finir" in html, "tour_retarder" in html) == (True, False)


def test_a_player_with_two_characters_is_told_of_either_turn(db):
    party = Party("orpheus")
    second = party.add(party.player, "Salomé")
    start(party, second.pk, party.hero.pk, party.ally.pk)
    client, own = client_of(party.player), party.hero.get_absolute_url()
    assert client.get(f"{party.url}tour/").json() == {"round": 1, "call": "À vous : Salomé"}
    html = page(party.player, own)
    assert "Que faites-vous" not in html
    (ending,) = re.findall(r'formaction="([^"]*tour_finir[^"]*)"', unescape(html))
    assert "Que faites-vous" in text_of(send(client, ending, own))
    # The same button, tapped late, does not end the other character's turn.
    assert "rien n’a été passé" in text_of(send(client, ending, own))
    assert party.scene().table.turn == party.hero.pk
    assert client_of(party.fellow).get(f"{party.url}tour/").json() == {"round": 1, "call": ""}


def test_a_blow_leads_its_player_to_the_sheet_until_it_is_answered(db):
    party = skirmish("orpheus")
    notice = "On attend votre réponse"
    party.act("pnj_attaquer", party.foes[0], cible=party.hero.pk, dice="9")
    assert notice in page(party.player, party.url)
    assert notice not in page(party.player, party.hero.get_absolute_url())
    assert notice not in page(party.fellow, party.url)
    answer = party.answer(party.hero, "Opposer sa Défense")
    assert notice not in page(party.player, party.url)
    party.undo(answer, by=party.player)
    assert notice in page(party.player, party.url)


def test_long_names_stay_apart_and_a_hidden_one_shapes_none(db):
    party = skirmish("orpheus", ["Garde du cardinal Mazarin", "Garde du cardinal Richelieu"])

    def guards():
        html = page(party.player, party.hero.get_absolute_url())
        return sorted(re.findall(r">(Garde[^<]*)</b>", html))

    # Once in the order, and once among the targets.
    assert guards() == ["Garde… Mazarin"] * 2 + ["Garde… Richelieu"] * 2
    party.act("pnj_cacher", pnj=party.foes[-1])
    assert guards() == ["Garde du cardin…"] * 2


def test_alike_prompts_merge_and_old_ones_fold_but_never_a_question(db):
    party = skirmish("orpheus")
    own = party.hero.get_absolute_url()
    for _ in range(2):
        party.act("pnj_attaquer", party.foes[0], cible=party.hero.pk, dice="9")
    for text in ("Un", "Deux", "Trois", "Quatre"):
        party.act("murmurer", a=party.hero.pk, texte=f"Mot {text}")
    front, older = page(party.player, own).split('id="older-prompts"')
    assert re.findall(r"Mot (\w+)<", front) == ["Quatre", "Trois"]
    assert re.findall(r"Mot (\w+)<", older) == ["Deux", "Un"]
    assert "Voir aussi 2 messages" in older
    assert (front.count("Opposer sa Défense"), front.count(">1 sur 2<")) == (1, 1)
    assert "Ne pas compter ce coup" in front

    first, second = list(party.prompts(party.hero))[:2]
    assert f"prompt-{first}" in front
    party.act("ignorer", party.hero, proposition=first)
    html = page(party.player, own)
    assert (f"prompt-{second}" in html, ">1 sur 2<" in html) == (True, False)


@pytest.mark.parametrize("game", installed())
def test_a_games_dismissals_name_its_actions(game):
    rules = installed()[game].rules
    assert [name for name in rules.dismissals if name not in rules.all_actions] == []


def test_the_feed_is_the_tables_or_else_the_characters_own(db):
    party = Party("orpheus")
    alone = party.add(party.player, "Solitaire", seated=False)
    party.act("jet", alone)
    party.act("jet", party.ally)
    party.act("jet", party.ally, by=party.gm, secret=True, attribut="force", trait="bagarre")
    seated = page(party.player, f"{party.hero.get_absolute_url()}fil/")
    assert ("Idris Valmont" in seated, "Solitaire" in seated, "Bagarre" in seated) == (
        True,
        False,
        False,
    )
    lone = page(party.player, f"{alone.get_absolute_url()}fil/")
    assert ("Idris Valmont" in lone, "Solitaire" in lone) == (False, True)
