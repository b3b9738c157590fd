"""What the printed Teocali sheet shows."""

from dataclasses import asdict

from rules.state import Json
from rules.teocali import derived
from rules.teocali.acquis import skills, unnamed
from rules.teocali.aspects import effect, tabous
from rules.teocali.entries import ASPECTS, EVENEMENTS, HELD_ARMES, HELD_GRACES
from rules.teocali.state import TeocaliScene
from sheets.printing import parts
from sheets.printing.options import Options


def data(scene: TeocaliScene, options: Options) -> Json:
    book, rulings, targets = scene.book, scene.rulings, derived.targets(scene.book)
    sheet = scene.sheet.but(pertes={}) if options.pencil else scene.sheet
    initiative = derived.initiative(sheet, book)
    return {
        "identity": [("Tribu", ""), ("Rôle", "")] if options.blank else [],
        "aspects": [
            {
                "id": one.id,
                "name": one.name,
                "ceiling": options.written(sheet.ceiling(one.id)),
                "points": options.tracked(sheet.current(one.id)),
                "crise": one.crise,
                "in_crise": options.tracked(one.id in sheet.crises),
            }
            for one in book.all(ASPECTS)
        ],
        "acquis": [
            {"name": one.name, "value": options.written(one.level), "origin": one.origin}
            for one in skills(sheet, book).values()
        ],
        "unnamed": unnamed(sheet, book),
        "initiative": parts.value(initiative, options, "Corps + Sens + Se déplacer"),
        "oa": {"points": options.tracked(sheet.oa_left), "total": options.written(sheet.oa)},
        "graces": [
            parts.entry(
                one,
                value=f"puissance {one.puissance}",
                note=one.facette,
                details=[("Effet", one.bonuses(targets))],
            )
            for one in HELD_GRACES.all(sheet, book)
        ],
        "armes": [
            parts.entry(
                one, value=f"létalité {one.letalite}", details=[("Effet", one.bonuses(targets))]
            )
            for one in HELD_ARMES.all(sheet, book)
        ],
        "tabous": [asdict(one) for one in tabous(rulings)],
        "evenements": [
            {"name": one.name, "effect": effect(one), "origin": one.origin}
            for one in book.all(EVENEMENTS)
        ],
        "principes": sheet.principes,
        "historique": parts.history(sheet.historique),
        "faces": rulings.settings()["faces"].shown(rulings.faces),
        "sacrifice": {"free": rulings.sacrifice == "libre", "origin": rulings.origin("sacrifice")},
    }
