"""The measured tables: each game's demo, with more NPCs.

The comparison runs this file as a program under each revision's own code. It may therefore only
import what release 1 already had at the same place, and nothing from `scripts`.
"""

import json
import sys
from typing import Any

import django

_NPCS = 3
_FIGHTERS = 9
_PROFILES = {"orpheus": "esprit", "sos": "monstre", "kane": "second_couteau"}


def seed(games: list[str]) -> list[dict[str, Any]]:
    """Opens a table of each game, and describes it."""
    from django.db import transaction

    from sheets.common.games import installed
    from sheets.demo.seeding import Demo
    from sheets.journal.models import Prompt
    from sheets.tables.models import Npc

    tables = []
    with transaction.atomic():
        for game in games:
            demo = Demo(installed()[game])
            demo.app.seed(demo)
            for number in range(Npc.objects.filter(table=demo.table).count(), _NPCS):
                demo.act("pnj_creer", nom=f"Figurant {number + 1}", visible=True, **_profile(game))
            # The same demo leaves other prompts open under each revision's rules.
            Prompt.objects.filter(table=demo.table).update(dismissed=True)
            tables.append(describe(demo.table))
    return tables


def start_fights(ids: list[str]) -> list[str]:
    """Nine fighters, at the first player's turn. Returns the tables whose game has initiative."""
    from rules.draft import new_id
    from rules.engine import Intent
    from sheets.journal.perform import perform
    from sheets.tables.access import load_table
    from sheets.tables.models import Npc, Table

    def act(table: Table, action: str, **args: Any) -> None:
        gm = table.memberships.get(is_gm=True).user
        perform(lambda: load_table(gm, table.pk), Intent(action, "", args), new_id())

    fighting = [one for one in Table.objects.filter(pk__in=ids) if one.game != "sos"]
    for table in fighting:
        heroes = table.characters.filter(npc=False, stage="play").order_by("created")
        present = heroes.count() + Npc.objects.filter(table=table).count()
        for number in range(present, _FIGHTERS):
            act(table, "pnj_creer", nom=f"Renfort {number}", visible=True, **_profile(table.game))
        act(table, "combat")
        while not Table.objects.filter(pk=table.pk, turn=heroes[0].pk).exists():
            act(table, "combat_suivant")
    return [table.pk for table in fighting]


def _profile(game: str) -> dict[str, Any]:
    if game in _PROFILES:
        return {"profil": _PROFILES[game]}
    return {}


def describe(id: str) -> dict[str, Any]:
    """A table's GM and players, each signed in."""
    from sheets.tables.models import Table

    table = Table.objects.get(pk=id)
    characters = table.characters.filter(npc=False, stage="play").select_related("owner")
    return {
        "id": id,
        "game": table.game,
        "gm": _sign_in(table.memberships.select_related("user").get(is_gm=True).user),
        "players": {one.pk: _sign_in(one.owner) for one in characters.order_by("created")},
    }


def _sign_in(user: Any) -> tuple[str, str]:
    """Stores what a sign-in stores. The test client's `force_login` is slow for a crowd."""
    from django.contrib import auth
    from django.contrib.sessions.backends.db import SessionStore

    session = SessionStore()
    session[auth.SESSION_KEY] = user.pk
    session[auth.BACKEND_SESSION_KEY] = "django.contrib.auth.backends.ModelBackend"
    session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
    session.create()
    return user.pk, str(session.session_key)


def effective_keys() -> list[str]:
    """The keys of the intents that changed a character, according to the journal."""
    from sheets.journal.models import Change

    changes = Change.objects.exclude(character=None).values_list("entry__key", "before", "after")
    return [key for key, before, after in changes if before != after]


if __name__ == "__main__":
    django.setup()
    command, *arguments = sys.argv[1:]
    if command == "seed":
        print(json.dumps(seed(arguments)))
    elif command == "fight":
        print(json.dumps(start_fights(arguments)))
    else:
        print(json.dumps(effective_keys()))
