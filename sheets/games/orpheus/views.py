"""What Orpheus's templates need, page by page."""

from typing import Any

from django.utils.functional import SimpleLazyObject

from rules.dots import extended
from rules.dots.base import dot_game
from rules.dots.entries import COMPETENCES
from rules.orpheus import creation
from rules.orpheus.entries import HORREURS, LAMENTS, SHADES, SOUILLURES
from rules.orpheus.ghosts.state import Ghost, ghost_of, on_stage
from rules.orpheus.horreurs import pack, wording
from rules.orpheus.state import BEATS_PER_XP, OrpheusScene
from rules.text import listing, of
from sheets.characters import dots
from sheets.games.orpheus import crucible, play

Context = dict[str, Any]
_CARD_ACTIONS = (("degats", "Dégâts"), ("manifester_souillure", "Souillures"))


def card_actions(scene: OrpheusScene) -> list[tuple[str, str]]:
    return list(_CARD_ACTIONS)


def context(page: str, scene: OrpheusScene) -> Context:
    if page == "carte":
        return play.trackers(scene) | {"card_actions": _CARD_ACTIONS}
    if page == "jeu":
        tasks = [(task, extended.progress(task)) for task in scene.sheet.etendus]
        return play.trackers(scene) | play.abilities(scene) | {"tasks": tasks}
    if page == "fiche":
        return _sheet(scene) | {
            "gear": play.gear(scene),
            "laments": scene.book.all(LAMENTS),
            "from_crucible": crucible.acting(scene),
        }
    if page == "progression":
        earned, beats = divmod(scene.sheet.beats, BEATS_PER_XP)
        return dots.advancement(scene) | {"beats": beats, "beats_xp": earned}
    if page == "crucible":
        return crucible.sheet(scene) | crucible.market(scene) if scene.at_table else {}
    if page == "table":
        return crucible.sheet(scene) | {
            "known_ghosts": SimpleLazyObject(lambda: _known_ghosts(scene)),
            "offer_examples": pack.is_worth_offering(scene.book),
        }
    if page.startswith("creation/"):
        return _sheet(scene) | _choices(scene)
    return {}


def _known_ghosts(scene: OrpheusScene) -> list[tuple[str, Ghost]]:
    known = [(npc.name, ghost_of(npc).known()) for npc in on_stage(scene).values()]
    return [(name, ghost) for name, ghost in known if ghost != Ghost()]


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
        "formation": sheet.formation,
        "held_atouts": dots.atouts(scene, held_only=True),
        "shade": book.get(SHADES, sheet.shade) if sheet.shade else None,
        "lament": book.get(LAMENTS, sheet.lament) if sheet.lament else None,
        "approche": book.get(COMPETENCES, sheet.approche) if sheet.approche else None,
        "horreurs": [book.get(HORREURS, id) for id in sheet.horreurs],
        "horreur_details": {
            id: wording.details(book.get(HORREURS, id), book) for id in sheet.horreurs
        },
        "souillures": [book.get(SOUILLURES, id) for id in sheet.souillures],
    }


def _choices(scene: OrpheusScene) -> Context:
    sheet, book = scene.sheet, scene.book

    def offered(kind: Any, held: tuple[str, ...]) -> list[Any]:
        return [e for e in book.catalogue.all(kind, hidden=True) if not e.hidden or e.id in held]

    approches = book.get(SHADES, sheet.shade).approches if sheet.shade else ()
    shades = offered(SHADES, (sheet.shade,))
    sources = {
        id: f"{rank} {of(shade.name)}"
        for shade in shades
        for rank, id in zip(("première", "seconde"), shade.horreurs, strict=True)
    }
    own = book.get(SHADES, sheet.shade).horreurs if sheet.shade else ()
    horreurs = [
        (h, sources.get(h.id, ""), creation.horreur_obstacle(sheet, book, h))
        for h in offered(HORREURS, sheet.horreurs)
    ]
    # The Shade's own first, and those that are closed last.
    horreurs.sort(key=lambda one: (*own, one[0].id).index(one[0].id) + bool(one[2]))
    return {
        "atouts": dots.atouts(scene),
        "shortfalls": dot_game(scene).shortfalls(sheet, book),
        "formations": [[book.get(COMPETENCES, id) for id in ids] for ids in creation.FORMATIONS],
        "all_shades": [
            (
                shade,
                listing(book.get(HORREURS, id).name for id in shade.horreurs),
                listing((book.get(COMPETENCES, id).name for id in shade.approches), "ou"),
            )
            for shade in shades
        ],
        "all_laments": book.all(LAMENTS),
        "approches": [book.get(COMPETENCES, id) for id in approches],
        "all_horreurs": horreurs,
        "all_souillures": offered(SOUILLURES, sheet.souillures),
    }
