from tests.support.routes import MEMBERS, OWNER_AND_GM, Route, hero, table

ROUTES = [
    Route("crucible", MEMBERS, table()),
    Route("character-tab", OWNER_AND_GM, hero("crucible")),
]
