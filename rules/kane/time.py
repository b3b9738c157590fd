"""The end of a fight, the end of a scene, and the days after."""

from rules.actions import Actions, Args
from rules.kane import refunds
from rules.kane.fighter import Fighter
from rules.kane.state import KaneScene
from rules.kane.trackers import heal
from rules.text import of
from rules.time import Span

actions = Actions()
_MOST_WOUNDS = 99_999


def end_fight(scene: KaneScene) -> None:
    fighter = Fighter(scene)
    # A counter at its limit must not stop time for the whole table.
    fighter.update(blessures=min(fighter.state.wounds, _MOST_WOUNDS), blessures_fraiches=0)
    fighter.update(fureur=False, tient_prise=False, subit_prise=False)


def end_scene(scene: KaneScene) -> None:
    end_fight(scene)
    fighter = Fighter(scene)
    # A fallen Second Couteau has left the story.
    if not fighter.minion:
        fighter.update(sonne=0, hors_de_combat=False, epargne=False)


def recover(scene: KaneScene, span: Span) -> None:
    """End the scene and let the days heal, for a hero or a short-form NPC."""
    end_scene(scene)
    fighter, period = Fighter(scene), scene.rulings.jours_guerison
    state = fighter.state
    if period and span.nights and state.wounds and not state.mort:
        healed, days = divmod(state.convalescence + span.nights, period)
        fighter.update(convalescence=days)
        heal(scene, healed)
    elif not state.wounds:
        # An NPC's steppers erase wounds without a thought for the days already counted.
        fighter.update(convalescence=0)


def pass_time(scene: KaneScene, span: Span) -> None:
    recover(scene, span)
    rulings = scene.rulings
    if scene.sheet.mort:
        return
    if span.ends_game and rulings.retour_destin in ("seance", span.unit):
        refunds.refill(scene)


@actions.add("fin_du_combat", topic="temps", group="Fin du combat")
def close_fight(scene: KaneScene, args: Args) -> str:
    end_fight(scene)
    return f"Le combat {of(scene.name)} prend fin"


@actions.add("fin_de_scene", topic="temps")
def close_scene(scene: KaneScene, args: Args) -> str:
    end_scene(scene)
    return f"La scène s’achève pour {scene.name}"
