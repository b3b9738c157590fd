"""The Souillure Martyr, which gives back the last attack that its owner took."""

from rules.errors import Refusal
from rules.orpheus import derived, rolls, surfacing
from rules.orpheus.parts import LastBlow
from rules.orpheus.state import OrpheusBook, OrpheusScene, OrpheusSheet, set_moment, set_round
from rules.rolls import Offer

ID = "martyr"


def remember(scene: OrpheusScene, blow: LastBlow) -> None:
    """Even before the Souillure is out. The end of the scene forgets it."""
    if ID in scene.sheet.souillures:
        set_moment(scene, dernier_coup=blow)


def blow(sheet: OrpheusSheet, book: OrpheusBook) -> LastBlow:
    """What a touch inflicts, before the successes of its own roll."""
    if sheet.scene.dernier_coup:
        return sheet.scene.dernier_coup
    force = derived.attributes(sheet, book)["force"].total
    return LastBlow.parse({"degats": min(force, 99), "type": book.rulings.degats_sans_arme})


def use(scene: OrpheusScene) -> None:
    if not surfacing.is_fighting(scene):
        return
    if scene.sheet.tour.martyr:
        raise Refusal("Martyr ne sert qu’une fois par tour.")
    set_round(scene, martyr=True)


def after_botch(scene: OrpheusScene, roll: str) -> None:
    last = scene.sheet.scene.dernier_coup
    if last is None or not surfacing.is_shown(scene, ID):
        return
    args = last.model_dump(exclude={"succes"}) | {
        "total": rolls.FIRST_SUCCESS + rolls.STEP * (last.succes - 1),
        "parade": "aucune",
    }
    offer = Offer(label="Subir à nouveau le dernier coup", action="subir_attaque", args=args)
    scene.propose("Martyr se retourne contre vous", [offer], roll=roll, fleeting=False)
