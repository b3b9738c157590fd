"""What passing time heals, gives back and resets."""

from rules.bonuses import marked
from rules.dots.advancement import record_xp
from rules.tenebres import conditions, defence, health, volonte
from rules.tenebres.entries import ATOUTS
from rules.tenebres.state import TenebresScene
from rules.time import Span


def pass_time(scene: TenebresScene, span: Span) -> None:
    defence.new_round(scene)
    conditions.end_scene(scene)
    health.recover(scene, span.hours * 60)
    sheet, rulings = scene.sheet, scene.rulings
    if any(trouble.crise for trouble in sheet.derangements):
        scene.note("Fin de la crise")
    scene.update(
        derangements=[trouble.but(crise=False) for trouble in sheet.derangements],
        delais={key: left - span.hours for key, left in sheet.delais.items() if left > span.hours},
        progres={
            key: n for key, n in sheet.progres.items() if key not in ("meditation", "secours")
        },
        medite=sheet.medite and not span.nights,
    )
    _restore_uses(scene, span)
    if volonte.regain(scene, span.nights * rulings.volonte_nuit):
        scene.note(marked("Le sommeil rend de la Volonté", rulings.origin("volonte_nuit")))
    if span.unit == "chapitre" and rulings.volonte_chapitre and volonte.regain(scene):
        scene.note(marked("Le chapitre rend toute la Volonté", rulings.origin("volonte_chapitre")))
    if span.award:
        record_xp(
            scene, span.award, f"Fin de {'chapitre' if span.unit == 'chapitre' else 'séance'}"
        )


def _restore_uses(scene: TenebresScene, span: Span) -> None:
    ended = {"", "scene", span.unit, "seance" if span.ends_game else ""}
    uses = {"vice": ("Vice", "scene"), "vertu": ("Vertu", "seance")}
    uses |= {a.id: (a.name, a.usage) for a in scene.book.catalogue.all(ATOUTS, hidden=True)}
    kept = []
    for id in scene.sheet.utilises:
        name, period = uses.get(id, ("", ""))
        if period not in ended:
            kept.append(id)
        elif name:
            scene.note(f"{name} peut resservir")
    scene.update(utilises=kept)
