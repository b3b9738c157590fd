from tests.support.routes import GM, Route, table

ROUTES = [
    Route("discord", GM, table()),
    Route("discord-connect", GM, table(), "post"),
    Route("discord-choose", GM, table(), "post"),
    Route("discord-test", GM, table(), "post"),
    Route("discord-remove", GM, table(), "post"),
]
