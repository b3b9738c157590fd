from rules.files import portrait
from sheets.exchange.characters import set_portrait
from tests.support.files import picture
from tests.support.routes import ANYONE, GM, MEMBERS, OWNER_AND_GM, SIGNED_IN, Route, hero, table


def _portrayed(party):
    set_portrait(party.hero, portrait.prepare(picture()))
    return [party.hero.pk]


ROUTES = [
    Route("print", OWNER_AND_GM, hero()),
    Route("character-pdf", OWNER_AND_GM, hero()),
    Route("character-file", OWNER_AND_GM, hero()),
    Route("portrait", MEMBERS, _portrayed),
    Route("portrait", OWNER_AND_GM, hero(), "post", {"retirer": ""}),
    Route("import", SIGNED_IN),
    Route("import", MEMBERS, data=lambda party: {"table": party.table.pk}),
    Route("import", GM, method="post", data=lambda party: {"pour": f"{party.table.pk}:pnj"}),
    Route("my-data", SIGNED_IN),
    Route("account-archive", SIGNED_IN),
    Route("blank-sheets", ANYONE),
    Route("blank-pdf", ANYONE, lambda party: ["orpheus"]),
    Route("schema", ANYONE, lambda party: ["orpheus"]),
    Route("table-files", MEMBERS, table()),
    Route("record-pdf", MEMBERS, table()),
    Route("booklet", GM, table()),
    Route("pack", GM, table()),
    Route("csv-template", GM, table(), data={"type": "atouts"}),
    Route("import-content", GM, table(), "post"),
    Route("table-archive", GM, table()),
]
