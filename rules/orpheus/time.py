"""What time does to a sheet: upkeep, rest, healing, and what comes back."""

from rules.dots.advancement import record_xp
from rules.orpheus import derived, healing, prompts, situation, surfacing
from rules.orpheus.entries import SOUILLURES
from rules.orpheus.parts import Moment, Round
from rules.orpheus.reserves import VITALITE, VOLONTE
from rules.orpheus.state import MOST_BEATS, OrpheusScene, set_clocks
from rules.orpheus.trackers import hurt, set_wounds
from rules.rolls import Offer
from rules.time import Span


def pass_time(scene: OrpheusScene, span: Span) -> None:
    days = span.nights or span.hours // 24
    _settle_souillures(scene, days)
    scene.update(tour=Round(), scene=Moment())
    if span.hours and scene.sheet.projete:
        _projected(scene, span.hours)
    elif span.hours:
        rate = 1 + situation.amount(scene, "recuperation")
        VITALITE.refill(scene, max(0, rate) * span.hours)
        _heal(scene, span.hours * 60)
    VOLONTE.refill(scene, span.nights)
    over = {
        "scene": True,
        "jour": days or span.unit == "chapitre",
        "seance": span.ends_game,
        "chapitre": span.unit == "chapitre",
    }
    sheet = scene.sheet
    scene.update(
        usages={key: period for key, period in sheet.usages.items() if not over[period]},
        doses={id: spent - days for id, spent in sheet.doses.items() if spent > days},
    )
    if span.unit == "chapitre":
        scene.update(volonte_depensee=0, faveurs={})
    if span.ends_game and not sheet.npc:
        scene.update(beats=min(sheet.beats + 1, MOST_BEATS))
        if span.award:
            record_xp(
                scene, span.award, "Fin de chapitre" if span.unit == "chapitre" else "Fin de séance"
            )


def _projected(scene: OrpheusScene, hours: int) -> None:
    sheet, rest = scene.sheet, scene.sheet.horloges.repos
    start, niveau = VITALITE.state(scene)
    points, bruises = start, 0
    for _ in range(hours):
        if sheet.lament == "skimmer":
            if points and sheet.entretien == "vitalite":
                points -= 1
            else:
                bruises += 1
        rest += 1
        if rest >= scene.rulings.heures_repos:
            points, rest = points + (points < niveau), 0
    VITALITE.lose(scene, max(0, start - points))
    VITALITE.refill(scene, max(0, points - start))
    # Three marks a box take any track to its end.
    hurt(scene, "contondant", min(bruises, 3 * derived.track(sheet, scene.book).boxes))
    set_clocks(scene, repos=rest)


def _heal(scene: OrpheusScene, minutes: int) -> None:
    sheet, book = scene.sheet, scene.book
    if derived.dead(sheet, book) or derived.dying(sheet, book):
        scene.note("Pas de guérison sans premiers soins")
        return
    before = healing.Recovery(derived.track(sheet, book), sheet.absorbe, sheet.horloges.guerison)
    after = healing.rested(before, minutes)
    scene.update(absorbe=after.absorbed)
    set_wounds(scene, after.track)
    set_clocks(scene, guerison=after.progress)


def _settle_souillures(scene: OrpheusScene, days: int) -> None:
    """Each stretch of time has its own bleeding and its own hunger, so these prompts add up."""
    for shown in scene.sheet.manifestees:
        entry = scene.book.get(SOUILLURES, shown.id)
        if days and entry.bleeds:
            offer = Offer(label="Subir 4 létaux", action="saignee_manquee")
            heading = f"{entry.name} : deux saignées par jour"
            scene.propose(heading, [offer], text="À défaut :", fleeting=False)
    hunger = situation.amount(scene, "faim")
    surfacing.end_scene(scene)
    # Only what outlasts the scene goes hungry for days.
    hunger = max(hunger, situation.amount(scene, "faim") * 3 * days)
    for shown in scene.sheet.manifestees:
        end = Offer(label="La résorber", action="resorber", args={"id": shown.id})
        heading = still_shown(scene.book.get(SOUILLURES, shown.id).name)
        prompts.point_out(scene, heading, end, "Une Souillure ne dure en principe qu’un tour.")
    lost = min(hunger, VITALITE.points(scene), 99)
    if lost > 0:
        offer = Offer(label=f"Perdre {lost} Vitalité", action="jeuner", args={"de": -lost})
        text = "Sauf si le personnage a mangé."
        scene.propose("La faim ronge", [offer], text=text, fleeting=False)


def still_shown(name: str) -> str:
    return f"Souillure toujours manifestée : {name}"
