from rules.cast import whole_cast
from rules.files import portrait
from rules.orpheus.ghosts.state import Ghost, ghost_of
from rules.records import Encounter, Npc
from sheets.access.seats import load_character, load_table
from sheets.campaign.models import ScreenLink
from sheets.characters.models import Note
from sheets.exchange.characters import set_portrait
from sheets.journal import arrivals
from sheets.play import notes, ready_mades
from sheets.tables.models import Table
from tests.support.archives import exported, imported, replayed
from tests.support.cast import sheet_npc, short_npc
from tests.support.files import picture
from tests.support.party import Party


def test_the_story_starts_again_on_its_first_day(party):
    party.act("recit_dater", jour=3, mois=11, annee=2003)
    first = party.scene().table.date
    party.act("temps", unite="nuit")
    assert replayed(party.table).scene.table.date == first != party.scene().table.date


def test_the_shared_screen_follows_only_if_asked(party):
    link = ScreenLink.objects.create(table=party.table, author=party.gm)
    replayed(party.table)
    assert ScreenLink.objects.get().table == party.table
    table = replayed(party.table, ecran="1").place
    assert ScreenLink.objects.get(token=link.token).table == table


def test_the_cast_is_as_before_play_even_through_an_archive(party):
    ghost = short_npc(party, "Le Liftier", profil="esprit", visible=True)
    extra, boss = short_npc(party, "Le Vigile", profil="vivant"), sheet_npc(party, "Roche")
    party.act("pnj_nature", ghost, vertu="Patience", vertu_revelee=True)
    party.act("rencontre_preparer", nom="Le quai", qui=[ghost, extra, boss])
    party.act("rencontre_commencer", rencontre=next(iter(party.scene().all(Encounter))))
    party.act("pnj_compteur", ghost, valeur="vitalite", de=-4)
    party.act("pnj_attaque", ghost, nom="Étreinte", score=7)
    party.act("pnj_compteur", extra, valeur="sante", de=-7)
    party.act("pnj_supprimer", pnj=extra)
    party.act("degats", boss, type="letal", nombre=3)
    for table in (party.table, imported(exported(party.table), party.gm)):
        scene = replayed(table).scene
        cast = {one.name: one for one in whole_cast(scene).values()}
        assert cast["Le Liftier"].stats["vitalite"] == 6
        assert cast["Le Liftier"].attacks[-1].name == "Étreinte"
        assert ghost_of(cast["Le Liftier"]) == Ghost(vertu="Patience")
        assert (cast["Le Vigile"].stats["sante"], cast["Roche"].letal) == (7, 0)
        (plan,) = scene.all(Encounter).values()
        assert (plan.played, len(plan.members)) == (False, 3)
    assert party.scene().get(Npc, ghost).stats["vitalite"] == 2


def test_ready_mades_are_offered_again_as_they_first_were(db):
    party = Party("sos")
    sheet, table = party.sheet(party.hero).but(dettes=()), party.table.pk
    aubin, mahaut, renaud = (
        arrivals.add_character(party.gm, party.app, sheet.but(name=name), table=table, owned=False)
        for name in ("Aubin", "Mahaut", "Renaud")
    )
    party.act("dette", aubin, personnage=mahaut.pk, niveau=2)
    notes.save(load_character(party.gm, aubin.pk), "fiche", "Son passé", "0", "", "b")
    host = load_table(party.gm, table)
    for one in (aubin, mahaut):
        ready_mades.offer(host, one, f"Accroche de {one.name}")
    for one in (aubin, renaud):
        ready_mades.hand_out(load_table(party.gm, table), one, party.player)
        party.act("renommer", one, nom="Kevin")
        set_portrait(one, portrait.prepare(picture()))
        notes.save(load_character(party.player, one.pk), "fiche", "Mes notes", "1", "", "a")
    seat = replayed(party.table, _key="one-tap-only")
    assert replayed(party.table, _key="one-tap-only").scope == seat.scope
    assert Table.objects.count() == 2
    ids = {one.name: one.pk for one in seat.place.characters.filter(owner=None)}
    assert set(ids) == {"Aubin", "Mahaut", "Renaud"}
    offers = [(one.character_id, one.pitch, one.played) for one in ready_mades.present(seat.place)]
    assert offers == [(ids[name], f"Accroche de {name}", False) for name in ("Aubin", "Mahaut")]
    texts = Note.objects.filter(character__table=seat.place).values_list("character", "text")
    assert list(texts) == [(ids["Aubin"], "Son passé")]
    assert not seat.place.characters.exclude(portrait_tag="").exists()
    (dette,) = seat.scene.of(ids["Aubin"]).sheet.dettes
    assert (dette.personnage, dette.score) == (ids["Mahaut"], 2)
    # At an imported table, the one that Léa had taken waits for her and is offered to nobody.
    copy = imported(exported(party.table), party.gm)
    assert [one.character.name for one in ready_mades.present(copy)] == ["Mahaut"]
    again = ready_mades.present(replayed(copy).place)
    assert [one.character.name for one in again] == ["Aubin", "Mahaut"]
