"""What the printed Orpheus sheet shows."""

from rules.dots.entries import COMPETENCES
from rules.orpheus import derived, situation
from rules.orpheus.entries import ARMES, HORREURS, LAMENTS, SHADES, SOUILLURES
from rules.orpheus.horreurs import wording
from rules.orpheus.play import gear
from rules.orpheus.state import BEATS_PER_XP, OrpheusScene
from rules.state import Json
from rules.text import figure
from sheets.games.orpheus import crucible
from sheets.printing import dots, parts
from sheets.printing.options import Options

RECORD = "Fiche du Crucible"
_FORMULAS = {
    "defense": "Dextérité ou Astuce (la plus basse) + Sports",
    "initiative": "Dextérité + Calme + arme",
    "vitesse": "Force + Dextérité + {base}",
    "taille": "5 pour un adulte",
    "armure": "",
}
_TRACKED = {"volonte": "Détermination + Calme", "sante": "Endurance + Taille"}


def data(scene: OrpheusScene, options: Options) -> Json:
    if options.pencil:
        scene = parts.at_rest(scene)
    sheet, book = scene.sheet, scene.book
    values = situation.shown_values(scene)
    approche = book.get(COMPETENCES, sheet.approche).name if sheet.approche else ""
    horreurs = [book.get(HORREURS, id) for id in sheet.horreurs]
    souillures = [book.get(SOUILLURES, id) for id in sheet.souillures]
    shown = {one.id for one in sheet.manifestees}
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
        "derived": [
            parts.value(values[id], options, text.format(base=scene.rulings.base_vitesse))
            for id, text in _FORMULAS.items()
            if id in values
        ],
        "aspirations": sheet.aspirations,
        "nature": _nature(scene),
        "horreurs": [
            parts.entry(one, details=[*wording.details(one, scene.book), parts.effect(scene, one)])
            for one in horreurs
        ],
        "souillures": [
            parts.entry(
                one,
                note="manifestée" * (one.id in shown),
                details=[("Revers", one.drawback), parts.effect(scene, one)],
            )
            for one in souillures
        ],
        "atouts": dots.atouts(scene, options),
        "crucible": [
            parts.text(one.holding.nom, details=[("Effet", one.effect)]) | {"origin": one.origin}
            for one in crucible.acting(scene)
        ],
        "armes": _weapons(scene, options),
        "objets": [
            parts.text(
                gear.item_name(item, book),
                item.note,
                note=f"× {item.quantite}" * (item.quantite != 1),
            )
            for item in sheet.equipement
            if not item.arme or item.note or item.quantite != 1
        ],
    } | _trackers(scene, options)


def record(scene: OrpheusScene, options: Options) -> Json:
    """The Crucible."""
    shown = crucible.sheet(scene)

    def held(group: list[crucible.Held]) -> list[Json]:
        return [
            parts.text(
                one.holding.nom,
                one.text,
                value=str(one.holding.points),
                details=[("Effet", one.effect), ("Précision", one.holding.note)]
                + [
                    (
                        f"{o.holding.nom} ({o.holding.points})",
                        " ".join(filter(None, (o.text, o.effect, o.holding.note))) or "—",
                    )
                    for o in one.options
                ],
            )
            | {"origin": one.origin}
            for one in group
        ]

    return {
        "name": shown["crucible"].nom,
        "subtitle": "La fiche commune du groupe",
        "cagnotte": options.tracked(shown["crucible"].cagnotte),
        "credit": options.tracked(shown["crucible"].credit),
        "mise": scene.rulings.mise_crucible,
        "membres": [
            {"name": m.name, "part": options.tracked(m.share), "camp": m.camp}
            for m in shown["members"]
        ],
        "reserves": [
            {"label": label, "points": options.tracked(points), "niveau": niveau}
            for label, points, niveau in shown["pools"]
        ],
        "ressources": shown["ressources"],
        "atouts": held(shown["crucible_atouts"]),
        "faiblesses": held(shown["crucible_faiblesses"]),
    }


def _weapons(scene: OrpheusScene, options: Options) -> list[list[str]]:
    rows = []
    for item in scene.sheet.equipement:
        if item.arme:
            weapon = scene.book.get(ARMES, item.arme)
            left = "" if options.pencil else f"{gear.rounds_left(item, weapon)} "
            figures = (weapon.damage, weapon.initiative, weapon.force, weapon.size)
            rows.append(
                [
                    gear.item_name(item, scene.book),
                    *map(figure, figures),
                    "/".join(map(str, weapon.ranges)) * bool(weapon.range),
                    f"{left}sur {weapon.magazine}" * bool(weapon.magazine),
                    f"{weapon.text} {scene.game.effect_of(weapon, scene.book)}".strip(),
                ]
            )
    return rows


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
        "formules": {id: _formula(scene, options, id) for id in _TRACKED},
        "sante": parts.wounds(derived.track(sheet, book), options),
        "projete": options.tracked(sheet.projete),
        "beats": options.tracked(sheet.beats % BEATS_PER_XP),
        "xp": options.tracked(sheet.xp),
    }


def _formula(scene: OrpheusScene, options: Options, id: str) -> str:
    """The usual words, unless something besides the two traits bears on the value."""
    value = derived.derived(scene.sheet, scene.book)[id]
    if len(value.terms) == 2 and not value.conditions:
        return _TRACKED[id]
    return str(parts.value(value, options, _TRACKED[id])["formula"])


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
