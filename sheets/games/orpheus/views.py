"""What Orpheus's templates need, page by page."""

from typing import Any

from rules.dots.entries import COMPETENCES
from rules.orpheus import alerts, creation, derived
from rules.orpheus.entries import HORREURS, LAMENTS, SHADES, SOUILLURES
from rules.orpheus.state import OrpheusScene
from sheets.characters import dots

Context = dict[str, Any]


def context(page: str, scene: OrpheusScene) -> Context:
    if page in ("jeu", "carte"):
        return _trackers(scene)
    if page == "fiche":
        return _sheet(scene)
    if page == "progression":
        return dots.advancement(scene)
    if page.startswith("creation/"):
        return _sheet(scene) | _choices(scene)
    return {}


def _trackers(scene: OrpheusScene) -> Context:
    sheet, book = scene.sheet, scene.book
    volonte, volonte_niveau = derived.volonte(sheet, book)
    return {
        "volonte": volonte,
        "volonte_niveau": volonte_niveau,
        "track": derived.track(sheet, book),
        "penalty": derived.wound_penalty(sheet, book),
        "visibility": alerts.visibility(sheet.vitalite_points) if sheet.projete else None,
    }


def _sheet(scene: OrpheusScene) -> Context:
    sheet, book = scene.sheet, scene.book
    ideas = {"vertus": creation.VERTUS, "vices": creation.VICES, "aspirations": ()}
    anchors = []
    for field, wanted in creation.anchors(sheet).items():
        lines = list(getattr(sheet, field))
        lines += [""] * (wanted - len(lines))
        for rank, text in enumerate(lines):
            label = field.removesuffix("s").capitalize() + (
                f" {rank + 1}" if len(lines) > 1 else ""
            )
            anchors.append(
                {"field": field, "rank": rank, "label": label, "text": text, "ideas": ideas[field]}
            )
    return dots.traits(scene, sheet.formation) | {
        "anchors": anchors,
        "held_atouts": dots.atouts(scene, held_only=True),
        "shade": book.get(SHADES, sheet.shade) if sheet.shade else None,
        "lament": book.get(LAMENTS, sheet.lament) if sheet.lament else None,
        "approche": book.get(COMPETENCES, sheet.approche) if sheet.approche else None,
        "horreurs": [book.get(HORREURS, id) for id in sheet.horreurs],
        "souillures": [book.get(SOUILLURES, id) for id in sheet.souillures],
    }


def _choices(scene: OrpheusScene) -> Context:
    sheet, book = scene.sheet, scene.book

    def offered(kind: Any, held: tuple[str, ...]) -> list[Any]:
        return [e for e in book.catalogue.all(kind, hidden=True) if not e.hidden or e.id in held]

    approches = book.get(SHADES, sheet.shade).approches if sheet.shade else ()
    horreurs = [
        (h, creation.horreur_obstacle(sheet, book, h)) for h in offered(HORREURS, sheet.horreurs)
    ]
    return {
        "atouts": dots.atouts(scene),
        "formations": [[book.get(COMPETENCES, id) for id in ids] for ids in creation.FORMATIONS],
        "all_shades": offered(SHADES, (sheet.shade,)),
        "all_laments": book.all(LAMENTS),
        "approches": [book.get(COMPETENCES, id) for id in approches],
        "all_horreurs": sorted(horreurs, key=lambda pair: bool(pair[1])),
        "all_souillures": offered(SOUILLURES, sheet.souillures),
    }
