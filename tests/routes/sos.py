from tests.support.routes import GM, MEMBERS, Route, table

ROUTES = [
    Route("sos-archetypes", MEMBERS, table(), game="sos"),
    Route("sos-new-archetype", GM, table(), game="sos"),
    Route("sos-archetype", GM, table("exorciste"), game="sos"),
    Route("sos-market", MEMBERS, table(), game="sos"),
]
