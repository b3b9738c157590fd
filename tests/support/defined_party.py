"""A table in the database that plays a definition."""

import random

from rules.checks.checking import checked
from rules.dice import Dice
from rules.draft import new_id
from rules.engine import Intent
from sheets.access.seats import load_character
from sheets.common.games import shelf
from sheets.journal.arrivals import add_character, open_table
from sheets.journal.perform import perform
from sheets.tables import definitions
from sheets.tables.models import Membership
from tests.support.defined import definition, haute_combe
from tests.support.party import Party, make_user

VAMPIRES = """
extends = "tenebres"

[[groups]]
name = "Disciplines"
fields = [{ name = "Auspex", kind = "dots" }, { name = "Célérité", kind = "dots", start = 1 }]

[[trackers]]
name = "Vitae"
max = "8 + Vigueur"
start = 4
shape = "drop"

[[trackers]]
name = "Mascarade"
kind = "clock"
max = 6
shared = true

[[rolls]]
name = "Discipline"
questions = [{ name = "Pouvoir", kind = "member", among = ["Disciplines"] }]
dice = [{ name = "Jet", formula = "(Pouvoir + Astuce)d10!cs>=8" }]

[[purchases]]
name = "Nouveau pouvoir"
over = ["Disciplines"]
currency = "Vitae"
price = "Valeur + 3"
"""
_OWN = {
    "haute_combe": haute_combe,
    "vampires": lambda: definition(VAMPIRES, "Vampires"),
    "vide": lambda: definition("", "Vide"),
}


class DefinedParty(Party):
    """For a shipped id, one of those above, or a definition. Chance makes both characters."""

    def __init__(self, game="haute_combe"):
        if isinstance(game, str) and game not in _OWN:
            self.app = shelf()[game]
        else:
            self.app = definitions.keep(checked(_OWN[game]() if isinstance(game, str) else game))
        self.gm, self.player = make_user("Camille"), make_user("Léa")
        self.fellow, self.outsider = make_user("Max"), make_user("Zoé")
        self.table = open_table(self.gm, self.app, "Le Col des Loups")
        self.url = self.table.get_absolute_url()
        self.hero = self.add(self.player, "Maëlle Arvan")
        self.ally = self.add(self.fellow, "Idris Valmont")

    def add(self, owner, name="Brouillon", *, stage="play", seated=True):
        rules = self.app.rules
        if seated:
            Membership.objects.get_or_create(table=self.table, user=owner)
        sheet = rules.new_sheet(rules.book()).but(name=name)
        character = add_character(owner, self.app, sheet, table=self.table.pk if seated else "")
        if stage == "play":
            scene = self.scene(character)
            if rules.open_problems(scene.sheet, scene.book):
                intent, dice = Intent("completer", character.pk, {}), Dice(random.Random(name))
                perform(lambda: load_character(owner, character.pk), intent, new_id(), dice)
            self.act("terminer", character)
        return character
