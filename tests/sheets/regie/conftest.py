from tests.support.regie import laptop  # noqa: F401
