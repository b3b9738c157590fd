from collections import Counter

from rules.dots.entries import ATOUTS
from rules.engine.references import resolved
from rules.orpheus.entries import ARMES, CRUCIBLE, SOUILLURES
from rules.orpheus.game import GAME
from rules.text import slug

BOOK = GAME.book()


def test_the_catalogue_is_whole():
    sizes = {kind.id: len(BOOK.all(kind)) for kind in GAME.kinds}
    assert sizes.pop("lexique") >= 48
    assert sizes == {
        "attributs": 9,
        "competences": 24,
        "shades": 7,
        "horreurs": 14,
        "laments": 2,
        "souillures": 36,
        "atouts": 63,
        "armes": 26,
        "capacites": 8,
        "crucible": 9 + 18 + 6 + 8,
    }
    groups = Counter(atout.group for atout in BOOK.all(ATOUTS))
    assert groups == {"Orpheus": 17, "Mentaux": 19, "Physiques": 12, "Sociaux": 15}
    assert Counter(weapon.firearm for weapon in BOOK.all(ARMES)) == {True: 10, False: 16}


def test_the_crucible_has_its_atouts_faiblesses_and_options():
    sides = Counter(
        (BOOK.get(CRUCIBLE, e.parent or e.id).faiblesse, bool(e.parent)) for e in BOOK.all(CRUCIBLE)
    )
    assert sides == {(False, False): 9, (False, True): 18, (True, False): 6, (True, True): 8}
    dots = [entry.dots for entry in BOOK.all(CRUCIBLE) if not entry.parent]
    assert dots == [6, 6, 9, 9, 10, 12, 12, 15, 15, 6, 6, 9, 9, 10, 12]


def test_ten_atouts_are_repeatable():
    assert {atout.id for atout in BOOK.all(ATOUTS) if atout.repeatable} == {
        "allies",
        "langue",
        "artefact",
        "mentor",
        "sidekick",
        "planque",
        "bibliotheque",
        "savoir_encyclopedique",
        "domaine_d_expertise",
        "specialite_interdisciplinaire",
    }


def test_eleven_souillures_change_a_statistic():
    statistics = {
        "force",
        "dexterite",
        "endurance",
        "sante",
        "defense",
        "initiative",
        "vitesse",
        "vitesse_maximale",
        "armure",
    }
    changing = [
        s
        for s in BOOK.all(SOUILLURES)
        if s.swap or s.drains or statistics & {m.target for m in s.modifiers}
    ]
    assert len(changing) == 11
    assert {s.id: s.doses for s in BOOK.all(SOUILLURES) if s.doses} == {
        "mauvais_sang": 4,
        "dard": 3,
    }


def test_every_id_target_and_prerequisite_is_known():
    targets, facts = GAME.targets(BOOK), GAME.facts(GAME.new_sheet(BOOK), BOOK)
    for kind in GAME.kinds:
        for entry in BOOK.all(kind):
            assert entry.id == slug(entry.name) or entry.parent
            assert resolved(entry, BOOK.catalogue) == entry
            assert all(one.target in targets for one in getattr(entry, "modifiers", ())), entry.id
            if requirement := getattr(entry, "requires", None):
                assert set(requirement.traits()) <= facts.keys(), entry.id
