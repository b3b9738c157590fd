from tests.support.routes import GM, MEMBERS, Route, table

ROUTES = [
    Route("compare", GM, table()),
    Route("table-journal", MEMBERS, table()),
    Route("table-review", MEMBERS, table()),
    Route("content", MEMBERS, table()),
    Route("content-kind", GM, table("atouts")),
    Route("content-write", GM, table("atouts")),
    Route("content-write", GM, table("atouts"), "post", {"champ.name": "Flair"}),
]
