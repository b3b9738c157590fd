import textwrap
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dots.entries import ATTRIBUTS, COMPETENCES
from rules.errors import Refusal
from rules.files import character
from rules.tenebres.entries import ATOUTS
from rules.tenebres.game import GAME
from tests.support.simulation import example

BOOK = GAME.book()
BASE = "Attributs : " + ", ".join(f"{trait.name} 2" for trait in BOOK.all(ATTRIBUTS)) + "\n"

FRENCH = """Noé Varenne
Concept : Photographe de faits divers
Vertu : Justice   Vice : Envie
Attributs : Intelligence 2, Astuce 4, Résolution 2, Force 2, Dextérité 3, Vigueur 2,
Présence 2, Manipulation 2, Calme 2
Compétences : Artisanat (Photographie) 2, Investigation 4 (Scènes de
crime), Érudition 2, Informatique 2, Occultisme 1, Furtivité [Filature] 2, Conduite 1, Expérience de
la rue 3, Athlétisme 1, Subterfuge 2, Empathie 1, Persuasion 1.
Atouts : Réflexes rapides 1, Sens du danger, Contacts 2, Ressources 2
Volonté : 4 ; Moralité : 7 ; Initiative : +6 ; Défense : 3 ; Vitesse : 10 ; Santé : 7
"""
ENGLISH = """[b]Name:[/b] Noé Varenne
**Concept:** Photographe de faits divers
Mental Attributes: Intelligence ••, Wits ••••, Resolve ••
Physical Attributes: Strength ●●○○○  Dexterity ●●●○○  Stamina ●●○○○
Social Attributes: Presence **, Manipulation: 2, Composure (••)
Mental Skills: Academics 2, Computer 2, Crafts 2, Investigation 4, Occult 1
Physical Skills: Athletics 1, Drive 1, Stealth 2
Social Skills: Empathy 1, Persuasion 1, Streetwise 3, Subterfuge 2
Specialties: Crafts (Photographie), Scènes de crime (Investigation), Stealth: Filature
Merits:
- Fast Reflexes •
- Danger Sense ••
- Contacts ••
- Resources ••
Willpower: 4
Morality: 7
Virtue: Justice. He cannot let a wrong stand, ever.
Vice: Envy
Size: 5
"""


def read(text):
    return GAME.read_text(text, BOOK)


def picks(text):
    return [(one.id, one.label, one.niveau) for one in read(BASE + text).sheet.atouts]


@pytest.mark.parametrize(
    "text", [FRENCH, ENGLISH, unicodedata.normalize("NFD", FRENCH).replace("\n", "\r\n")]
)
def test_a_stat_block_gives_the_same_character_as_its_file(text):
    reading = read(text)
    assert (reading.ignored, reading.differences) == ((), ())
    assert reading.sheet == character.parse(example("tenebres") | {"stage": "play"}).sheet


def test_a_printed_value_that_differs_is_reported_and_not_kept():
    reading = read(BASE + "Santé : 9, Défense 2, Volonté 1/4")
    assert reading.differences == ("Santé : le texte donne 9, le calcul 7 (Vigueur 2 + Taille 5).",)
    assert reading.sheet.overrides == {}


@pytest.mark.parametrize(
    ("line", "report"),
    [
        ("Compétences : Pilotage 3", "« Pilotage 3 » : passage non compris."),
        (
            "Disciplines : Célérité 1,\nVigueur 5",
            "« Disciplines : Célérité 1, Vigueur 5 » : rubrique inconnue.",
        ),
        ("Force 4", "« Force 4 » : déjà donné plus haut, avec une autre valeur."),
        ("Sport 99", "« Sport 99 » : valeur impossible."),
        ("Sport -1", "« Sport -1 » : valeur impossible."),
        ("Sport 2.5", "« Sport 2.5 » : valeur impossible."),
        ("Moralité 11", "« Moralité 11 » : valeur impossible."),
        ("Vice : Jalousie", "« Vice : Jalousie » : absent du catalogue."),
    ],
)
def test_what_is_not_understood_is_listed_and_changes_nothing(line, report):
    reading = read(BASE + line)
    assert (reading.ignored, reading.sheet) == ((report,), read(BASE).sheet)


def test_missing_attributes_are_named():
    (report,) = read(BASE.replace("Force 2", "")).ignored
    assert report == "Sans niveau dans le texte, donc à 1 : Force."


def test_atouts_as_books_print_them():
    assert picks(
        "Merits: Allies (Police) 2, Fighting Style: Boxing 3, Languages (Latin, Greek)"
    ) == [
        ("allies", "Police", 2),
        ("boxe", "", 3),
        ("langue", "Latin", 1),
        ("langue", "Greek", 1),
    ]
    assert picks("Atouts : Statut (Mairie 1, Presse ••), Langue : russe, Kung-fu 2") == [
        ("statut", "Mairie", 1),
        ("statut", "Presse", 2),
        ("langue", "russe", 1),
        ("kung_fu", "", 2),
    ]


def test_gear_and_derangements():
    text = "Derangements: Phobia (mild; 6; dogs)\nArmor: 1/2 (Kevlar vest)\nGear: Knife, old camera"
    sheet = read(BASE + text).sheet
    assert [(d.id, d.moralite, d.label) for d in sheet.derangements] == [("phobie", 6, "dogs")]
    assert (sheet.armure, sheet.armes[0].id) == ("gilet_en_kevlar", "couteau")
    assert sheet.equipement[0].nom == "old camera"


@pytest.mark.parametrize(
    "text", ["", "Il était une fois la Force 3.", '{"format": 1}', "x" * 50_001]
)
def test_other_texts_are_refused(text):
    with pytest.raises(Refusal, match="profil"):
        read(text)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.data())
def test_any_printed_character_reads_back(data):
    def draw(options):
        return data.draw(st.sampled_from(options))

    mark, gap, lines, wanted = draw(["", "•", "●"]), draw([", ", " ; ", "  ", ","]), [], {}
    for kind in (ATTRIBUTS, COMPETENCES, ATOUTS):
        entries = BOOK.all(kind)
        if kind is not ATTRIBUTS:
            entries = data.draw(st.lists(st.sampled_from(entries), unique=True, max_size=8))
        wanted[kind.id] = {e.id: draw(getattr(e, "levels", (1, 2, 3, 4, 5))) for e in entries}
        printed = [
            f"{draw([e.name, e.name.upper(), *e.aliases])} {mark * n or n}"
            for e, n in zip(entries, wanted[kind.id].values(), strict=True)
        ]
        line = f"{kind.label} : {gap.join(printed)}"
        lines += textwrap.wrap(
            line, draw([45, 70, 999]), break_on_hyphens=False, break_long_words=False
        )
    reading = read("\n".join(lines))
    sheet = reading.sheet
    atouts = {pick.id: pick.niveau for pick in sheet.atouts}
    assert [sheet.attributs, sheet.competences, atouts] == list(wanted.values())
    assert reading.ignored == ()


PIECES = [
    *"():,;[]•*\n=/.-",
    "Nom",
    "Vice",
    "Atouts",
    "Langue",
    "Sport",
    "Santé",
    "Armure",
    "7",
    "0",
]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from([*PIECES, "Spécialités", "Gear", " "]) | st.text(max_size=5)))
def test_noise_after_a_stat_block_never_breaks_the_reading(pieces):
    sheet = read(BASE + " ".join(pieces)).sheet
    assert set(sheet.attributs.values()) == {2}
    assert GAME.flaws(sheet, BOOK) == []


def test_a_page_copied_from_a_book():
    reading = read(
        BASE.replace("Dextérité", "Dex-\ntérité")
        + "Skills: Piloting 1, Juggling 2, Brawl 2, Sailing 1\n"
        + "Weapons/Attacks:\nGlock 17 (light pistol) 2 (L) 20/40/80\nArmor: 1/2 (thin Kevlar vest)"
    )
    assert reading.ignored == (
        "« Piloting 1, Juggling 2 » : passage non compris.",
        "« Sailing 1 » : passage non compris.",
        "« 2 (L) 20/40/80 » : passage non compris.",
    )
    assert reading.sheet.armes[0].id == "pistolet_semi_automatique"
    assert reading.sheet.armure == "gilet_en_kevlar"
