"""A table that plays its GM's own game, which is then changed and published through the site."""

import re

from rules.definitions import files
from rules.definitions.definition import Definition
from sheets.journal.arrivals import add_character, open_table
from sheets.tables.definitions import app_playing
from sheets.tables.models import Membership
from sheets.workshop import projects, publishing
from tests.support.defined import haute_combe
from tests.support.party import Party, client_of, make_user, text_of

MAELLE = {"metier": "passeur", "vigueur": 3, "adresse": 2, "devise": "Jamais sans corde"}


def published(author, definition):
    project = projects.start(author, definition)
    publishing.publish(author, project.pk, files.digest(definition), "", {})
    return project


def redraft(project, change):
    """`change` alters the draft's data in place."""
    project.refresh_from_db()
    data = projects.draft_of(project).dump()
    change(data)
    projects.store(project, Definition.parse(data))


def publish(project, **data):
    """Open the preview and send its form as it stands. Returns the preview's text."""
    client, url = client_of(project.author), f"{project.get_absolute_url()}publier/"
    page = text_of(client.get(url))
    response = client.post(url, form_of(page) | data)
    assert response.status_code == 302, text_of(response)
    return page


def form_of(page):
    ticked = re.findall(r'name="suivre" value="([^"]+)" checked', page)
    return {"vu": re.search(r'name="vu" value="(\w+)"', page)[1], "suivre": ticked}


def words(page):
    return " ".join(re.sub(r"<[^>]+>", " ", page).split())


class OwnGame(Party):
    """Haute Combe, version 1. Maëlle has Vigueur 3, so a Souffle of 3 + 3 × 2 + 2 = 11."""

    def __init__(self):
        self.gm, self.player = make_user("Camille"), make_user("Léa")
        self.outsider = make_user("Zoé")
        self.project = published(self.gm, haute_combe())
        self.app = app_playing(files.digest(haute_combe()))
        self.table = open_table(self.gm, self.app, "Le Col des Loups")
        self.url = self.table.get_absolute_url()
        Membership.objects.create(table=self.table, user=self.player)
        self.hero = self.add(self.player)

    def add(self, owner, name="Maëlle", *, seated=True):
        game = self.app.rules
        sheet = game.new_sheet(game.book(), name=name, stage="play", block_fields=MAELLE)
        return add_character(owner, self.app, sheet, table=self.table.pk if seated else "")
