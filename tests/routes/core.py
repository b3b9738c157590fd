from sheets.demo.views import link
from tests.support.routes import (
    ANYONE,
    GM,
    MEMBERS,
    NOBODY,
    OWNER,
    OWNER_AND_GM,
    SIGNED_IN,
    Route,
    hero,
    table,
)


def _draft(party):
    return [party.add(party.player, stage="creation").pk, "relecture"]


def _entry(party):
    return [party.act("vitalite", party.hero, de=-1).ref]


ROUTES = [
    Route("health", ANYONE),
    Route("home", ANYONE),
    Route("sign-up", ANYONE),
    Route("sign-in", ANYONE),
    Route("sign-out", SIGNED_IN, method="post"),
    Route("demo", NOBODY, lambda party: [link("mj").split("/")[2]]),
    Route("new-character", SIGNED_IN),
    Route("new-character", MEMBERS, data=lambda party: {"table": party.table.pk}),
    Route("new-character", GM, data=lambda party: {"table": party.table.pk, "role": "pnj"}),
    Route("new-table", SIGNED_IN),
    Route("character", OWNER_AND_GM, hero()),
    Route("character-tab", OWNER_AND_GM, hero("fiche")),
    Route("character-journal", OWNER_AND_GM, hero()),
    Route("character-feed", OWNER_AND_GM, hero()),
    Route("table-turn", MEMBERS, table()),
    Route("character-stream", OWNER_AND_GM, hero()),
    Route("creation", OWNER_AND_GM, _draft),
    Route("character-action", OWNER_AND_GM, hero("acheter"), data={"cle": "vitalite"}),
    Route("character-action", OWNER_AND_GM, hero("vitalite"), "post", {"de": -1}),
    Route("undo", OWNER_AND_GM, _entry, "post"),
    Route("close-reply", MEMBERS, table("a" * 14), "post"),
    Route("notes", OWNER_AND_GM, hero("fiche"), "post", {"texte": "a"}),
    Route("notes", OWNER, hero("privees"), "post", {"texte": "a"}),
    Route("notes", GM, hero("mj"), "post", {"texte": "a"}),
    Route("table-notes", GM, table("mj"), "post", {"texte": "a"}),
    Route("table", MEMBERS, table()),
    Route("table-stream", MEMBERS, table()),
    Route("table-action", GM, table("lecture"), "post", {"lecture": "corps_du_texte"}),
    Route("npc-action", GM, table("a" * 14, "lecture"), "post"),
]
