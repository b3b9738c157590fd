"""Help on a term, the rules in two minutes, and the lessons of the reference."""

import html
import re

import pytest

from rules.guide import Guide
from scripts.harness.instance import ROOT
from sheets.characters.models import Character
from sheets.common.games import installed
from sheets.demo.seeding import PLAYERS, Demo, demo_user
from sheets.journal.arrivals import add_character
from sheets.reference.teaching import Teacher
from tests.support.party import Party, client_of, fetch, text_of

pytestmark = pytest.mark.sqlite

TAUGHT = [id for id, app in installed().items() if app.rules.guide.lessons]
NO_HELP = "Ce mot n’a pas d’aide à cette table."
TERM = re.compile(r'<a class="term[^"]*" href="([^"]+)"')
TRACKER = re.compile(r'class="track[ "].*?<h2>(.*?)</h2>', re.S)


def plain(response):
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", text_of(response))).split())


def helped(character, term):
    url = f"{character.get_absolute_url()}aide/"
    return plain(fetch(client_of(character.owner), url, terme=term))


def primer(party):
    return plain(client_of(party.player).get(f"{party.hero.get_absolute_url()}deux-minutes/"))


def test_the_five_games_have_a_guide():
    assert {"orpheus", "sos", "tenebres", "kane", "teocali"} <= set(TAUGHT)


@pytest.mark.parametrize("game", TAUGHT)
def test_every_term_of_every_page_has_help(db, game):
    app = installed()[game]
    demo = Demo(app)
    app.seed(demo)
    rules, client = app.rules, client_of(demo.gm)
    draft = add_character(
        demo_user(PLAYERS[0]), app, rules.new_sheet(rules.book()), table=demo.table
    )
    demo.act("completer", draft.pk)
    steps = [*(step.id for step in rules.steps), "relecture"]
    urls = [f"{draft.get_absolute_url()}creation/{step}/" for step in steps]
    for one in Character.objects.filter(stage="play"):
        urls += [f"{one.get_absolute_url()}{tab.id}/" for tab in app.tabs]
    urls.append(draft.table.get_absolute_url())
    links = {}
    for url in urls:
        page = client.get(url, follow=True).content.decode()
        assert [name for name in TRACKER.findall(page) if not TERM.search(name)] == [], url
        if "/creation/" in url or url.endswith("/fiche/"):
            assert "deux-minutes/" in page.partition("<main")[2], url
        links |= {link.partition("?")[2]: link for link in TERM.findall(page)}
    assert len(links) > 15
    replies = {term: client.get(link) for term, link in links.items()}
    assert {reply.status_code for reply in replies.values()} == {200}
    assert [term for term, reply in replies.items() if NO_HELP in text_of(reply)] == []


@pytest.mark.parametrize("game", TAUGHT)
def test_each_literal_term_tracker_value_and_budget_has_help(game):
    """Also those that the demo's pages happen not to show."""
    rules = installed()[game].rules
    book = rules.book()
    sheet = rules.new_sheet(book)
    named = [*rules.gauges(sheet, book), *rules.derived(sheet, book).values()]
    named += [stat for profile in rules.npc_profiles for stat in profile.stats if stat.label]
    terms = [one.label for one in (*named, *rules.budgets(sheet, book))]
    for path in (ROOT / "templates/games" / game).rglob("*.html"):
        terms += re.findall(r'{% term (?:\S+ )?"([^"]+)" %}', path.read_text())
    teacher = Teacher(rules, book)
    assert [term for term in terms if teacher.explain(term) is None] == []


def readings(rules):
    """The default rulings, then each other value of each switch and choice."""
    yield {}
    for line in rules.rulings.settings().values():
        if isinstance(line.default, bool):
            yield {line.id: not line.default}
        yield from ({line.id: choice} for choice in line.choices)


@pytest.mark.parametrize("game", TAUGHT)
def test_lessons_are_short_and_whole_under_any_ruling(game):
    rules = installed()[game].rules
    ids = [lesson.id for lesson in rules.guide.lessons]
    assert len(ids) == len(set(ids))
    actions = {action.name for action in rules.all_actions}
    assert {name for lesson in rules.guide.lessons for name in lesson.actions} - actions == set()
    for rulings in readings(rules):
        teacher = Teacher(rules, rules.book(rulings))
        for answers in teacher.groups().values():
            for answer in answers:
                text = " ".join(phrase.text for phrase in answer.text)
                assert 20 < len(text) <= 210, (rulings, text)
                assert not any("{" in phrase.text for phrase in (*answer.text, *answer.more))
        words = [phrase.text.split() for one in teacher.two_minutes() for phrase in one.text]
        assert 150 < sum(map(len, words)) <= 400  # Two minutes, at 200 words each.


@pytest.mark.parametrize(
    ("term", "faq", "body"),
    [
        ("parier", "rend 1 Vitalité", "rend 3 Vitalité"),
        ("intangible", "Pour 1 Volonté", "Pour 1 Vitalité"),
        ("regagner", "les 24 h", "les 8 h"),
        ("revenir", "prix de 1 contondant", "prix de 1 létal"),
        ("abattu", "plus de létaux que d’Endurance", "dès un létal"),
    ],
)
def test_help_follows_the_faq_or_the_body(party, term, faq, body):
    assert faq in helped(party.hero, term)
    party.act("lecture", lecture="corps_du_texte")
    assert body in helped(party.hero, term)
    assert faq not in helped(party.hero, term)


def test_the_two_minutes_mark_a_guess_until_the_gm_confirms_or_changes_it(db):
    party = Party("kane")
    rule = "c’est réussi si le total ne dépasse pas la valeur testée."
    assert f"Lancez 2d6 : {rule} supposé" in primer(party)
    assert "la valeur testée baisse de 2. Valeurs" in primer(party)
    party.act("confirmer_regle", reglage="des")
    assert f"Lancez 2d6 : {rule} Prouesse" in primer(party)
    party.act("regler", reglage="des", valeur="1d20")
    assert f"Lancez 1d20 : {rule} maison" in primer(party)


@pytest.mark.parametrize(
    ("game", "ruling", "value", "before", "after"),
    [
        ("tenebres", "bonus_garde", "3", "gagne 2 pour le tour.", "gagne 3 pour le tour."),
        (
            "tenebres",
            "malus_attaque_suivante",
            "2",
            "1 dé de moins que la précédente.",
            "2 dés de moins que la précédente.",
        ),
        ("kane", "fureur_mains_nues", "false", "Endurance, sans test.", "se teste toujours."),
    ],
)
def test_the_reference_follows_a_guess_about_combat(db, game, ruling, value, before, after):
    party = Party(game)
    client, url = client_of(party.player), f"{party.url}reference/"
    assert f"{before} supposé" in plain(client.get(url))
    party.act("regler", reglage=ruling, valeur=value)
    page = plain(client.get(url))
    assert f"{after} maison" in page
    assert before not in page
    assert "le second à −1" not in page


@pytest.mark.parametrize("game", ["kane", "tenebres", "teocali"])
def test_surprise_is_taught_as_a_guess(db, game):
    assert "Initiative 0 pour un tour. supposé" in helped(Party(game).hero, "surprise")


def test_kanes_glossary_marks_its_formulas_and_follows_the_table(db):
    party = Party("kane")

    def reference():
        return plain(client_of(party.player).get(f"{party.url}reference/"))

    assert "Rapidité : (Adresse + Instinct) ÷ 2, arrondi au-dessus. supposé" in reference()
    assert "d’où Rapidité" not in reference()
    party.act("regler", reglage="rapidite_second", valeur="volonte")
    assert "Rapidité : (Adresse + Volonté) ÷ 2, arrondi au-dessus. maison" in reference()
    assert "Adresse + Instinct" not in reference()
    assert "Adresse et Instinct" not in reference()


def test_a_formula_of_kane_is_the_books_once_the_gm_has_confirmed_all_of_it(db):
    party = Party("kane")
    party.act("regler", reglage="defense_second", valeur="force")
    formula = "Elle vaut (Adresse + Force) ÷ 2, arrondi au-dessus."
    party.act("confirmer_regle", reglage="defense_second")
    assert f"{formula} supposé" in helped(party.hero, "defense")
    for line in ("defense_premier", "defense_arrondi"):
        party.act("confirmer_regle", reglage=line)
    assert f"{formula} Dans la référence" in helped(party.hero, "defense")


def test_help_shows_what_the_table_wrote_as_text(party):
    catalogue = party.app.rules.catalogue
    skill = catalogue.get(catalogue.kind("competences"), "tir")
    entries = [
        {"kind": "lexique", "data": {"id": "vitalite", "name": "Souffle", "text": "<b>Rare</b>."}},
        {"kind": "competences", "data": skill.dump() | {"text": "À l’arc."}},
    ]
    for entry in entries:
        entry["data"]["origin"] = "house"
    party.act("maison_importer", entrees=entries)
    assert "Souffle <b>Rare</b>. maison" in helped(party.hero, "vitalite")
    assert "Tir À l’arc. maison" in helped(party.hero, ".tir")


def test_a_hidden_entry_is_explained_only_on_a_sheet_that_has_it(party):
    owner = party.add(party.player, souillures=["dard"])
    other = party.add(party.fellow, souillures=["griffes"])
    party.act("maison_masquer", type="souillures", id="dard")
    party.act("maison_masquer", type="lexique", id="entrave")
    assert helped(owner, "souillures.dard").startswith("Dard ")
    for term in ("souillures.dard", ".dard", "Dard", "entrave", "lexique.entrave"):
        assert helped(other, term) == helped(other, "inconnu"), term
        assert NO_HELP in plain(fetch(client_of(party.player), f"{party.url}aide/", terme=term))
    assert "regle-entrave" not in text_of(client_of(party.player).get(f"{party.url}reference/"))
    assert "Sentez-la" not in primer(party)


def test_a_read_only_link_explains_its_sheet_and_not_the_tables_content(party, client):
    data = {"id": "taupe", "name": "Taupe", "text": "Un traître.", "origin": "house"}
    party.act("maison_importer", entrees=[{"kind": "lexique", "data": data}])
    Character.objects.filter(pk=party.hero.pk).update(share_token="jeton")
    links = TERM.findall(text_of(client.get("/partage/jeton/")))
    assert links
    assert [link for link in links if NO_HELP in text_of(client.get(link))] == []
    assert "Un traître" in helped(party.hero, "taupe")
    assert NO_HELP in text_of(client.get("/partage/jeton/aide/?terme=taupe"))


@pytest.mark.parametrize("term", ["", ".", "..", "x.y", "\x00", "é" * 5000])
def test_an_unknown_word_is_told_so(party, term):
    assert NO_HELP in helped(party.hero, term)


def test_a_dialog_offers_its_lesson(party):
    url = party.hero.get_absolute_url()
    page = text_of(fetch(client_of(party.player), f"{url}actions/parier/"))
    assert TERM.findall(page) == [f"{url}aide/?terme=parier"]


def test_a_game_without_a_guide_keeps_plain_words_and_its_links(db, monkeypatch):
    party = Party("kane")
    monkeypatch.setattr(party.app.rules, "guide", Guide())
    client, url = client_of(party.player), party.hero.get_absolute_url()
    page = text_of(client.get(f"{url}fiche/"))
    assert not TERM.search(page)
    assert "deux-minutes" not in page.partition("<main")[2]
    assert f'href="{url}reference/#traits-force"' in page
    assert 'id="glossaire-prouesse"' in text_of(client.get(f"{url}reference/"))
    assert client.get(f"{url}deux-minutes/").status_code == 404
