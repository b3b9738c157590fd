"""What the printed Monde des Ténèbres sheet shows."""

from rules.bonuses import marked
from rules.catalogue import Entry
from rules.dots.entries import COMPETENCES
from rules.state import Json
from rules.tenebres import attacks, derived, gear, health
from rules.tenebres.entries import (
    ARMES,
    ARMURES,
    DERANGEMENTS,
    GROUP_ORDER,
    PECHES,
    VERTUS,
    VICES,
)
from rules.tenebres.morality import sin_dice
from rules.tenebres.state import HIGHEST_MORALITE, TenebresScene
from rules.text import signed
from rules.wounds import SEVERITIES
from sheets.printing import dots, parts
from sheets.printing.options import Options

_FORMULAS = {
    "defense": "Dextérité ou Astuce (la plus basse)",
    "initiative": "Dextérité + Calme",
    "vitesse": "Force + Dextérité + 5",
    "taille": "5 pour un adulte",
}


def data(scene: TenebresScene, options: Options) -> Json:
    sheet, book, rulings = scene.sheet, scene.book, scene.rulings
    values = (derived.unwounded if options.pencil else derived.derived)(sheet, book)
    points, niveau = derived.volonte(sheet, book)
    nature = {
        kind.singular: book.get(kind, id)
        for kind, id in ((VERTUS, sheet.vertu), (VICES, sheet.vice))
        if id
    }
    identity = [(name, nature[name].name if name in nature else "") for name in ("Vertu", "Vice")]
    return {
        "identity": [("Concept", ""), *identity] if options.blank else identity,
        "attributs": _ordered(dots.attributes(scene)),
        "competences": _ordered(dots.skills(scene)),
        "derived": [parts.value(values[id], options, text) for id, text in _FORMULAS.items()],
        "sante": parts.wounds(derived.track(sheet, book), options),
        "volonte": {"niveau": options.written(niveau), "points": options.tracked(points)},
        "moralite": options.written(sheet.moralite),
        "ladder": _ladder(scene),
        "xp": options.tracked(sheet.xp),
        "nature": [parts.entry(entry, note=name) for name, entry in nature.items()],
        "atouts": dots.atouts(scene, options),
        "manoeuvres": [
            _with_effect(scene, one) for one in derived.manoeuvres(sheet, book) if one.atout
        ],
        "derangements": [
            _with_effect(scene, book.get(DERANGEMENTS, one.id), one.label)
            for one in sheet.derangements
        ],
        "healing": [health.duration(health.healing_time(sheet, book, s)) for s in SEVERITIES],
        "untrained": [rulings.inexperience, rulings.inexperience_mentale],
        "effort": rulings.bonus_volonte,
        "bullets": {"origin": rulings.origin("defense_contre_tirs")},
        "all_out": {
            "origin": rulings.origin("attaque_totale_expose"),
            "exposes": rulings.attaque_totale_expose,
        },
        "dodges_bullets": rulings.defense_contre_tirs,
    } | _gear(scene, options)


def _with_effect(scene: TenebresScene, entry: Entry, note: str = "") -> Json:
    return parts.entry(entry, note=note, details=[parts.effect(scene, entry)])


def _ordered(groups: list[Json]) -> list[Json]:
    return sorted(groups, key=lambda group: GROUP_ORDER.index(group["id"]))


def _ladder(scene: TenebresScene) -> list[Json]:
    sins = scene.book.all(PECHES)
    return [
        {
            "niveau": level,
            "name": ", ".join(sin.name for sin in sins if sin.niveau == level),
            "dice": sin_dice(level),
        }
        for level in range(HIGHEST_MORALITE, 0, -1)
    ]


def _gear(scene: TenebresScene, options: Options) -> Json:
    sheet, book, weapons = scene.sheet, scene.book, []
    for weapon in sheet.armes:
        entry, left = book.get(ARMES, weapon.id), gear.rounds(weapon, book)
        pool = attacks.plain_pool(scene, weapon)
        weapons.append(
            {
                "name": gear.weapon_name(weapon, book),
                "origin": entry.origin,
                "pool": pool.label,
                "summary": gear.weapon_summary(entry),
                "rounds": "" if left is None or options.pencil else str(left),
            }
        )
    armure = book.get(ARMURES, sheet.armure) if sheet.armure else None
    items = [
        f"{item.nom} ({book.get(COMPETENCES, item.competence).name} {signed(item.bonus)})"
        if item.competence and item.bonus
        else item.nom
        for item in sheet.equipement
    ]
    armour = (
        marked(f"{armure.name} : {gear.armour_summary(armure)}", armure.origin) if armure else ""
    )
    if armure and armure.modifiers:
        armour += f" ; {scene.game.effect_of(armure, book)}"
    return {"armes": weapons, "armure": armour, "equipement": " ; ".join(items)}
