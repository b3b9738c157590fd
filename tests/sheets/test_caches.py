"""What a worker keeps between requests is never stale, and never another reader's."""

import logging
import re
from itertools import product
from types import SimpleNamespace

import pytest
from django.template import Context, Engine, Library, RequestContext, Template, TemplateSyntaxError
from django.utils.safestring import mark_safe

from rules.dots.state import DotSheet
from rules.kane import derived as kane
from rules.memory import Recent
from rules.orpheus import checks, derived
from rules.orpheus.bonuses import Check
from rules.orpheus.play.attacks import means
from rules.tenebres import derived as tenebres
from rules.teocali.acquis import skills
from sheets.access.seats import load_table
from sheets.characters import dots
from sheets.characters.models import Character
from sheets.common.games import installed
from sheets.common.templatetags import keeping
from sheets.demo.seeding import Demo
from sheets.games.orpheus.models import Sheet
from sheets.games.orpheus.powers import powers
from sheets.games.orpheus.rolls import usual_rolls
from sheets.storage import stores, world
from tests.support.party import Party, client_of, fetch, send


def kept(source):
    template = Template("{% keep %}" + source + "{% endkeep %}")
    return lambda **values: template.render(Context(values))


def test_the_same_values_are_drawn_once():
    node = Template("{% keep %}<b>{{ name }}</b>{% endkeep %}").nodelist[0]
    assert node.render(Context({"name": "L’Œil", "unread": 1})) == "<b>L’Œil</b>"
    node.nodelist.clear()
    assert node.render(Context({"name": "L’Œil", "unread": 2})) == "<b>L’Œil</b>"


def test_a_variable_on_a_branch_or_in_an_include_is_part_of_the_key():
    draw = kept('{% if gm %}{% include "components/parts.html#notice" %}{% endif %}')
    assert draw(gm=False, text="un traître") == ""
    assert "un traître" in draw(gm=True, text="un traître")
    assert "un allié" in draw(gm=True, text="un allié")
    assert draw(gm=False, text="un traître") == ""


def test_an_outer_fragment_depends_on_what_a_kept_inner_one_reads():
    draw = kept("{{ a }}{% keep %}{{ b }}{% endkeep %}")
    assert [draw(a=a, b=b) for a, b in ("xy", "zy", "zw")] == ["xy", "zy", "zw"]


def test_equal_values_that_are_drawn_differently_are_told_apart():
    draw = kept("{{ value }}")
    values = [mark_safe("<b>"), "<b>", 1, True, None]
    assert [draw(value=one) for one in values] == ["<b>", "&lt;b&gt;", "1", "True", "None"]
    assert draw() == ""


def test_what_can_change_is_never_kept():
    draw, row, items = kept("{{ row.name }}"), SimpleNamespace(name="Maud"), ["a"]
    assert draw(row=row) == "Maud"
    row.name = "Idris"
    assert draw(row=row) == "Idris"
    draw = kept('{{ items|join:"" }}')
    assert draw(items=items) == "a"
    items.append("b")
    assert draw(items=items) == "ab"
    draw = kept('{% keep %}{% do "acheter" once=True %}{% endkeep %}')
    assert len({draw(actions_url="/") for _ in range(3)}) == 3
    with pytest.raises(TemplateSyntaxError):
        kept("{% block main %}{% endblock %}")


@pytest.mark.parametrize(
    ("read", "drawn"),
    [
        (lambda context: getattr(context, "request", None), ["", ""]),
        (lambda context: context["request"], ["/lea/", "/max/"]),
        (lambda context: context.flatten()["request"], ["/lea/", "/max/"]),
    ],
)
def test_one_request_is_never_served_to_another(rf, read, drawn):
    library = Library()

    @library.simple_tag(takes_context=True)
    def path(context):
        return getattr(read(context), "path", "")

    engine = Engine(builtins=[keeping.__name__])
    engine.template_builtins.append(library)
    template = engine.from_string("{% keep %}{% path %}{% endkeep %} {% path %}")
    requests = [rf.get("/lea/"), rf.get("/max/")]
    pages = [template.render(RequestContext(one, {"request": one})) for one in requests]
    assert pages == [f"{drawn[0]} /lea/", f"{drawn[1]} /max/"]


@pytest.mark.parametrize("game", installed())
def test_pages_are_the_same_from_a_warm_worker_as_from_a_new_one(db, game, monkeypatch, caplog):
    party = Party(game)
    Character.objects.filter(pk=party.hero.pk).update(shared=True)
    clients = [client_of(user) for user in (party.gm, party.player, party.fellow)]
    sheet = party.hero.get_absolute_url()

    def pages():
        paths = (party.url, sheet, f"{sheet}fiche/")
        drawn = [fetch(client, path).text for client in clients for path in paths]
        return [re.sub(r'csrfmiddlewaretoken" value="\w+|_key=\w+', "", html) for html in drawn]

    with caplog.at_level(logging.DEBUG, keeping.__name__):
        before = pages()
    assert not caplog.messages, "A kept fragment reads something mutable."
    party.act("renommer", party.hero, nom="Maud Lenoir")
    party.act("murmurer", a=party.hero.pk, texte="Quelqu’un vous suit.")
    warm = pages()
    for module, name in ((keeping, "_drawn"), (stores, "_validated"), (world, "_books")):
        monkeypatch.setattr(module, name, Recent(0))
    assert before != warm == pages()


@pytest.mark.parametrize("game", installed())
def test_nothing_kept_is_drawn_again_for_the_same_page(db, game, monkeypatch):
    """Such a piece would only fill the cache: it reads a state that each request makes anew."""
    app = installed()[game]
    app.seed(demo := Demo(app))
    table = load_table(demo.gm, demo.table).place
    gm, drawn, draw = client_of(demo.gm), [], keeping._Keep._draw
    hero = table.characters.filter(npc=False, stage="play").earliest("created")
    player, sheet = client_of(hero.owner), hero.get_absolute_url()
    visits = [(gm, table.get_absolute_url()), (player, table.get_absolute_url())]
    visits += [(player, sheet), (player, f"{sheet}fiche/")]

    def watched(node, context):
        drawn.append(f"{node.origin.template_name}:{node.token.lineno}")
        return draw(node, context)

    monkeypatch.setattr(keeping._Keep, "_draw", watched)
    for fighting in range(1 + app.rules.has_initiative):
        if fighting:
            demo.act("combat")
        # A piece learns what it reads, on every branch, in its first drawings.
        for _ in range(3):
            drawn.clear()
            assert {client.get(path).status_code for client, path in visits} == {200}
        assert drawn == []


def test_a_row_that_another_worker_wrote_is_seen_at_once(party):
    party.act("vitalite", party.hero, de=-1)
    assert party.sheet(party.hero) is party.sheet(party.hero)
    Sheet.objects.filter(pk=party.hero.pk).update(vitalite_points=1)
    Character.objects.filter(pk=party.hero.pk).update(name="Maud Lenoir")
    sheet = party.sheet(party.hero)
    assert (sheet.name, sheet.vitalite_points) == ("Maud Lenoir", 1)


STEADY = {
    "orpheus": (derived.derived, means, lambda sheet, book: vars(powers(sheet, book))),
    "tenebres": (tenebres.effects, tenebres.attributes, tenebres.unwounded),
    "kane": (kane.adjustable, kane.reserve, kane.traits),
    "teocali": (skills,),
}


@pytest.mark.parametrize("game", STEADY)
def test_what_outlasts_a_tap_reads_no_tracker(db, game):
    app = installed()[game]
    app.seed(demo := Demo(app))
    scenes = load_table(demo.gm, demo.table).scene.everyone()
    assert len(scenes) >= 4
    for scene, stage in product(scenes, ("creation", "play")):
        sheet, book = scene.sheet.but(stage=stage), scene.book
        bare = sheet.model_copy()
        for name in sheet.trackers:
            del vars(bare)[name]  # Reading it now raises.
        for read in (app.rules.open_problems, app.rules.subtitle, *STEADY[game]):
            assert read(bare, book) == read(sheet, book)
        if isinstance(sheet, DotSheet):
            assert dots._atouts(bare, app.rules, book, False) == dots._atouts(
                sheet, app.rules, book, False
            )


def test_only_a_change_of_trackers_keeps_derived_values(party):
    sheet, book = party.sheet(party.hero), party.app.rules.book()
    known = derived.derived(sheet, book)
    assert derived.derived(sheet.but(letal=1), book) is known
    tougher = sheet.but(letal=1, attributs=sheet.attributs | {"endurance": 5})
    assert derived.derived(tougher, book)["sante"].total == 5 + 5


def test_a_remembered_bonus_follows_every_tracker(party):
    def bonuses(sheet):
        scene = party.scene(party.hero)
        scene.put(scene.id, sheet)
        found = usual_rolls(scene)
        return [one["bonus"] for one in found.favourites + found.attacks]

    sheet = party.sheet(party.hero)
    whole = bonuses(sheet)
    for name in sheet.trackers:
        assert bonuses(tapped := sheet.but(**{name: 7})) == bonuses(tapped.model_copy())
    assert bonuses(sheet.but(letal=7))[-1] == whole[-1] - 3, "The last of seven boxes."


def test_remembered_bonuses_are_those_of_a_roll_at_the_table(db):
    app = installed()["orpheus"]
    app.seed(demo := Demo(app))
    scenes = load_table(demo.gm, demo.table).scene.party()
    assert any(scene.sheet.favoris for scene in scenes)
    for scene in scenes:
        favourites = [Check(one.nom, one.traits) for one in scene.sheet.favoris]
        rolled = [checks.bonus(scene, check).total for check in favourites]
        assert [one["bonus"] for one in usual_rolls(scene).favourites] == rolled
        assert usual_rolls(scene) is usual_rolls(scene)


def test_the_reply_to_an_edit_leaves_out_only_what_cannot_have_changed(party):
    client, page = client_of(party.player), party.hero.get_absolute_url()

    def left_out(action, **data):
        reply = send(client, f"{page}actions/{action}/", page, **data)
        assert reply.status_code == 200
        return set(re.findall(r'id="(\w+)" data-unchanged', reply.text))

    assert left_out("vitalite", de=-1) >= {"mast", "powers", "combat", "jotter", "dock"}
    assert left_out("renommer", nom="Maud") == {"jotter", "dock"}
    assert left_out("jet", attribut="astuce", trait="empathie") == set()
