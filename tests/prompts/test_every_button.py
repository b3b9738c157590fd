"""Every kind of prompt is raised, and each of its buttons is pressed by each role that sees it.

A game's scenarios are the `raise_…` functions of tests/prompts/<game>.py. A kind of prompt is a
place in the source that makes one, so a new one fails this test until a scenario reaches it.
"""

import ast
import html
import inspect
import random
import re
from importlib import import_module
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest

import rules
from rules import engine, forms, registry
from rules.dice import Dice
from rules.orpheus.prompts import remind
from rules.rolls import ASKED, GATHERING, Prompt
from rules.scene import Scene
from sheets.access.seats import load_character, load_table
from sheets.common.games import installed
from sheets.journal import perform
from sheets.journal.models import Change, Reply
from sheets.screen import asked
from tests.prompts import core
from tests.support.party import Party, client_of, fetch, send, text_of
from tests.support.release1 import rolled_back

RULES = Path(rules.__file__).parent
_BUTTON = re.compile(r'(formaction|href)="([^"]*/actions/[^"]+)"')


def places(folder):
    """The (file, first line, last line) of each call to `propose` that an action can reach."""
    unused, start = inspect.getsourcelines(remind)  # Kept for programs written for release 1.
    for path in folder.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if not (isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "propose"):
                continue
            if str(path) != inspect.getfile(remind) or not 0 < node.lineno - start < len(unused):
                yield str(path), node.lineno, node.end_lineno


def named_in_offers(folder):
    """The actions that the source puts on a button by name."""
    for path in folder.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Offer":
                for keyword in node.keywords:
                    if keyword.arg == "action" and isinstance(keyword.value, ast.Constant):
                        yield keyword.value.value


class Tour:
    """Plays a game's scenarios, and notes which places and which actions they reach."""

    def __init__(self, game, monkeypatch):
        self.party, self.made, self.reached, self.pressed = Party(game), {}, set(), set()
        self.modules = [core, import_module(f"tests.prompts.{self.party.app.label}")]
        self.seen = set()
        propose = Scene.propose

        def noting(scene, *args, **kwargs):
            caller = inspect.currentframe().f_back
            id = propose(scene, *args, **kwargs)
            self.made[id] = (caller.f_code.co_filename, caller.f_lineno)
            return id

        monkeypatch.setattr(Scene, "propose", noting)
        monkeypatch.setattr(perform, "Dice", lambda: Dice(random.Random(0)))

    def play(self):
        for module in self.modules:
            for name, scenario in vars(module).items():
                if name.startswith("raise_"):
                    with rolled_back():
                        self._press_all(name, scenario)
        return self

    def _press_all(self, name, scenario):
        scenario(self.party)
        for id, prompt in self.party.scene().all(Prompt).items():
            actions = tuple((one.action, one.ask) for one in prompt.offers)
            kind = (self.made[id], prompt.audience(), bool(prompt.character), actions)
            if kind in self.seen:
                continue
            self.seen.add(kind)
            self.reached.add(self.made[id])
            buttons = list(self._buttons(id, prompt))
            assert buttons, f"{name}: nobody sees « {prompt.heading} »"
            for client, page, url, asks in buttons:
                with rolled_back():
                    self._press(f"{name}: {url}", id, prompt, client, page, url, asks)

    def _buttons(self, id, prompt):
        party = self.party
        about = party.scene().draft.world.character(prompt.character) if prompt.character else None
        player = about.owner if about and not prompt.gm_only else None
        views = [(party.gm, party.url)]
        for one in (party.hero, party.ally):
            views.append((one.owner, one.get_absolute_url()))
        if player and about not in (party.hero, party.ally):
            views.append((player, about.get_absolute_url()))
        for user, page in views:
            client = client_of(user)
            text = client.get(page, follow=True).content.decode()
            section = text.partition(f'id="prompt-{id}"')[2].partition("</section>")[0]
            # The GM has one panel for a whole request: see tests/sheets/screen/test_asked_rolls.py.
            on_screen = user == party.gm and prompt.code != ASKED
            concerned = on_screen or (user == player and page == about.get_absolute_url())
            assert bool(section) == concerned, (prompt.heading, user.name)
            for attribute, url in _BUTTON.findall(section):
                if prompt.code == GATHERING and id not in url:
                    continue
                if "/murmurer" in url:
                    continue  # « Répondre » is no offer: see tests/sheets/journal/test_whispers.py.
                yield client, page, html.unescape(url), attribute == "href"

    def _press(self, label, id, prompt, client, page, url, asks):
        action, data = url.split("/")[-2], {}
        if asks:
            assert fetch(client, url).status_code == 200, label
            data = self._filled(client.user, prompt, action, dict(parse_qsl(urlsplit(url).query)))
        response = send(client, url, page, **data)
        assert response.status_code == 200, (label, text_of(response).partition('id="toast" ')[2])
        self.pressed.add(action)

        after = self.party.scene().find(Prompt, id)
        if after is not None and not after.dismissed:
            assert after.off_screen, label
            assert (client.user, prompt.offers) == (self.party.gm, ()), label
            return
        made = Change.objects.filter(record=id).select_related("entry").earliest("pk")
        if prompt.code == ASKED:
            [request] = asked.requests(load_table(self.party.gm, self.party.table.pk))
            [answer] = [one for one in request.answers if one.prompt == id]
            assert answer.slip or answer.declined, f"{label}: the GM is not told"
        elif prompt.question and made.entry.author != client.user:
            told = Reply.objects.filter(user=made.entry.author, prompt=id).exists()
            slip = Change.objects.filter(record=prompt.roll, after__has_key="slip")
            assert told or slip.filter(entry__gt=made.entry).exists(), f"{label}: nobody is told"
        if prompt.offers:
            assert send(client, url, page, **data).status_code == 422, f"{label}: answered twice"

    def _filled(self, user, prompt, action, query):
        """What a browser sends for the form as it opens, with the fields that a scenario gives."""
        given = {}
        for module in self.modules:
            given |= getattr(module, "FILLED", {}).get(action, {})
        data = {name: one(self.party) if callable(one) else one for name, one in given.items()}
        if prompt.character:
            seat = load_character(user, prompt.character)
        else:
            seat = load_table(user, self.party.table.pk)
        intent = engine.Intent(
            action, prompt.character, data, query["_prompt"], int(query["_offer"])
        )
        form, args = engine.ask(seat.draft(), intent)
        for part in form.parts:
            if not isinstance(part, forms.Field) or part.name in data:
                continue
            value = getattr(args, part.name, None)
            if isinstance(part, forms.Choice) and part.style != "list" and part.options:
                known = [one.value for one in part.options]
                value = value if str(value) in known else known[0]
            elif isinstance(part, forms.Number) and value is None:
                value = part.start or 0
            if value is not None:
                data[part.name] = list(value) or "" if isinstance(value, tuple) else value
        return data | (form.buttons[0].args if form.buttons else {})


def missed(wanted, reached):
    return sorted(
        f"{Path(file).relative_to(RULES)}:{first}"
        for file, first, last in wanted
        if not any(one == file and first <= line <= last for one, line in reached)
    )


@pytest.mark.full
@pytest.mark.sqlite
def test_every_button_of_every_prompt_works_for_each_role(db, monkeypatch, subtests):
    reached, pressed, offered = set(), set(), set()
    for game, app in installed().items():
        with subtests.test(game), monkeypatch.context() as patching, rolled_back():
            tour = Tour(game, patching).play()
            reached |= tour.reached
            pressed |= tour.pressed
            only_offered = {one.name for one in app.rules.all_actions if one.who == "offer"}
            own = {one.name for one in app.rules.actions}
            offered |= only_offered - own
            assert missed(places(app.rules.folder), tour.reached) == []
            assert (only_offered & own) - tour.pressed == set()
            assert {"ignorer", *named_in_offers(app.rules.folder)} - tour.pressed == set()
    for game in registry.shipped_ids():
        with subtests.test(game), monkeypatch.context() as patching, rolled_back():
            tour = Tour(game, patching).play()
            reached |= tour.reached
            pressed |= tour.pressed
    # What the games share must be reached by one of them.
    assert missed(places(RULES), reached) == []
    assert {"classer", *offered, *named_in_offers(RULES)} - pressed == set()
