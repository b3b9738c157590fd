"""Which definitions a user may read, and so choose for a table or a character."""

from django.db.models import F
from django.http import Http404

from sheets.accounts.models import User
from sheets.characters.models import Character
from sheets.common.games import GameConfig, shelf
from sheets.tables.definitions import Definition, app_playing
from sheets.tables.models import Table


def published(user: User) -> list[tuple[str, str]]:
    """The project and the digest of each of their versions, newest first."""
    found = Definition.objects.filter(
        versions__project__author=user, versions__project__deleted=None
    )
    found = found.annotate(project=F("versions__project"), at=F("versions__created"))
    return list(found.order_by("-at").values_list("project", "digest"))


def carried(user: User) -> list[str]:
    """What their tables and their lone characters play, besides the games that come with Tablée."""
    tables = Table.objects.filter(memberships__user=user).order_by("-created")
    characters = Character.objects.filter(owner=user, table=None).order_by("-created")
    keys = [
        *tables.values_list("definition", flat=True),
        *characters.values_list("definition", flat=True),
    ]
    return [key for key in dict.fromkeys(keys) if key and key not in shelf()]


def own_games(user: User) -> list[GameConfig]:
    """Each project's latest version, then one version of each other game that they carry."""
    versions = published(user)
    latest = dict(reversed(versions))
    found = [app_playing(key) for key in dict.fromkeys(latest[project] for project, _ in versions)]
    own = {key for _, key in versions}
    others: dict[str, GameConfig] = {}
    for app in (app_playing(key) for key in carried(user) if key not in own):
        assert app.rules.definition is not None
        others.setdefault(app.rules.definition.id, app)
    return [*found, *others.values()]


def chosen_game(user: User, key: str) -> GameConfig:
    """A digest that they may not read is not found, like one that does not exist."""
    if key in shelf():
        return shelf()[key]
    if key in {digest for _, digest in published(user)} or key in carried(user):
        return app_playing(key)
    raise Http404
