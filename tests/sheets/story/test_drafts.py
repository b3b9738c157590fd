"""What a séance's draft tells, in each game, and what it leaves out."""

import pytest

from sheets.campaign.models import Page, Showing
from sheets.journal.models import Entry
from sheets.story.drafting import outline
from sheets.tables.models import Table
from tests.support.archives import exported, imported
from tests.support.cast import short_npc
from tests.support.defined_party import DefinedParty
from tests.support.party import Party, client_of, send, text_of
from tests.support.story import drafted, note, open_sheet


def show(party, title, seance, user=None):
    page = Page.objects.create(table=party.table, title=title)
    Showing.objects.create(page=page, user=user, seance=seance)


def kill(party, character):
    return party.act("blesser", character, type="aggrave", nombre=20)


def test_the_draft_tells_what_mattered_in_order(party):
    open_sheet(party.hero)
    note(party, "Le gardien a menti", party.player)
    party.act("des_libres", party.hero)
    short_npc(party, "Le Liftier", visible=True)
    show(party, "Plan des Bains", 1)
    party.act("vitalite", party.hero, de=-1)
    kill(party, party.hero)
    party.act("retraite", party.ally)
    assert drafted(party).lines == [
        "Le gardien a menti.",
        "Les personnages rencontrent Le Liftier.",
        "La table découvre « Plan des Bains ».",
        "Maëlle Lecœur meurt.",
        "Idris Valmont quitte le jeu.",
    ]


def _tenebres(party):
    party.act("derangement", party.hero, id="depression")
    party.act("donner_xp", party.hero, by=party.gm, xp=50)
    party.act("acheter", party.hero, by=party.gm, cle="moralite")
    return ["développe un dérangement : Dépression", "acquiert Moralité"]


def _orpheus(party):
    party.act("rancoeur", party.hero, by=party.gm, de=99)
    return ["succombe à sa Rancœur"]


def _sos(party):
    party.act("encaisser", party.hero, armure=False, nom="Bras cassé")
    return ["garde une affliction : Bras cassé"]


def _kane(party):
    party.act("progresser", party.hero, by=party.gm, id="force")
    return ["progresse : Force"]


def _teocali(party):
    for _ in range(party.sheet(party.hero).current("corps") + 1):
        party.act("aspect", party.hero, id="corps", de=-1)
    return ["traverse une crise de Corps"]


@pytest.mark.sqlite
@pytest.mark.parametrize("play", [_orpheus, _tenebres, _sos, _kane, _teocali])
def test_each_game_says_what_matters_and_a_private_sheet_keeps_it_apart(db, play):
    party = Party(play.__name__.lstrip("_"))
    expected = play(party)
    private = drafted(party)
    assert private.lines == []
    for line, words in zip(private.apart, expected, strict=True):
        assert line.startswith(f"{party.hero.name} {words}")
    open_sheet(party.hero)
    assert (drafted(party).lines, drafted(party).apart) == (private.apart, [])


@pytest.mark.sqlite
def test_a_defined_game_tells_its_purchases_and_its_grave_alerts(db):
    party = DefinedParty("fate_accelere")
    party.act("bloc_compteur", party.hero, by=party.gm, id="hausses", de=1)
    party.act("bloc_achat", party.hero, achat="monter_une_approche", id="puissant")
    party.act("bloc_compteur", party.hero, id="hors_jeu", de=1)
    bought, out = drafted(party).apart
    assert bought.startswith("Maëlle Arvan progresse : Puissant de ")
    assert out == "Maëlle Arvan passe à l’état « Hors-jeu »."


def test_nothing_undone_is_told_even_if_a_later_seance_undid_it(party):
    open_sheet(party.hero)
    scene = party.scene(party.hero)
    boxes = scene.game.derived(scene.sheet, scene.book)["sante"].total
    mistake = party.act("blesser", party.hero, type="aggrave", nombre=5)
    party.act("blesser", party.hero, type="aggrave", nombre=boxes - 5)
    note(party, "La cave est inondée", party.player)
    noted = Entry.objects.latest("pk")
    party.act("temps", unite="seance")
    assert drafted(party).lines == ["Maëlle Lecœur meurt.", "La cave est inondée."]
    undoing = party.undo(noted, party.player)
    assert drafted(party).lines == ["Maëlle Lecœur meurt."]
    party.undo(undoing)
    party.undo(mistake)
    assert (drafted(party).lines, drafted(party, 2).lines) == (["La cave est inondée."], [])


def test_a_death_corrected_by_hand_is_not_told(party):
    kill(party, party.hero)
    party.act("guerir", party.hero, by=party.gm, type="aggrave", nombre=2)
    assert drafted(party).apart == []


def test_a_seance_takes_back_what_followed_its_undone_end(party):
    note(party, "Un")
    end = party.act("temps", unite="seance")
    note(party, "Deux")
    show(party, "Trois", 2)
    party.undo(end)
    party.act("temps", unite="seance")
    note(party, "Quatre")
    assert drafted(party).lines == ["Un.", "Deux.", "La table découvre « Trois »."]
    assert drafted(party, 2).lines == ["Quatre."]


def test_seances_older_than_the_journal_only_tell_their_pages(party):
    Table.objects.update(seance=3)
    show(party, "Lettre", 2)
    note(party, "Ce soir")
    told = [drafted(party, number).lines for number in (1, 2, 3)]
    assert told == [[], ["La table découvre « Lettre »."], ["Ce soir."]]


def test_an_imported_table_does_not_meet_its_npcs_again(party):
    short_npc(party, "Le Liftier", visible=True)
    party.act("temps", unite="seance")
    copy = imported(exported(Table.objects.get()))
    assert outline(copy, 2).lines == []


def test_any_member_notes_an_event_which_only_they_or_the_gm_undo(party):
    note(party, "  <b>Le pont</b>\ncède ", party.player)
    entry = Entry.objects.latest("pk")
    assert entry.sentence == "Événement : <b>Le pont</b> cède"
    assert "<b>Le pont" not in text_of(client_of(party.fellow).get(f"{party.url}seances/1/"))
    undo = f"/journal/{entry.ref}/annuler/"
    assert send(client_of(party.fellow), undo).status_code == 403
    assert send(client_of(party.player), undo).status_code == 200
    for text, cause in ((" ", "Écrivez ce qui"), ("a" * 301, "300")):
        refused = send(client_of(party.player), f"{party.url}actions/recit_noter/", texte=text)
        assert refused.status_code == 422
        assert cause in text_of(refused)
