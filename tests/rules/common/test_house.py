import pytest

from rules import registry
from rules.common.house import save_entries, save_entry
from rules.dots.entries import ATOUTS, COMPETENCES
from rules.errors import Refusal
from rules.files.character import portable
from rules.orpheus.entries import HORREURS, SHADES
from rules.records import House
from tests.support.simulation import Simulation


@pytest.fixture
def sim():
    return Simulation("orpheus")


def write(sim, type, id="", **cells):
    return sim.act("maison_ecrire", type=type, id=id, cells=cells)


def entry(sim, kind, name, subject=""):
    return sim.scene(subject).book.get(kind, name)


def hero_with(sim, **fields):
    id = sim.blank()
    return sim.put(id, sim.sheet(id).but(**fields))


def add_shade(sim):
    write(sim, "horreurs", name="Givre")
    cells = {"horreurs": "Givre ; Wail", "approches": "Tir ; Sports", "manifestations": "a;b;c"}
    write(sim, "shades", name="Boréal", **cells)
    return entry(sim, SHADES, "Boréal")


def test_a_new_entry_is_the_tables_own_and_keeps_its_id_through_a_rename(sim):
    write(sim, "atouts", name="Œil de lynx", levels="1, 3", requires="Astuce 3")
    first = entry(sim, ATOUTS, "Œil de lynx")
    write(sim, "atouts", first.id, name="Œil d’aigle")
    renamed = entry(sim, ATOUTS, first.id)
    assert (renamed.name, renamed.origin, renamed.levels) == ("Œil d’aigle", "house", (1, 3))
    assert (renamed.requires.trait, renamed.requires.min) == ("astuce", 3)
    assert len(sim.world.all(House)) == 1


@pytest.mark.parametrize(
    ("type", "cells", "cause"),
    [
        ("atouts", {"name": ""}, "Nom"),
        ("atouts", {"name": "A", "requires": "Astuse 3"}, "astuse.*Astuce"),
        ("atouts", {"name": "A", "requires": "A"}, "propre prérequis"),
        ("atouts", {"name": "A", "modifiers": "Nimporte +1"}, "Cible.*nimporte"),
        ("atouts", {"name": "A", "levels": "3, 1"}, "croissant"),
        ("competences", {"name": "erudition", "group": "Mental"}, "déjà pris"),
        ("attributs", {"name": "Chance", "group": "Mental"}, "fixent cette liste"),
        ("sorts", {"name": "A"}, "Type de contenu inconnu"),
    ],
)
def test_a_faulty_entry_is_refused_with_its_cause(sim, type, cells, cause):
    with pytest.raises(Refusal, match=cause):
        write(sim, type, **cells)


def test_entries_saved_together_may_name_each_other_in_any_order(sim):
    second = {"name": "Maître", "requires": {"trait": "Apprenti"}}
    sim.call(save_entries, "", [("atouts", second), ("atouts", {"name": "Apprenti"})])
    assert entry(sim, ATOUTS, "Maître").requires.trait == entry(sim, ATOUTS, "Apprenti").id


def test_editing_a_built_in_entry_makes_it_the_tables_until_it_is_restored(sim):
    original, hero = entry(sim, HORREURS, "wail"), hero_with(sim, horreurs=["wail"])
    write(sim, "horreurs", "wail", effects="1 point : un frisson.")
    assert entry(sim, HORREURS, "wail").origin == "house"
    assert sim.sheet(hero).house[0].data["effects"] == "1 point : un frisson."
    sim.act("maison_retirer", type="horreurs", id="wail")
    assert entry(sim, HORREURS, "wail", hero) == original


def test_undoing_an_edit_reaches_the_sheets_copies(sim):
    original, hero = entry(sim, HORREURS, "wail"), hero_with(sim, horreurs=["wail"])
    sim.undo(write(sim, "horreurs", "wail", effects="Un frisson."))
    assert entry(sim, HORREURS, "wail", hero) == original


def test_a_hidden_entry_is_off_the_lists_and_leaves_nothing_once_shown(sim):
    sim.act("maison_masquer", type="competences", id="tir")
    assert "tir" not in [skill.id for skill in sim.scene().book.all(COMPETENCES)]
    assert entry(sim, COMPETENCES, "tir").origin == "text"
    sim.act("maison_montrer", type="competences", id="tir")
    assert not sim.world.all(House)


def test_a_sheet_outlives_the_entry_that_it_uses_and_those_which_that_one_names(sim):
    shade = add_shade(sim)
    hero = hero_with(sim, shade=shade.id)
    sim.act("maison_retirer", type="shades", id=shade.id)
    sim.act("maison_retirer", type="horreurs", id="Givre")
    assert not sim.world.all(House)
    assert entry(sim, HORREURS, shade.horreurs[0], hero).name == "Givre"
    kept = portable(sim.sheet(hero), sim.scene(hero).book).house
    assert {copy.data["name"] for copy in kept} == {"Boréal", "Givre"}


def test_an_entry_that_another_uses_is_neither_removed_nor_undone(sim):
    added = write(sim, "horreurs", name="Braise")
    shade = add_shade(sim)
    write(sim, "shades", shade.id, horreurs="Braise ; Wail")
    with pytest.raises(Refusal, match="Boréal"):
        sim.act("maison_retirer", type="horreurs", id="Braise")
    with pytest.raises(Refusal, match="Boréal"):
        sim.undo(added)


def test_a_player_writes_no_entry(sim):
    with pytest.raises(Refusal, match="Seul le MJ"):
        sim.act("maison_masquer", sim.blank(), type="competences", id="tir")


@pytest.mark.parametrize("game", registry.game_ids())
def test_saving_a_built_in_entry_as_it_is_changes_nothing(game):
    sim = Simulation(game)
    for kind in sim.game.kinds:
        for one in sim.game.catalogue.all(kind)[:3]:
            assert sim.call(save_entry, "", kind.id, one.dump()).rows == []


def test_an_archetype_leaves_with_its_own_actions():
    sim = Simulation("sos")
    write(sim, "archetypes", name="Barde")
    write(sim, "actions", name="Chanter", archetype="Barde")
    write(sim, "archetypes", "Barde", actions_imposees="Chanter")
    result = sim.act("maison_retirer", type="archetypes", id="Barde")
    assert result.sentence == "Archétypes : le MJ retire « Barde » et « Chanter »"
    assert not sim.world.all(House)


def test_a_copy_that_a_sheet_no_longer_uses_keeps_what_it_names(sim):
    shade = add_shade(sim)
    id = sim.add(stage="creation", shade="banshee")
    sim.call(lambda scene: scene.update(shade=shade.id), id)
    sim.call(lambda scene: scene.update(shade="banshee"), id)
    write(sim, "horreurs", name="Grêle")
    write(sim, "shades", shade.id, horreurs="Grêle ; Wail")
    sim.act("maison_retirer", type="shades", id=shade.id)
    sim.act("maison_retirer", type="horreurs", id="Grêle")
    kept = entry(sim, SHADES, shade.id, id)
    assert [entry(sim, HORREURS, one, id).name for one in kept.horreurs] == ["Grêle", "Wail"]


def test_undo_never_gives_an_entry_two_versions(sim):
    write(sim, "horreurs", "wail", text="Un cri.")
    restored = sim.act("maison_retirer", type="horreurs", id="wail")
    write(sim, "horreurs", "wail", text="Un chant.")
    with pytest.raises(Refusal, match="récrite"):
        sim.invert(restored)
    sim.undo(restored)
    assert [one.entry.data["text"] for one in sim.world.all(House).values()] == ["Un chant."]


def test_an_absurd_modifier_is_refused(sim):
    with pytest.raises(Refusal, match="99"):
        write(sim, "atouts", name="Guigne", levels="1", modifiers="Tous les jets -20000")
