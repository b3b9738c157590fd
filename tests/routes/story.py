from tests.support.routes import GM, MEMBERS, Route, table

ROUTES = [
    Route("seances", MEMBERS, table()),
    Route("seance", MEMBERS, table(1)),
    Route("seance-title", GM, table(1), "post", {"titre": "Les Bains"}),
    Route("seance-summary", GM, table(1), "post", {"texte": "Il pleut.", "version": "0"}),
    Route("seance-add", GM, table(1), "post", {"ligne": "Il pleut."}),
    Route("seance-give", GM, table(1), "post"),
    Route("seance-take-back", GM, table(1), "post"),
    Route("table-action", MEMBERS, table("recit_noter"), "post", {"texte": "Il pleut"}),
    Route("table-action", GM, table("recit_dater"), "post"),
]
