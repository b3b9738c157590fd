import json

from rules.files import portrait
from sheets.exchange.characters import set_portrait
from tests.support.files import picture
from tests.support.routes import ANYONE, GM, MEMBERS, OWNER_AND_GM, SIGNED_IN, Route, hero, table
from tests.support.simulation import example


def _portrayed(party):
    set_portrait(party.hero, portrait.prepare(picture()))
    return [party.hero.pk]


def _npc_file(party):
    return {"pour": f"{party.table.pk}:pnj", "texte": json.dumps(example("orpheus"))}


ROUTES = [
    Route("print", OWNER_AND_GM, hero()),
    Route("export", OWNER_AND_GM, hero()),
    Route("character-pdf", OWNER_AND_GM, hero()),
    Route("character-file", OWNER_AND_GM, hero()),
    Route("portrait", MEMBERS, _portrayed),
    Route("portrait", OWNER_AND_GM, hero(), "post", {"retirer": ""}),
    Route("import", SIGNED_IN),
    Route("import", MEMBERS, data=lambda party: {"table": party.table.pk}),
    Route("import", GM, method="post", data=_npc_file),
    Route("account-archive", SIGNED_IN),
    Route("blank-sheets", ANYONE),
    Route("blank-pdf", ANYONE, lambda party: ["orpheus"]),
    Route("schema", ANYONE, lambda party: ["orpheus"]),
    Route("table-files", MEMBERS, table()),
    Route("character-blank-pdf", OWNER_AND_GM, hero()),
    Route("table-blank-pdf", MEMBERS, table()),
    Route("record-pdf", MEMBERS, table()),
    Route("booklet", GM, table()),
    Route("pack", GM, table()),
    Route("csv-template", GM, table(), data={"type": "atouts"}),
    Route("import-content", GM, table()),
    Route("table-archive", GM, table()),
]
