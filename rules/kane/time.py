"""The end of a fight, the end of a scene, and the days after."""

from rules.actions import Actions, Args
from rules.kane.fighter import Fighter
from rules.kane.state import KaneScene
from rules.kane.trackers import heal
from rules.text import of
from rules.time import Span

actions = Actions()


def end_fight(scene: KaneScene) -> None:
    fighter = Fighter(scene)
    fighter.update(blessures=fighter.state.wounds, blessures_fraiches=0)
    fighter.update(fureur=False, tient_prise=False, subit_prise=False)


def end_scene(scene: KaneScene) -> None:
    end_fight(scene)
    fighter = Fighter(scene)
    # A fallen Second Couteau has left the story.
    if not fighter.minion:
        fighter.update(sonne=0, hors_de_combat=False, epargne=False)


def pass_time(scene: KaneScene, span: Span) -> None:
    end_scene(scene)
    sheet, rulings = scene.sheet, scene.rulings
    if sheet.mort:
        return
    if rulings.jours_guerison and span.nights and sheet.wounds:
        healed, days = divmod(sheet.convalescence + span.nights, rulings.jours_guerison)
        scene.update(convalescence=days)
        heal(scene, healed)
    if span.ends_game and rulings.retour_destin in ("seance", span.unit):
        scene.update(destin_depense=0)


@actions.add("fin_du_combat", topic="temps", group="Fin du combat")
def close_fight(scene: KaneScene, args: Args) -> str:
    end_fight(scene)
    return f"Le combat {of(scene.name)} prend fin"


@actions.add("fin_de_scene", topic="temps")
def close_scene(scene: KaneScene, args: Args) -> str:
    end_scene(scene)
    return f"La scène s’achève pour {scene.name}"
