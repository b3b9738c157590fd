"""What the play page and the GM's card show of a character."""

from typing import Any

from rules.orpheus import alerts, derived, situation
from rules.orpheus.crucible.state import degree
from rules.orpheus.entries import ARMES
from rules.orpheus.parts import Round
from rules.orpheus.play import gear as items
from rules.orpheus.play import volonte
from rules.orpheus.reserves import VITALITE, VOLONTE
from rules.orpheus.state import BEATS_PER_XP, OrpheusScene, in_fight
from sheets.games.orpheus.controls import Control, control_for
from sheets.games.orpheus.powers import powers
from sheets.games.orpheus.rolls import usual_rolls

Context = dict[str, Any]


def trackers(scene: OrpheusScene) -> Context:
    sheet, book = scene.sheet, scene.book
    points, niveau = VITALITE.state(scene)
    will, will_niveau = VOLONTE.state(scene)
    values = situation.values(scene)
    return {
        "defense": values["defense"],
        "initiative": values["initiative"],
        "vitalite": points,
        "vitalite_niveau": niveau,
        "vitalite_pooled": VITALITE.pooled(scene),
        "volonte": will,
        "volonte_niveau": will_niveau,
        "volonte_caption": "commune, " * VOLONTE.pooled(scene) + f"sur {will_niveau}",
        "track": derived.track(sheet, book),
        "penalty": derived.wound_penalty(sheet, book),
        "visibility": alerts.presence(scene),
        "sensed": alerts.sensed(scene),
        "beats": sheet.beats % BEATS_PER_XP,
    }


def abilities(scene: OrpheusScene) -> Context:
    return {
        "alerts": alerts.alerts(scene, brief=True),
        "rolls": usual_rolls(scene),
        "combat": _combat(scene),
        "resolve": _resolve(scene),
        "powers": powers(scene.sheet, scene.book),
    }


def gear(scene: OrpheusScene) -> list[Context]:
    found = []
    for item in scene.sheet.equipement:
        weapon = scene.book.get(ARMES, item.arme) if item.arme else None
        line: Context = {"item": item, "name": items.item_name(item, scene.book), "weapon": weapon}
        if weapon:
            line |= {"profile": items.profile(weapon), "rounds": items.rounds_left(item, weapon)}
        found.append(line)
    return found


def _offered(*possible: tuple[object, str, str]) -> list[Control]:
    return [control_for(label, action) for applies, label, action in possible if applies]


def _combat(scene: OrpheusScene) -> list[Control]:
    sheet, book = scene.sheet, scene.book
    counts_turns = sheet.tour != Round() or sheet.scene.atteintes
    return _offered(
        (True, "Subir une attaque", "subir_attaque"),
        (True, "Défense −1", "attaque_recue"),
        (True, "Jet opposé", "jet_oppose"),
        (sheet.tour.assomme, "Reprendre connaissance", "reprendre_connaissance"),
        (True, "Soigner", "soigner"),
        (counts_turns and not in_fight(scene), "Nouveau tour", "nouveau_tour"),
        (sheet.scene.atteintes, "Lever un effet", "lever_atteinte"),
        (derived.abattu(sheet, book) and "fuite" not in sheet.usages, "Fuir ou se rendre", "fuir"),
        (derived.dying(sheet, book) and sheet.letal, "Une minute passe", "agonie"),
    )


def _resolve(scene: OrpheusScene) -> list[Control]:
    """The ways to spend or regain Volonté and Vitalité that have no button of their own."""
    anchors = [
        control_for(label, "jouer_ancre", ancre=anchor)
        for anchor, label in (("vertu", "Suivre sa vertu"), ("vice", "Céder à son vice"))
        if volonte.anchor_use(scene, anchor)[0] not in scene.sheet.usages
    ]
    return [
        control_for("Dépenser 1 Volonté", "depenser_volonte"),
        *anchors,
        *_offered(
            (True, "Pari permanent", "pari_permanent"),
            (
                degree(scene, "don_volonte") and not VOLONTE.pooled(scene),
                "Volonté d’un seul",
                "donner_volonte",
            ),
            (degree(scene, "pret"), "Prêter un trait", "preter"),
            (degree(scene, "puits"), "Communier", "communier"),
            (not scene.at_table, "Faire passer le temps", "temps_seul"),
        ),
    ]
