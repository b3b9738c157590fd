"""What the printed Orpheus sheet shows."""

from rules.dots.entries import COMPETENCES
from rules.orpheus import derived
from rules.orpheus.entries import HORREURS, LAMENTS, SHADES, SOUILLURES
from rules.orpheus.state import BEATS_PER_XP, OrpheusScene
from rules.state import Json
from sheets.printing import dots, parts
from sheets.printing.options import Options

_FORMULAS = {
    "defense": "Dextérité ou Astuce (la plus basse) + Sports",
    "initiative": "Dextérité + Calme + arme",
    "vitesse": "Force + Dextérité + 5",
    "taille": "5 pour un adulte",
}


def data(scene: OrpheusScene, options: Options) -> Json:
    sheet, book = scene.sheet, scene.book
    values = derived.derived(sheet, book)
    approche = book.get(COMPETENCES, sheet.approche).name if sheet.approche else ""
    horreurs = [book.get(HORREURS, id) for id in sheet.horreurs]
    souillures = [book.get(SOUILLURES, id) for id in sheet.souillures]
    identity = [
        ("Concept", sheet.concept),
        ("Approche", approche),
        ("Vertu", ", ".join(sheet.vertus)),
        ("Vice", ", ".join(sheet.vices)),
    ]
    return {
        "identity": identity + ([("Shade", ""), ("Lament", "")] if options.blank else []),
        "attributs": dots.attributes(scene),
        "competences": dots.skills(scene),
        "derived": [parts.value(values[id], options, text) for id, text in _FORMULAS.items()],
        "aspirations": sheet.aspirations,
        "nature": _nature(scene),
        "horreurs": [parts.entry(one, details=[("Effets", one.effects)]) for one in horreurs],
        "souillures": [parts.entry(one, details=[("Revers", one.drawback)]) for one in souillures],
        "atouts": dots.atouts(scene, options),
    } | _trackers(scene, options)


def _trackers(scene: OrpheusScene, options: Options) -> Json:
    sheet, book = scene.sheet, scene.book
    volonte, niveau = derived.volonte(sheet, book)
    return {
        "vitalite": {
            "niveau": options.written(sheet.vitalite),
            "points": options.tracked(sheet.vitalite_points),
            "total": derived.highest_vitalite(sheet),
        },
        "rancoeur": {
            "niveau": options.written(sheet.rancoeur_niveau),
            "points": options.tracked(sheet.rancoeur_points),
        },
        "volonte": {"niveau": options.written(niveau), "points": options.tracked(volonte)},
        "sante": parts.wounds(derived.track(sheet, book), options),
        "projete": options.tracked(sheet.projete),
        "beats": options.tracked(sheet.beats % BEATS_PER_XP),
        "xp": options.tracked(sheet.xp),
    }


def _nature(scene: OrpheusScene) -> list[Json]:
    sheet, book, found = scene.sheet, scene.book, []
    if sheet.shade:
        shade = book.get(SHADES, sheet.shade)
        forms = [(f"Manifestation {n}", text) for n, text in enumerate(shade.manifestations)]
        found.append(parts.entry(shade, note=shade.french, details=forms))
    if sheet.lament:
        lament = book.get(LAMENTS, sheet.lament)
        sides = [("Avantage", lament.advantage), ("Inconvénient", lament.drawback)]
        found.append(parts.entry(lament, details=sides))
    return found
