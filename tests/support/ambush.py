"""Nine fighters: four characters, an ally, and four foes of whom one is hidden."""

from rules.records import Casting, Npc
from sheets.tables import models
from tests.support.party import Party, make_user

FOES = ("Le Plongeur", "Noyé 1", "Noyé 2", "La Baigneuse")


def add_npc(party, name, side="adversaire", *, visible=True):
    party.act("pnj_creer", nom=name, visible=visible)
    id = next(id for id, one in party.scene().all(Npc).items() if one.name == name)
    models.Npc.objects.filter(pk=id).update(casting=Casting(side=side, met=visible).dump())
    return id


def start(party, order):
    """A fight in this order, whatever the game's own scores."""
    party.act("combat", qui=order)
    for index, id in enumerate(order):
        party.act("combat_rang", qui=id, score=90 - index)


class Ambush(Party):
    """The Plongeur, who has two attacks, is the first to act, and Noyé 1 is the second."""

    def __init__(self, game="orpheus"):
        super().__init__(game)
        self.third = self.add(make_user("Inès"), "Yasmine Oury")
        self.fourth = self.add(make_user("Tom"), "Tobias Faure")
        self.friend = add_npc(self, "Odile Marchal", "allie")
        self.diver, self.drowned, self.other, self.lurker = (
            add_npc(self, name, visible=name != FOES[-1]) for name in FOES
        )
        self.act("pnj_attaque", self.diver, nom="Gaffe rouillée", score=6, degats=2)
        self.act("pnj_attaque", self.diver, nom="Étreinte", score=7, degats=1)
        heroes = [one.pk for one in (self.hero, self.ally, self.third, self.fourth)]
        foes = [self.diver, self.drowned]
        start(self, [*foes, heroes[0], self.lurker, *heroes[1:], self.other, self.friend])
