"""Seeded draws of ready-made characters: legal, finished, and unlike each other."""

import random

import pytest

from rules import engine, registry
from rules.atelier.leanings import LEANINGS
from rules.catalogue import HouseEntry
from rules.common.ready_mades import draw
from rules.definitions import files
from rules.dice import Dice
from rules.draft import Actor, Draft
from rules.engine.world import MemoryWorld
from rules.errors import Refusal
from rules.records import House, TableState
from rules.scene import Scene
from rules.sos.entries import ARCHETYPES
from rules.text import slug

GAMES = (*registry.game_ids(), *registry.shipped_ids())


class Table:
    def __init__(self, game, rulings=None, house=()):
        self.game, self.dice, self.pitches = registry.game(game), Dice(random.Random(17)), []
        records = [("table", TableState(rulings=rulings or {}))]
        records += [(f"h{rank}", House(entry=entry)) for rank, entry in enumerate(house)]
        self.world = MemoryWorld("table", records)

    @property
    def scene(self):
        return Scene(Draft(self.game, self.world))

    def add(self, number):
        new = []
        for drawn in draw(self.scene, number, self.dice, self.pitches):
            new.append(f"p{len(self.pitches)}")
            self.world.records["sheet", new[-1]] = drawn.sheet
            self.pitches.append(drawn.pitch)
        if self.game.troupe.binding:
            draft = Draft(self.game, self.world, Actor(is_gm=True), self.dice)
            args = {"personnages": [one.id for one in self.scene.party()], "nouveaux": new}
            engine.run(draft, engine.Intent(self.game.troupe.binding, args=args))
            self.world.records |= draft.edits
        return self.scene.party()

    def check_legal(self):
        for one in self.scene.everyone():
            assert (one.sheet.stage, one.sheet.exceptions) == ("play", ())
            assert self.game.problems(one.sheet, one.book) == []
            # Budgets only count at creation.
            assert self.game.problems(one.sheet.but(stage="creation"), one.book) == []
            assert self.game.flaws(one.sheet, one.book) == []
            assert self.game.anomalies(one.sheet, one.book) == []


@pytest.mark.parametrize("game", GAMES)
def test_two_batches_are_legal_and_differ_even_beyond_the_concepts(game):
    table = Table(game)
    troupe, number = table.game.troupe, max(7, len(table.game.concepts) + 1)
    first = table.add(4)
    offered = troupe.archetypes(first[0])
    if offered:
        assert len({troupe.archetype(one) for one in first}) == 4
    party = table.add(number - 4)
    table.check_legal()
    assert len({one.name[0] for one in party}) == len(set(table.pitches)) == number
    assert {troupe.archetype(one) for one in party} >= set(offered)
    # That game's line is a class, of which it has four.
    assert len({troupe.role(one) for one in party}) == (4 if game == "compatible_5e" else number)
    if table.game.concepts:
        assert len({one.sheet.concept for one in party}) == number
    strengths = [frozenset(troupe.strengths(one)) for one in party]
    if game != "autre_jeu":  # Its players write their own traits.
        assert all(strengths)
        assert len(set(strengths[:6])) == 6
        assert len({str(table.game.facts(one.sheet, one.book)) for one in party}) == number


def test_a_class_is_good_at_what_its_row_names():
    table = Table("compatible_5e")
    main = {"Clerc": "sagesse", "Guerrier": "force", "Magicien": "intelligence"}
    main["Roublard"] = "dexterite"
    for one in table.add(4):
        trait = main[table.game.troupe.role(one).split()[0]]
        assert table.game.facts(one.sheet, one.book)[trait].value >= 15


@pytest.mark.parametrize(("game", "best"), [("blades", 2), ("fate_accelere", 3), ("openquest", 18)])
def test_a_defined_games_concept_steers_its_figures(game, best):
    table = Table(game)
    ideas = table.game.definition.fields[0].ideas
    names = {field.name for field in table.game.definition.fields}
    assert all(names >= set(LEANINGS[idea]) for idea in ideas)
    (one,) = table.add(1)
    trait = LEANINGS[table.game.troupe.role(one)][0]
    assert table.game.facts(one.sheet, one.book)[slug(trait)].value == best


def test_a_draw_follows_the_tables_rulings():
    table = Table("sos", {"total_caracteristiques": 5})
    assert {sum(one.sheet.caracteristiques.scores()) for one in table.add(3)} == {5}
    table.check_legal()


_ADDED = """
format = "tablee.game"
version = 1
id = "ajouts"
name = "Ajouts"
extends = "sos"

[[groups]]
name = "Origine"
fields = [
  { name = "Région", kind = "choice", options = ["Nord", "Sud"], required = true },
  { name = "Serment", kind = "text", required = true },
]
"""


def test_a_draw_fills_the_blocks_that_a_table_has_added():
    table = Table("sos")
    table.game = registry.playing(files.read(_ADDED.encode()))
    for one in table.add(2):
        assert one.sheet.block_fields["region"] in ("nord", "sud")
        assert one.sheet.block_fields["serment"] == "À inventer en jouant"
    table.check_legal()
    # And so does a player's « Au hasard ».
    table.world.records["sheet", "new"] = table.game.new_sheet(table.game.book(), name="Maud")
    draft = Draft(table.game, table.world, dice=table.dice)
    engine.run(draft, engine.Intent("completer", "new"))
    sheet = Scene(draft, "new").sheet
    assert sheet.archetype
    assert sheet.block_fields["region"] in ("nord", "sud")


def hidden(*archetypes):
    rows = [{"id": id, "name": id, "hidden": True} for id in archetypes]
    return [HouseEntry(kind="archetypes", data=row) for row in rows]


def test_a_draw_takes_house_content_and_leaves_what_is_hidden():
    own = HouseEntry(kind="archetypes", data={"id": "bourreau", "name": "Bourreau"})
    table = Table("sos", house=[own, *hidden("exorciste", "homme_d_arme")])
    drawn = {one.sheet.archetype for one in table.add(4)}
    assert drawn == {"bourreau", "tueur_de_monstre", "pilleur_de_tombe", "medecin_de_la_peste"}
    table.check_legal()


def test_a_table_that_allows_no_legal_sheet_says_why():
    every = [one.id for one in registry.game("sos").catalogue.all(ARCHETYPES)]
    with pytest.raises(Refusal, match="aucun archétype"):
        Table("sos", house=hidden(*every)).add(1)


def debts(party):
    return {(one.id, dette.personnage): dette for one in party for dette in one.sheet.dettes}


@pytest.mark.parametrize("batches", [[2], [3], [4], [5], [4, 1]], ids=str)
def test_everybody_spends_three_points_of_dette_and_is_owed_in_return(batches):
    table = Table("sos")
    for number in batches:
        party = table.add(number)
    table.check_legal()
    owed = debts(party)
    assert all(dette.raison and 1 <= dette.score <= 3 for dette in owed.values())
    assert all((creditor, debtor) in owed for debtor, creditor in owed)
    assert [sum(dette.score for dette in one.sheet.dettes) for one in party] == [3] * len(party)


def test_a_dette_written_by_hand_is_left_as_it_is():
    table = Table("sos")
    for one in table.add(2):
        written = [dette.but(raison="Écrite par le MJ.") for dette in one.sheet.dettes]
        table.world.records["sheet", one.id] = one.sheet.but(dettes=written)
    before = debts(table.scene.party())
    assert debts(table.add(1)).items() >= before.items()
