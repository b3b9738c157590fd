from rules.definitions import files
from sheets.journal.arrivals import add_character
from sheets.tables.models import Table
from sheets.workshop import projects
from tests.support.defined import definition
from tests.support.publishing import published
from tests.support.routes import ANYONE, GM, MEMBERS, OWNER, SIGNED_IN, Route, hero, table

ADDITIONS = definition('extends = "orpheus"\ntrackers = [{ name = "Dette" }]')


def _project(*more):
    return lambda party: [published(party.gm, ADDITIONS).pk, *more]


def _replaced(party):
    project = projects.start(party.gm, ADDITIONS)
    project.replaced = project.draft
    project.save()
    return [project.pk]


def _extended(holder):
    def made(party):
        published(party.gm, ADDITIONS)
        Table.objects.update(definition=files.digest(ADDITIONS))
        return holder(party)

    return made


def _lone(party):
    return [add_character(party.player, party.app, party.sheet(party.hero)).pk]


ROUTES = [
    Route("workshop", SIGNED_IN),
    Route("new-project", SIGNED_IN),
    Route("new-project", SIGNED_IN, method="post", data={"nom": "Brumes"}),
    Route("game-schema", ANYONE),
    Route("workshop-help", ANYONE),
    Route("workshop-help-page", ANYONE, lambda party: ["formules"]),
    Route("project-file", GM, _project()),
    Route("delete-project", GM, _project(), "post"),
    Route("restore-project", GM, _project(), "post"),
    Route("publish", GM, _project()),
    Route("publish", GM, _project(), "post", {"vu": files.digest(ADDITIONS)}),
    Route("versions", GM, _project()),
    Route("restore-draft", GM, _replaced, "post", {"revision": 0}),
    Route("version-file", GM, _project(1)),
    Route("take-version-back", GM, _project(1), "post"),
    Route("table-game", MEMBERS, table()),
    Route("table-game-file", MEMBERS, _extended(table())),
    Route(
        "table-version",
        GM,
        _extended(table()),
        "post",
        {"vers": "orpheus", "depuis": files.digest(ADDITIONS)},
    ),
    Route("adapt-game", GM, table(), "post"),
    Route("character-game", OWNER, _lone),
    Route("character-game-file", OWNER, _extended(hero())),
    Route("character-version", OWNER, _lone, "post", {"vers": "orpheus"}),
]
