"""A house modifier shows wherever its entry does, and beside whatever it changes."""

import html
import io
import re

import pytest
from pypdf import PdfReader

from rules.files.character import parse
from sheets.common.games import installed
from sheets.journal.arrivals import add_character
from tests.support.files import squeezed
from tests.support.party import Party, client_of, fetch
from tests.support.simulation import example

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite]

HOLDERS = {
    "orpheus": "atouts",
    "tenebres": "atouts",
    "kane": "avantages",
    "teocali": "graces",
    "sos": "actions",
}


def write(party, kind, *modifiers, **fields):
    """The GM writes « Nyctalope ». Returns its id."""
    cells = {f"champ.{name}": text for name, text in (fields | {"name": "Nyctalope"}).items()}
    for row, modifier in enumerate(modifiers):
        cells |= {f"champ.modifiers.{row}.{key}": str(text) for key, text in modifier.items()}
    party.act("maison_ecrire", type=kind, **cells)
    return next(id for _, id in party.scene().book.catalogue.house if id.startswith("nyctalope"))


def holder(party, *modifiers, **fields):
    """A character, Nyx, who has « Nyctalope » and no other entry of its kind."""
    kind = HOLDERS[party.app.label]
    own = {"archetype": "medecin_de_la_peste"} if kind == "actions" else {}
    id = write(party, kind, *modifiers, **own)
    held = [{"id": id}] if kind == "atouts" else [id]
    return seat(party, kind, id, fields | {kind: held})


def seat(party, kind, id, fields):
    copy = party.scene().book.catalogue.house[kind, id]
    data = example(party.app.label) | {"name": "Nyx", "stage": "play", "house": [copy.dump()]}
    data["sheet"] |= fields
    return add_character(party.player, party.app, parse(data).sheet, table=party.table.pk)


def read(user, url):
    """A page's text, without white space."""
    response = client_of(user).get(url)
    assert response.status_code == 200, url
    return squeezed(html.unescape(re.sub("<[^>]*>", "", response.content.decode())))


def printed(character):
    url = f"{character.get_absolute_url()}fiche.pdf"
    content, body = client_of(character.owner).get(url).getvalue(), []

    def keep(text, position, *_):
        # A page's footer would cut in two a phrase that runs on to the next page.
        if 45 < position[5] < 800:
            body.append(text)

    for page in PdfReader(io.BytesIO(content)).pages:
        page.extract_text(visitor_text=keep)
    return squeezed("".join(body))


def shows(text, *phrases):
    return [phrase for phrase in phrases if squeezed(phrase) not in text] == []


def shop(party, game):
    """Where a player reads an entry before taking it."""
    if game in ("kane", "teocali"):
        noun = HOLDERS[game].removesuffix("s")
        url = f"{party.hero.get_absolute_url()}actions/{noun}/"
        page = fetch(client_of(party.player), url).content.decode()
        return squeezed(html.unescape(re.sub("<[^>]*>", "", page)))
    return read(party.player, f"{party.hero.get_absolute_url()}progression/")


@pytest.mark.parametrize("game", HOLDERS)
def test_a_modifier_on_any_target_shows_with_its_entry(game):
    party = Party(game)
    targets = party.app.rules.targets(party.scene().book)
    cases = [
        {"target": id, "amount": 2, "when": f"cas {n} du test"} for n, id in enumerate(targets)
    ]
    nyx = holder(party, *cases)
    places = {
        "fiche": read(party.player, f"{nyx.get_absolute_url()}fiche/"),
        "pdf": printed(nyx),
        "shop": shop(party, game),
        "reference": read(party.gm, f"{party.url}reference/"),
    }
    for place, text in places.items():
        for number, (id, label) in enumerate(targets.items()):
            phrase = f"{label} +2"
            if id in party.app.rules.wordings:
                wording = party.app.rules.wordings[id]
                phrase = wording.gain.format(n=2) or f"{wording.label} +2"
            assert shows(text, f"{phrase} (cas {number} du test)"), (place, label)


@pytest.mark.parametrize(
    ("game", "phrase"),
    [
        ("orpheus", "Vitesse limitée à 3"),
        ("orpheus", "Malus de blessure réduit de 1 par niveau"),
        ("orpheus", "Contondants en plus à chaque coup reçu : 2"),
        ("orpheus", "Compétences mentales ÷2"),
        ("tenebres", "Malus de blessure réduit de 1 par niveau"),
        ("tenebres", "Malus de la mauvaise main réduit de 2"),
    ],
)
def test_a_cap_an_ability_or_an_eased_penalty_has_no_sign(game, phrase):
    party = Party(game)
    for text in (shop(party, game), read(party.gm, f"{party.url}reference/")):
        assert shows(text, phrase)
        assert not shows(text, "Soins holistiques +1")
        assert not shows(text, "Immunité aux contondants +1")


def test_a_modifier_that_worsens_a_penalty_says_so():
    party = Party("tenebres")
    write(party, "atouts", {"target": "blessures", "amount": -1})
    assert shows(shop(party, "tenebres"), "Malus de blessure accru de 1")


def test_what_an_entry_points_at_is_never_named_by_its_id():
    party = Party("tenebres")
    entry = {
        "id": "nyctalope",
        "name": "Nyctalope",
        "origin": "house",
        "requires": {"trait": "oeil_de_chat_k3x9p", "min": 2},
        "modifiers": [{"target": "guet_k3x9p", "amount": 1}],
    }
    data = example("tenebres") | {"stage": "play", "house": [{"kind": "atouts", "data": entry}]}
    data["sheet"] |= {"atouts": [{"id": "nyctalope"}]}
    nyx = add_character(party.player, party.app, parse(data).sheet)
    pages = [read(party.player, nyx.get_absolute_url() + page) for page in ("fiche/", "reference/")]
    for text in (*pages, printed(nyx)):
        assert shows(text, "une entrée absente du catalogue", "Trait absent du catalogue +1")
        assert "k3x9p" not in text


OTHER_KINDS = {
    ("orpheus", "souillures"): lambda id: {"souillures": [id]},
    ("orpheus", "horreurs"): lambda id: {"horreurs": [id]},
    ("orpheus", "armes"): lambda id: {"equipement": [{"arme": id}]},
    ("tenebres", "derangements"): lambda id: {"derangements": [{"id": id}]},
    ("tenebres", "armures"): lambda id: {"armure": id},
    ("tenebres", "manoeuvres"): lambda id: {},
    ("teocali", "armes"): lambda id: {"armes": [id]},
}
PHRASE = "Initiative +2 (dans le noir)"
NIGHT = {"target": "initiative", "amount": 2, "when": "dans le noir"}


def test_every_kind_that_has_modifiers_is_tested():
    kinds = {
        (game, kind.id)
        for game, app in installed().items()
        for kind in app.rules.kinds
        if "modifiers" in kind.entry.model_fields
    }
    assert kinds == {*HOLDERS.items(), *OTHER_KINDS, ("orpheus", "crucible")}


@pytest.mark.parametrize(("game", "kind"), OTHER_KINDS)
def test_an_entry_of_any_other_kind_shows_its_modifiers(game, kind):
    party = Party(game)
    id = write(party, kind, NIGHT, **({"atout": "contacts"} if kind == "manoeuvres" else {}))
    nyx = seat(party, kind, id, OTHER_KINDS[game, kind](id))
    assert shows(read(party.player, f"{nyx.get_absolute_url()}fiche/"), PHRASE)
    assert shows(printed(nyx), PHRASE)


def test_a_souillure_shows_its_drawback_and_its_modifiers_before_it_is_taken(party):
    write(party, "souillures", NIGHT, drawback="Le jour vous aveugle.")
    draft = party.add(party.player, stage="creation")
    step = next(one.id for one in party.app.rules.steps if "souillures" in one.fields)
    creation = read(party.player, f"{draft.get_absolute_url()}creation/{step}/")
    for text in (shop(party, "orpheus"), creation):
        assert shows(text, PHRASE, "Le jour vous aveugle.")


def test_the_crucible_shows_the_modifiers_of_what_it_sells(party):
    write(party, "crucible", NIGHT)
    assert shows(read(party.player, f"{party.hero.get_absolute_url()}crucible/"), PHRASE)


def test_what_the_crucible_gives_shows_on_its_members_sheets(party):
    gains = [{"target": target, "amount": 1} for target in ("force", "defense", "sante")]
    id = write(party, "crucible", *gains, NIGHT, dots="3", faiblesse="oui")
    plain = party.app.rules.derived(party.sheet(party.hero), party.scene().book)
    party.act("crucible_prendre_mj", id=id)
    url = party.hero.get_absolute_url()
    for text in (read(party.player, f"{url}fiche/"), printed(party.hero)):
        assert shows(text, "Force 3 : Nyctalope +1", "Nyctalope +2 (dans le noir)", PHRASE)
        assert shows(text, "À reporter à la main sur chaque fiche : Santé")
    assert shows(read(party.player, f"{url}fiche/"), f"Défense {plain['defense'].total + 1}")
    assert shows(printed(party.hero), "+ Nyctalope 1")
    compared = read(party.gm, f"{party.url}comparer/")
    assert shows(compared, "Base 2 ; Nyctalope +1", "Nyctalope +2 (dans le noir)")
    shown = party.app.rules.derived_at_table(party.scene(party.hero))
    assert shown["vitesse"].total == plain["vitesse"].total + 1
    assert shown["sante"] == plain["sante"]


@pytest.mark.parametrize(
    ("game", "step"), [("orpheus", "atouts"), ("tenebres", "atouts"), ("kane", "avantages")]
)
def test_creation_words_levels_and_divisors(game, step):
    party = Party(game)
    modifiers = (
        {"target": "defense", "amount": -1, "per_level": "oui"},
        {"target": "force", "divisor": 2},
    )
    write(party, step, *modifiers)
    draft = party.add(party.player, stage="creation")
    text = read(party.player, f"{draft.get_absolute_url()}creation/{step}/")
    assert shows(text, "Défense −1 par niveau ; Force ÷2")


@pytest.mark.parametrize("game", ["orpheus", "tenebres"])
def test_a_bonus_to_a_trait_stands_beside_its_dots_and_changes_no_price(game):
    party = Party(game)
    nyx = holder(
        party,
        {"target": "force", "amount": 1},
        {"target": "informatique", "amount": -1},
        {"target": "investigation", "amount": 2, "when": "dans le noir"},
        competences={"informatique": 3},
    )
    for text in (read(party.player, f"{nyx.get_absolute_url()}fiche/"), printed(nyx)):
        assert shows(text, "Force 3 : Nyctalope +1", "Informatique 2 : Nyctalope −1")
        assert shows(text, "Nyctalope +2 (dans le noir)")
    compared = read(party.gm, f"{party.url}comparer/?trait=force")
    assert shows(compared, "Nyx 3 Base 2 ; Nyctalope +1", "Nyctalope +2 (dans le noir)")

    rules, scene, plain = party.app.rules, party.scene(nyx), party.scene(party.hero)
    price = rules.prices(plain.sheet, plain.book)["attributs.force"]
    assert rules.prices(scene.sheet, scene.book)["attributs.force"] == price
    assert rules.facts(scene.sheet, scene.book)["force"].value == 2


def test_a_bonus_to_a_trait_of_kane_is_compared():
    party = Party("kane")
    holder(party, {"target": "force", "amount": 2})
    assert shows(read(party.gm, f"{party.url}comparer/?trait=force"), "Nyx 9 Base 7 ; Nyctalope +2")


@pytest.mark.parametrize(
    ("game", "target"),
    [
        ("orpheus", "defense"),
        ("tenebres", "defense"),
        ("kane", "defense"),
        ("teocali", "initiative"),
    ],
)
def test_a_conditional_modifier_is_named_in_a_breakdown_and_not_counted(game, target):
    party = Party(game)
    nyx = holder(party, {"target": target, "amount": 2, "when": "dans le noir"})
    phrase = "Nyctalope +2 (dans le noir)"
    assert shows(read(party.player, f"{nyx.get_absolute_url()}fiche/"), phrase)
    assert shows(printed(nyx), phrase)
    scene = party.scene(nyx)
    value = party.app.rules.derived(scene.sheet, scene.book)[target]
    assert "Nyctalope" not in value.formula


@pytest.mark.parametrize(
    ("game", "target", "plain"),
    [
        ("orpheus", "initiative", 2 + 3),
        ("tenebres", "initiative", 3 + 2 + 4),
        ("kane", "rapidite", 10),
        ("teocali", "initiative", 5 + 6 + 2),
    ],
)
def test_each_initiative_dialog_offers_a_conditional_modifier(game, target, plain):
    party = Party(game)
    nyx = holder(party, {"target": target, "amount": 3, "when": "en embuscade"})
    dice = "4" if game == "tenebres" else None

    def box(action, **query):
        page = fetch(client_of(party.gm), f"{party.url}actions/{action}/", **query).content.decode()
        assert "en embuscade" in page
        return re.search(r'name="options" value="([^"]+)"', page)[1]

    def score():
        return next(turn.score for turn in party.scene().table.order if turn.ref == nyx.pk)

    party.act("combat", qui=[nyx.pk], options=[box("combat", qui=nyx.pk)], dice=dice)
    assert score() == plain + 3
    party.act("combat_rang", qui=nyx.pk, recalculer=True, dice=dice)
    assert score() == plain
    ticked = [box("combat_rang", qui=nyx.pk)]
    party.act("combat_rang", qui=nyx.pk, recalculer=True, options=ticked, dice=dice)
    assert score() == plain + 3

    party.act("combat_ajouter", qui=[party.ally.pk], dice=dice)
    party.act("combat_rang", qui=nyx.pk, retirer=True)
    ticked = [box("combat_ajouter", qui=nyx.pk)]
    party.act("combat_ajouter", qui=[nyx.pk], options=ticked, dice=dice)
    assert score() == plain + 3


def test_a_conditional_divisor_halves_the_initiative_but_not_its_die():
    party = Party("tenebres")
    nyx = holder(party, {"target": "initiative", "divisor": 2, "when": "au réveil"})
    effect = party.app.rules.initiative_options(party.scene(nyx))[0]
    party.act("combat", qui=[nyx.pk], options=[f"{nyx.pk}:{effect.key}"], dice="8")
    assert party.scene().table.order[0].score == (3 + 2) // 2 + 8


@pytest.mark.parametrize(
    ("game", "wounds"),
    [
        ("tenebres", {"letal": 6}),
        ("orpheus", {"scene": {"endurance_perdue": 1}, "tour": {"attaques": 2}}),
        ("kane", {"blessures": 2, "sonne": 1}),
        ("teocali", {"pertes": {"corps": 3}}),
    ],
)
def test_the_pencil_booklet_sums_up_unwounded_values(game, wounds):
    def summary(query, **fields):
        party = Party(game)
        party.add(party.player, "Nyx", **fields)
        content = client_of(party.gm).get(f"{party.url}fichiers/livret.pdf{query}").getvalue()
        return PdfReader(io.BytesIO(content)).pages[0].extract_text()

    assert summary("?compteurs=vides", **wounds) == summary("?compteurs=vides")
