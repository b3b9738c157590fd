"""Undoing an entry after others: the state without it, or a refusal that offers a way on."""

import html
import re

import pytest

from rules.errors import Refusal
from rules.records import Npc, Sheet
from sheets.journal import events
from sheets.journal.models import Change, Entry
from tests.support.party import Party, client_of, send, text_of


@pytest.fixture
def dark(db):
    """Monde des Ténèbres. The hero has 7 boxes of Santé and 4 Volonté."""
    return Party("tenebres")


@pytest.fixture(params=["scripted", "release 1"])
def age(request):
    """Call it before undoing: release 1's entries have no script."""
    return lambda: request.param == "scripted" or Entry.objects.update(script="")


def wounds(party):
    sheet = party.sheet(party.hero)
    return sheet.contondant, sheet.letal, sheet.aggrave


def wound(party, amount, severity="contondant", **more):
    return party.act("blesser", party.hero, nombre=amount, type=severity, **more)


def try_undo(user, entry):
    return send(client_of(user), f"/journal/{entry.ref}/annuler/")


def together(response):
    found = re.search(r'formaction="([^"]*ensemble=[^"]*)"', text_of(response))
    return found and html.unescape(found[1])


def test_a_wound_that_has_healed_takes_nothing_from_later_ones(dark, age):
    mistake = wound(dark, 2)
    dark.act("temps", unite="heures")
    wound(dark, 3)
    age()
    response = try_undo(dark.player, mistake)
    assert wounds(dark) == (3, 0, 0)
    assert "Rien ne change" in text_of(response)


def test_an_overflow_that_a_mistake_caused_goes_with_it(dark, age):
    wound(dark, 3)
    mistake = wound(dark, 4, "letal")
    wound(dark, 2)
    age()
    dark.undo(mistake, dark.player)
    assert wounds(dark) == (5, 0, 0)


def test_undoing_a_nights_healing_overflows_as_the_rules_say(dark, age):
    wound(dark, 6)
    night = dark.act("temps", unite="nuit")
    wound(dark, 5)
    age()
    dark.undo(night)
    # One box was left, and each of the four other points turns a contondant into a létal.
    assert wounds(dark) == (3, 4, 0)


def test_a_point_that_was_refilled_is_not_given_back_twice(party, age):
    spent = party.act("volonte", party.hero, de=-1)
    party.act("temps", unite="jours", nombre=1)
    assert party.sheet(party.hero).volonte_depensee == 0
    party.act("volonte", party.hero, de=-2)
    age()
    party.undo(spent, party.player)
    assert party.sheet(party.hero).volonte_depensee == 2


def test_an_npc_never_goes_below_its_range(party, age):
    party.act("pnj_creer", nom="Le Liftier")
    [(id, npc)] = party.scene().all(Npc).items()
    gain = party.act("pnj_compteur", id, valeur="vitalite", de=3)
    loss = party.act("pnj_compteur", id, valeur="vitalite", de=-npc.stats["vitalite"] - 3)
    age()
    response = try_undo(party.gm, gain)
    assert (response.status_code, loss.sentence in text_of(response)) == (422, True)
    assert party.scene().get(Npc, id).stats["vitalite"] == 0


def test_a_gift_followed_by_a_hit_is_undone_in_one_tap(party, age):
    gift = party.act("donner", party.hero, cible=party.ally.pk, points=2)
    party.act("vitalite", party.ally, de=-1)
    age()
    party.undo(gift, party.player)
    assert [party.sheet(one).vitalite_points for one in (party.hero, party.ally)] == [5, 4]


def test_a_wound_entered_twice_is_undone_in_one_tap(dark, age):
    first = wound(dark, 2, "letal")
    wound(dark, 2, "letal")
    age()
    dark.undo(first, dark.player)
    assert wounds(dark) == (0, 2, 0)


def test_no_xp_is_made_by_undoing_a_purchase_that_was_refunded(party, age):
    party.act("donner_xp", party.hero, by=party.gm, xp=30)
    scene = party.scene(party.hero)
    quotes = scene.game.quotes(scene.sheet, scene.book)
    a, b = [q.step.cle for q in quotes if q.step.cle.startswith("souillures.") and not q.obstacle][
        :2
    ]
    party.act("acheter", party.hero, cle=a)
    first_b = party.act("acheter", party.hero, cle=b)
    for line in party.sheet(party.hero).historique[1:]:
        party.act("rembourser", party.hero, ligne=line.ref)
    party.act("acheter", party.hero, cle=b)
    before = party.sheet(party.hero)
    age()
    assert try_undo(party.player, first_b).status_code == 422
    assert party.sheet(party.hero) == before


def test_two_seances_are_never_merged(party, age):
    first = party.act("temps", unite="seance", xp=1)
    party.act("temps", unite="seance", xp=2)
    age()
    response = try_undo(party.gm, first)
    assert "Annulez d’abord « Fin de la séance 2" in text_of(response)
    assert (party.scene().table.seance, party.sheet(party.hero).xp) == (3, 3)

    assert send(client_of(party.gm), together(response)).status_code == 200
    assert (party.scene().table.seance, party.sheet(party.hero).xp) == (1, 0)


def test_entries_undone_together_are_struck_out_and_come_back_together(party):
    award = party.act("donner_xp", party.hero, by=party.gm, xp=3)
    purchase = party.act("acheter", party.hero, cle="competences.tir")
    party.act("vitalite", party.hero, de=-1)
    send(client_of(party.gm), together(try_undo(party.gm, award)))
    sheet = party.sheet(party.hero)
    assert (sheet.xp, sheet.competence("tir"), sheet.vitalite_points) == (0, 0, 4)
    journal = text_of(client_of(party.player).get(f"{party.hero.get_absolute_url()}journal/"))
    assert f"<s>{purchase.sentence}</s>" in journal
    with pytest.raises(Refusal, match="déjà annulée"):
        party.undo(purchase)

    restored = party.undo(Entry.objects.latest("pk"))
    assert restored.sentence.startswith("Rétabli : Maëlle Lecœur reçoit 3 XP, avec 1 action")
    sheet = party.sheet(party.hero)
    assert (sheet.xp, sheet.competence("tir"), sheet.vitalite_points) == (0, 1, 4)


def test_consent_to_undo_together_covers_only_what_was_named(party):
    award = party.act("donner_xp", party.hero, by=party.gm, xp=6)
    party.act("acheter", party.hero, cle="competences.tir")
    offer = together(try_undo(party.gm, award))
    party.act("acheter", party.hero, cle="competences.armes")
    again = send(client_of(party.gm), offer)
    assert again.status_code == 422
    assert "Annuler les 3 ensemble" in text_of(again)
    assert party.sheet(party.hero).competence("tir") == 1


def test_a_player_is_not_offered_to_undo_someone_else_nor_told_of_their_sheet(party):
    gift = party.act("donner", party.hero, cible=party.ally.pk, points=2)
    party.act("vitalite", party.ally, de=-7)
    text = text_of(response := try_undo(party.player, gift))
    assert not together(response)
    assert "une autre action en dépend. Voyez avec le MJ." in text
    assert "perd 7" not in text
    assert f'href="{party.hero.get_absolute_url()}"' in text


def test_a_roll_that_would_have_had_other_dice_is_in_the_way(dark):
    mistake = wound(dark, 5, "letal")
    roll = dark.act("jet", dark.hero, attribut="astuce")
    assert roll.sentence in html.unescape(text_of(try_undo(dark.player, mistake)))
    assert wounds(dark) == (0, 5, 0)


def test_a_secret_roll_is_never_in_a_players_way(dark):
    mistake = wound(dark, 5, "letal")
    dark.act("jet", dark.hero, by=dark.gm, secret=True, attribut="astuce")
    dark.undo(mistake, dark.player)
    assert wounds(dark) == (0, 0, 0)


def test_undoing_a_private_entry_does_not_quote_it_to_another_player(party):
    whisper = party.act("murmurer", a=party.hero.pk, texte="Il ment.")
    party.act("vitalite", party.ally, de=-1)
    party.undo(whisper)
    assert "murmure" not in text_of(client_of(party.fellow).get(f"{party.url}journal/"))


def test_a_character_that_came_later_is_left_alone(dark):
    mistake = wound(dark, 2, "letal")
    late = dark.add(dark.outsider, "Zoé", seated=False, contondant=3)
    dark.act("temps", unite="nuit")
    dark.add(dark.outsider, "Autre")
    send(client_of(dark.outsider), f"{late.get_absolute_url()}gerer/table/", table=dark.table.pk)
    dark.undo(mistake)
    assert (wounds(dark), dark.sheet(late).contondant) == ((0, 0, 0), 3)


def test_a_lone_characters_entries_are_played_again_too(dark):
    lone = dark.add(dark.outsider, seated=False)
    mistake = dark.act("blesser", lone, nombre=2)
    dark.act("temps_seul", lone, unite="heures")
    dark.act("blesser", lone, nombre=3)
    dark.undo(mistake, dark.outsider)
    assert dark.sheet(lone).contondant == 3


def test_no_undo_is_offered_on_a_departed_characters_entries(party):
    entry = party.act("vitalite", party.hero, de=-1)
    gm = client_of(party.gm)
    assert f"/journal/{entry.ref}/annuler/" in text_of(gm.get(party.url))
    send(client_of(party.player), f"{party.hero.get_absolute_url()}gerer/table/")
    page = text_of(gm.get(party.url))
    assert entry.sentence in page
    assert f"/journal/{entry.ref}/annuler/" not in page


def test_an_entry_beyond_reach_is_left_to_the_hand(party, monkeypatch):
    monkeypatch.setattr(events, "REACH", 2)
    first, *_ = [party.act("vitalite", party.hero, de=-1) for _ in range(3)]
    text = text_of(try_undo(party.player, first))
    assert "Plus de 2 actions ont suivi" in text
    assert "Vitalité de 5 à 4" in text
    assert "Corriger à la main" in text


@pytest.mark.parametrize("stored", [{"kind": "sheet"}, {"kind": "dirigeable"}])
def test_an_entry_that_names_an_unknown_field_is_refused_cleanly(party, stored):
    entry = party.act("vitalite", party.hero, de=-1)
    Change.objects.filter(entry=entry).update(before={"aura": 5}, after={"aura": 4}, **stored)
    response = try_undo(party.player, entry)
    assert (response.status_code, "autre version" in text_of(response)) == (422, True)
    assert party.sheet(party.hero).vitalite_points == 4


def test_a_renamed_field_is_followed_through_upgrade(party, monkeypatch):
    entry = party.act("vitalite", party.hero, de=-1)
    Change.objects.filter(entry=entry).update(before={"aura": 5}, after={"aura": 4})

    def upgrade(cls, stored):
        return {name.replace("aura", "vitalite_points"): one for name, one in stored.items()}

    monkeypatch.setattr(Sheet, "upgrade", classmethod(upgrade))
    party.undo(entry)
    assert party.sheet(party.hero).vitalite_points == 5


def test_an_entry_that_todays_rules_would_not_repeat_is_not_guessed_at(dark):
    mistake, later = wound(dark, 1), wound(dark, 2)
    Entry.objects.filter(pk=later.pk).update(script=later.script.replace(":2", ":3"))
    assert try_undo(dark.player, mistake).status_code == 422
    assert wounds(dark) == (3, 0, 0)


@pytest.mark.parametrize(
    ("action", "data"), [("volonte", {"de": -1}), ("vitalite", {"de": -2}), ("undo", {})]
)
def test_a_key_reused_for_another_action_is_refused(party, action, data):
    entry = party.act("vitalite", party.hero, de="-1", key="the-same-key")
    url = f"{party.hero.get_absolute_url()}actions/{action}/"
    if action == "undo":
        url = f"/journal/{entry.ref}/annuler/"
    response = send(client_of(party.player), url, _key="the-same-key", **data)
    assert (response.status_code, "déjà servi" in text_of(response)) == (422, True)
    assert Entry.objects.latest("pk") == entry
