from tests.support.routes import ANYONE, NOBODY, Route

ROUTES = [
    Route("forgotten-password", ANYONE),
    Route("new-password", ANYONE, lambda party: ["compte", "jeton"]),
    Route("admin:index", NOBODY),
]
