import pytest

from rules.errors import Refusal
from rules.orpheus.crucible.state import Crucible
from sheets.access.seats import load_table
from sheets.characters.models import Character
from sheets.games.orpheus import models
from sheets.journal.arrivals import unseat_character
from sheets.journal.perform import locked
from sheets.storage.world import stores
from tests.support.files import pdf_text, squeezed
from tests.support.party import Party, client_of, text_of
from tests.support.threads import at_once


def fund(party, xp):
    for character in (party.hero, party.ally):
        party.act("donner_xp", character, by=party.gm, xp=20)
        party.act("miser", character, xp=xp)


def stored(party):
    return party.scene().shared(Crucible)


def test_rows_hold_the_crucible_and_undo_empties_them(party):
    fund(party, 5)
    party.act("crucible_prendre", party.hero, id="schisme")
    party.act("camp", party.ally, camp="b")
    before = stored(party)
    bought = party.act("crucible_prendre", party.hero, id="culte", note="Rue des Lilas")
    crucible = stored(party)
    assert (crucible.cagnotte, crucible.camps) == (7, {party.ally.pk: "b"})
    assert [(held.nom, held.credit) for held in crucible.acquis] == [("Schisme", 0), ("Culte", 12)]
    assert stores(party.app)["crucible"].load(models.Crucible.objects.get()) == crucible
    party.undo(bought)
    assert stored(party) == before


def test_leaving_returns_the_share_and_keeps_what_was_bought(party):
    fund(party, 5)
    party.act("crucible_prendre", party.hero, id="dette")
    with locked(lambda: load_table(party.gm, party.table.pk)) as seat:
        unseat_character(seat, party.hero)
    assert party.sheet(party.hero).xp == 17
    Character.objects.filter(pk=party.hero.pk).delete()
    assert (stored(party).parts, len(stored(party).acquis)) == ({party.ally.pk: 2}, 1)


def test_a_player_reads_the_table_page_and_acts_through_a_character(party):
    party.act("crucible_prendre_mj", id="tutelle", note="<b>Ana</b>")
    page = text_of(client_of(party.player).get(f"{party.url}crucible/"))
    assert "&lt;b&gt;Ana" in page
    assert "Agir avec Maëlle Lecœur" in page
    assert "crucible_prendre" not in page
    assert "crucible_prendre_mj" in text_of(client_of(party.gm).get(f"{party.url}crucible/"))


def test_the_crucible_prints(party):
    fund(party, 4)
    party.act("crucible_ecrire", party.hero, texte="L’Équipe de nuit")
    for id in ("tutelle", "sanctuaire", "sanctuaire_recule"):
        party.act("crucible_prendre", party.hero, id=id, note="Quai des Brumes")
    text = pdf_text(client_of(party.fellow).get(f"{party.url}fichiers/groupe.pdf").getvalue())
    for words in (
        "L’Équipe de nuit",
        "Sanctuaire",
        "Reculé",
        "Tutelle",
        "Quai des Brumes",
        "Idris",
    ):
        assert squeezed(words) in text


@pytest.mark.parametrize(
    ("action", "purchases", "bought"),
    [
        (
            "acheter",
            [{"cle": f"horreurs.{id}"} for id in ("bedlam", "puppetry", "inhabit", "familiar")],
            1,
        ),
        (
            "crucible_prendre",
            [{"id": id} for id in ("dette", "lien_empathique", "dette", "mecene")],
            1,
        ),
        ("miser", [{"xp": 5}] * 8, 3),
    ],
)
def test_concurrent_purchases_never_overspend(transactional_db, action, purchases, bought):
    party = Party("orpheus")
    fund(party, 5)

    def buy(index):
        try:
            return bool(party.act(action, party.hero, **purchases[index]))
        except Refusal:
            return False

    assert sum(at_once(buy, len(purchases))) == bought
    sheet, crucible = party.sheet(party.hero), stored(party)
    spent = 15 * (len(sheet.horreurs) - 2) + sum(held.prix for held in crucible.acquis)
    assert sheet.xp + crucible.cagnotte + spent == 25


def journal_of(character):
    return text_of(client_of(character.owner).get(f"{character.get_absolute_url()}journal/"))


def test_a_members_journal_tells_what_the_crucible_did_to_them(party):
    for one in (party.hero, party.ally):
        party.act("donner_xp", one, by=party.gm, xp=20)
        party.act("miser", one, xp=10)
    party.act("crucible_prendre", party.hero, id="dette")
    assert "Mise au Crucible de 10 à 7 XP" in journal_of(party.ally)
    party.act("crucible_prendre_mj", id="gestalt_de_vitalite")
    assert "Vitalité de 5 à 10, désormais commune" in journal_of(party.ally)
    party.act("vitalite", party.hero, de=-2)
    assert "Vitalité commune : 8" in journal_of(party.ally)
    assert "Vitalité de 5 à 3" not in journal_of(party.ally)
    ref = party.scene().shared(Crucible).holding("gestalt_de_vitalite").ref
    party.act("crucible_rendre_mj", ref=ref)
    assert "Vitalité de 8 à 5, qui n’est plus commune" in journal_of(party.ally)


def test_a_request_shows_its_terms_to_the_gm_and_its_wait_to_the_player(party):
    party.act("regler", reglage="accord_achats", valeur="1")
    party.act("crucible_prendre", party.hero, id="tutelle", note="Le directeur")
    screen = text_of(client_of(party.gm).get(party.url))
    assert "Cette faiblesse rapporte 6 points. Le directeur" in screen

    player, url = client_of(party.player), f"{party.hero.get_absolute_url()}crucible/"
    assert text_of(player.get(url)).count("Attend l’accord du MJ") == 1
    party.act("ignorer", party.hero, by=party.gm, proposition=next(iter(party.prompts(party.hero))))
    assert "Attend l’accord du MJ" not in text_of(player.get(url))
