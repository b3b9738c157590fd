"""A fight in the database, on its first turn."""

from rules.records import Npc
from tests.support.party import Party


def skirmish(game, others=(), **sheet):
    """The hero, then the ally, then the `foes`: « Le Plongeur », « Noyé 2 », and the `others`."""
    party = Party(game)
    if sheet:
        party.act("retraite", party.hero)
        party.hero = party.add(party.player, "Nina Sorel", **sheet)
    for name in ("Le Plongeur", "Noyé 2", *others):
        party.act("pnj_creer", nom=name, visible=True)
    party.foes = list(party.scene().all(Npc))
    start(party, party.hero.pk, party.ally.pk, *party.foes)
    return party


def start(party, *fighters):
    party.act("combat", qui=list(fighters))
    for place, id in enumerate(fighters):
        party.act("combat_rang", qui=id, score=90 - place)
    assert party.scene().table.turn == fighters[0]
