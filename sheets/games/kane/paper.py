"""What the printed Solomon Kane sheet shows."""

from rules.kane import derived
from rules.kane.dice import odds
from rules.kane.entries import HELD, TRAITS
from rules.kane.rulings import DERIVED_NAMES
from rules.kane.state import KaneScene
from rules.state import Json
from rules.text import percent
from rules.values import Value
from sheets.printing import parts
from sheets.printing.options import Options

_STATES = {
    "fureur": "Fureur guerrière",
    "tient_prise": "Prise tenue",
    "subit_prise": "Prise subie",
    "hors_de_combat": "Hors de combat",
    "mort": "Mort",
}


def _trait(value: Value, text: str, options: Options) -> Json:
    """A Trait that nothing changes has no formula worth printing, and shows what it is for."""
    printed = parts.value(value, options, text)
    return printed if value.sources else printed | {"formula": text}


def data(scene: KaneScene, options: Options) -> Json:
    book, rulings = scene.book, scene.rulings
    sheet = scene.sheet
    if options.pencil:
        sheet = sheet.but(blessures=0, blessures_fraiches=0, sonne=0)
    values, traits = derived.derived(sheet, book), derived.traits(sheet, book)
    points, reserve = derived.destin(sheet, book)
    return {
        "identity": [("Concept", ""), ("Patrie", "")] if options.blank else [],
        "traits": [_trait(traits[trait.id], trait.text, options) for trait in book.all(TRAITS)],
        "derived": [
            parts.value(values[id], options, derived.recipe(rulings, id)) for id in DERIVED_NAMES
        ],
        "destin": {
            "points": options.tracked(points),
            "total": reserve,
            "origin": values["destin"].origin,
        },
        "fraiches": options.tracked(sheet.blessures_fraiches),
        "blessures": options.tracked(sheet.blessures),
        "sonne": options.tracked(sheet.sonne),
        "states": [(label, options.tracked(getattr(sheet, id))) for id, label in _STATES.items()],
        "avantages": [
            parts.entry(one, details=[("Effet", one.bonuses(derived.TARGETS))])
            for one in HELD.all(sheet, book)
        ],
        "equipement": sheet.equipement,
        "historique": parts.history(sheet.historique),
        "dice": {"name": rulings.des, "origin": rulings.origin("des")},
        "odds": [(n, percent(float(odds(n, rulings.des).success))) for n in range(3, 13)],
        "prouesse": rulings.malus_prouesse,
        "prise": rulings.bonus_prise,
    }
