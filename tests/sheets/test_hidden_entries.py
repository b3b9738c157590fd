"""A GM may hide every entry of a kind. Pages still open, and dialogs open or say why not."""

import contextlib
import random

import pytest

from rules import engine
from rules.dice import Dice
from rules.errors import Refusal
from rules.records import Npc
from sheets.access.seats import load_character, load_table
from sheets.common.games import installed
from sheets.journal.arrivals import add_character
from tests.support.party import Party, client_of, fetch, text_of

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite]


def hide(party, kinds, hidden=True):
    entries = [
        {"kind": kind.id, "data": entry.dump() | {"hidden": hidden}}
        for kind in kinds
        for entry in party.app.rules.catalogue.all(kind)
    ]
    if entries:
        party.act("maison_importer", entrees=entries)
    if hidden:
        assert not any(party.scene().book.all(kind) for kind in kinds)


def pages(party, draft):
    hero, steps = party.hero.get_absolute_url(), party.app.rules.steps
    return [
        *(f"{hero}{tab.id}/" for tab in party.app.tabs),
        *(f"{draft.get_absolute_url()}creation/{step.id}/" for step in steps),
        party.url,
        f"{party.url}comparer/",
    ]


def dialogs(party, draft, *, submit=False):
    """Each form by its address, as the rules draw it. `submit` also tries each action."""
    table = load_table(party.gm, party.table.pk)
    subjects = [("table", "", table, party.url)]
    subjects += [("npc", id, table, f"{party.url}pnj/{id}/") for id in table.scene.all(Npc)]
    for one in (party.hero, draft):
        subjects.append(("sheet", one.pk, load_character(party.gm, one.pk), one.get_absolute_url()))
    found = {}
    for on, id, seat, url in subjects:
        for action in party.app.rules.all_actions:
            if action.on != on:
                continue
            intent = engine.Intent(action.name, id)
            if submit or action.name == "completer":
                with contextlib.suppress(Refusal):
                    engine.run(seat.draft(Dice(random.Random(0))), intent)
            if action.form:
                try:
                    found[f"{url}actions/{action.name}/"] = engine.ask(seat.draft(), intent)[0]
                except Refusal as refusal:
                    found[f"{url}actions/{action.name}/"] = str(refusal)
    return found


@pytest.mark.parametrize("game", installed())
@pytest.mark.parametrize("sweep", [False, pytest.param(True, marks=pytest.mark.full)])
def test_nothing_breaks_with_every_entry_of_a_kind_hidden(game, sweep):
    """Pages are drawn once, with all kinds hidden. A sweep draws them for each kind."""
    party = Party(game)
    rules, client = party.app.rules, client_of(party.gm)
    draft = add_character(
        party.player, party.app, rules.new_sheet(rules.book()), table=party.table.pk
    )
    for profile in rules.npc_profiles:
        party.act("pnj_creer", profil=profile.id)
    usual = dialogs(party, draft)
    kinds = [kind for kind in rules.kinds if kind.house]
    for hidden in [*([kind] for kind in kinds), kinds]:
        hide(party, hidden)
        thorough = hidden is kinds or sweep
        forms = dialogs(party, draft, submit=thorough)
        scenes = party.scene(party.hero), party.scene(draft)
        for scene, parts in zip(scenes, (party.app.tabs, rules.steps), strict=True):
            for part in parts:
                party.app.context(part.id, scene)
        if thorough:
            for url in pages(party, draft):
                assert client.get(url).status_code == 200, url
            # A form that is the same as ever is drawn by other tests.
            for url in [url for url, form in forms.items() if form != usual[url]]:
                assert fetch(client, url).status_code in (200, 422), url
        if hidden is not kinds:
            hide(party, hidden, hidden=False)

    hero = party.hero.get_absolute_url()
    rest = [f"{hero}reference/", f"{party.url}fichiers/livret.pdf"]
    rest += [f"{party.url}contenu/{kind.id}/" for kind in kinds]
    for url in rest:
        assert client.get(url).status_code == 200, url


def test_the_speciality_dialog_says_that_no_skill_is_left(party):
    draft = party.add(party.player, stage="creation")
    hide(party, [party.app.rules.catalogue.kind("competences")])
    response = fetch(client_of(party.player), f"{draft.get_absolute_url()}actions/specialite/")
    assert "le MJ les a toutes masquées" in text_of(response)
