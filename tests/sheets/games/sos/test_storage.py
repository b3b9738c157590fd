from rules.sos.booklets import mastery
from rules.sos.state import Presages, SosSheet
from sheets.access.seats import load_table
from sheets.games.sos.models import Archetype, Dette
from sheets.journal.arrivals import seat_character, unseat_character
from sheets.journal.replay import replay
from sheets.tables.models import House

BARDE = {"champ.name": "Barde", "champ.richesse": "4", "action.0.name": "Complainte"}


def owed(party):
    return [(one.envers, one.personnage, one.score) for one in party.sheet(party.hero).dettes]


def test_a_dette_is_a_link_that_outlives_its_creditor(party):
    ref = party.sheet(party.hero).dettes[0].ref
    party.act("dette", party.hero, ref=ref, personnage=party.ally.pk)
    assert Dette.objects.get(sheet=party.hero.pk).personnage == party.ally
    party.act("renommer", party.ally, nom="Idris le Roux")
    unseat_character(load_table(party.gm, party.table.pk), party.ally)
    assert owed(party) == [("Idris le Roux", party.ally.pk, 2)]
    assert replay(SosSheet, party.hero.pk) == party.sheet(party.hero)
    party.ally.delete()
    assert owed(party) == [("Idris le Roux", "", 2)]


def test_an_imported_dette_may_name_a_character_of_another_site(party):
    dettes = [{"envers": "Odo", "personnage": "ailleurs", "score": 1}]
    stranger = party.add(party.player, "Bertille", dettes=dettes)
    assert party.sheet(stranger).dettes[0].personnage == "ailleurs"


def test_a_booklet_is_an_archetype_row_that_undoes_whole(party):
    written = party.act("ecrire_livret", **BARDE)
    row = Archetype.objects.get(table=party.table)
    assert (row.name, row.richesse, House.objects.count()) == ("Barde", 4, 1)
    edited = party.act("ecrire_livret", id=row.entry_id, **BARDE | {"champ.richesse": "5"})
    assert Archetype.objects.get().richesse == 5
    party.undo(edited)
    party.undo(written)
    assert (Archetype.objects.count(), House.objects.count()) == (0, 0)


def test_help_and_its_undo_reach_every_record(party):
    def state():
        return party.sheet(party.ally).xp, party.scene().shared(Presages).jetons

    party.act("lancer", party.ally, action="prier_son_dieu", dice="1 1")
    helped = party.act("aider", party.hero, dice="4 4")
    assert state() == (0, 0)
    party.undo(helped)
    assert state() == (1, 1)


def test_a_character_brings_its_example_booklet_to_a_table_without_the_pack(party):
    lone = party.add(party.player, seated=False)
    party.act("regler_seul", lone, reglage="livrets_exemple", valeur="true")
    before = mastery(party.sheet(lone), party.scene(lone).book)
    seat_character(party.player, lone.pk, party.table.pk)
    assert before.nom
    assert mastery(party.sheet(lone), party.scene(lone).book) == before
