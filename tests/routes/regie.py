from tests.support.routes import GM, NOBODY, Route, table

ROUTES = [
    Route("regie", NOBODY),
    Route("regie-sign-up", NOBODY),
    Route("regie-backup", NOBODY),
    Route("regie-demo", NOBODY, method="post"),
    Route("regie-open", NOBODY, method="post"),
    Route("regie-close", NOBODY, method="post"),
    Route("regie-password", NOBODY, method="post"),
    Route("regie-stop", NOBODY, method="post"),
    Route("reseat", GM, table()),
    Route("reseat-codes", GM, table(), "post", {"ouvert": "1"}),
]
