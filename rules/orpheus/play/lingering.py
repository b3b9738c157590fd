"""How an affliction starts, runs from turn to turn and ends, on a sheet or a short-form NPC."""

from typing import Annotated

from pydantic import Field

from rules.actions import Actions, Args
from rules.bonuses import marked
from rules.draft import Draft
from rules.errors import Refusal
from rules.fight import fighter, is_hidden
from rules.forms import Checks, Form, Option
from rules.orpheus import afflictions, derived, npc_health, surfacing
from rules.orpheus.afflictions import NAMES, TURNS, VENOM, Afflictions
from rules.orpheus.parts import Affliction
from rules.orpheus.play import damage
from rules.orpheus.play.damage import Blow
from rules.orpheus.state import OrpheusScene, OrpheusSheet, set_moment
from rules.records import Fight, Npc, Place
from rules.rolls import Offer, Prompt
from rules.state import Int, Short
from rules.text import count, listing, of
from rules.values import Alert
from rules.wounds import Severity, wounds

actions = Actions()
_LAST_TURN = 99
_SWARM_DETAIL = f" − {NAMES['infestation']} {-afflictions.INITIATIVE}"


def is_short(scene: OrpheusScene) -> bool:
    return scene.find(Npc, scene.id) is not None


def held(scene: OrpheusScene) -> Afflictions:
    if is_short(scene):
        return afflictions.of_npc(scene.npc)
    return scene.sheet.scene.atteintes


def _store(scene: OrpheusScene, after: Afflictions) -> None:
    before = held(scene)
    if after == before:
        return
    if is_short(scene):
        scene.put(scene.id, afflictions.on_npc(scene.npc, after))
    else:
        set_moment(scene, atteintes=after)
    swarm = ("infestation" in after) - ("infestation" in before)
    if swarm:
        _move_in_order(scene, swarm * afflictions.INITIATIVE)


def _moved(place: Place, amount: int) -> Place:
    detail = place.detail.replace(_SWARM_DETAIL, "")
    if amount < 0:
        detail += _SWARM_DETAIL
    return place.but(score=place.score + amount, detail=detail)


def _move_in_order(scene: OrpheusScene, amount: int) -> None:
    fight = scene.shared(Fight)
    order = [_moved(place, amount) if place.ref == scene.id else place for place in fight.order]
    if tuple(order) != fight.order:
        scene.share(fight.but(order=order))


def fixed_blow(scene: OrpheusScene, severity: Severity, amount: int) -> Blow:
    """A set number of wounds. On a spirit, the first is the blow and the others are its bonus."""
    spirit = npc_health.is_spirit(scene.npc) if is_short(scene) else scene.sheet.projete
    if spirit:
        return Blow(type=severity, bonus=amount - 1)
    return Blow(type=severity, nombre=amount)


def wound(scene: OrpheusScene, blow: Blow) -> None:
    if not is_short(scene):
        taken = damage.suffer(scene, blow)
        scene.note(f"Subit {taken}" if taken else "Aucun dégât")
    elif npc_health.is_spirit(scene.npc):
        value = damage.spirit_toll(scene.rulings, blow)
        damage.note_toll(scene, value)
        npc_health.hurt(scene, blow.type, value.total)
    else:
        npc_health.hurt(scene, blow.type, blow.nombre)


def _poison(scene: OrpheusScene, turns: int = 1) -> None:
    scene.note(marked(NAMES["dard"], scene.rulings.origin("venin_dard")))
    blow = fixed_blow(scene, "contondant", VENOM)
    wound(scene, blow.but(nombre=blow.nombre * turns, bonus=blow.bonus * turns))


def afflict(scene: OrpheusScene, id: Affliction) -> None:
    """A second dose starts the count again, and adds nothing."""
    if id == "dard" and scene.rulings.venin_dard == "en_tout":
        _poison(scene)
        return
    _store(scene, held(scene) | {id: 1})
    scene.note(NAMES[id])


def new_round(scene: OrpheusScene) -> None:
    if "dard" in held(scene):
        _poison(scene)
    after = dict(held(scene))
    for id in ("baveux", "dard"):
        if id in after:
            after[id] = min(after[id] + 1, _LAST_TURN)
    if after.get("dard", 0) > TURNS:
        del after["dard"]
    if "baveux" in after and not afflictions.foam(after["baveux"], scene.rulings):
        del after["baveux"]
    _store(scene, after)


def last_round(scene: OrpheusScene) -> list[Alert]:
    """For the victim's sheet, since a player's own tap may start the round that kills."""
    if "dard" not in scene.sheet.scene.atteintes or derived.dead(scene.sheet, scene.book):
        return []
    copy = Draft(scene.game, scene.draft.world, scene.draft.actor)
    copy.edits = dict(scene.draft.edits)
    after = type(scene)(copy, scene.id)
    _poison(after)
    if not derived.dead(after.sheet, after.book):
        return []
    text = f"{scene.name} meurt dès que le prochain tour commence."
    return [Alert("bad", "Venin mortel", text, origin=scene.rulings.origin("venin_dard"))]


def end_scene(scene: OrpheusScene) -> None:
    """The venom runs its course. On a sheet that may be deadly, so its player applies it."""
    left = TURNS + 1 - held(scene).get("dard", TURNS + 1)
    _store(scene, {})
    if left <= 0:
        return
    if is_short(scene):
        _poison(scene, left)
        return
    label = f"Subir {wounds(VENOM * left, 'contondant')}"
    offer = Offer(label=label, action="subir_venin", args={"tours": left})
    text = marked(f"Il lui restait {count(left, 'tour')}.", scene.rulings.origin("venin_dard"))
    scene.propose("Le venin du Dard finit son œuvre", [offer], text=text, fleeting=False)


class Venom(Args):
    tours: Annotated[Int, Field(ge=1, le=TURNS)]


@actions.add("subir_venin", who="offer", wounds=True)
def take_venom(scene: OrpheusScene, args: Venom) -> str:
    _poison(scene, args.tours)
    return f"{scene.name} subit le reste du venin"


def has_lapsed(scene: OrpheusScene, id: Affliction) -> bool:
    """Whether it lasts only as long as its Souillure, and nobody keeps that one up."""
    swarm = id == "infestation" and scene.rulings.duree_infestation == "souillure"
    if not swarm and id != "odeur_pestilentielle":
        return False
    return not any(
        one.sheet.stage == "play" and not is_hidden(one.sheet) and surfacing.may_go_on(one, id)
        for one in scene.everyone()
    )


def follow_up(scene: OrpheusScene) -> None:
    """A stench goes with the Souillure that gave it off, once nobody may wager on it again."""
    if scene.draft.secret or is_hidden(fighter(scene.draft, scene.id)) or not _one_sank(scene):
        return
    sheets = [one for one in scene.everyone() if one.sheet.stage == "play"]
    gone = {id for id in NAMES if has_lapsed(scene, id)}
    for victim in [*sheets, *(type(scene)(scene.draft, id) for id in scene.all(Npc))]:
        _store(victim, {id: turn for id, turn in held(victim).items() if id not in gone})


def _one_sank(scene: OrpheusScene) -> bool:
    for key, after in scene.draft.edits.items():
        before = scene.draft.original(key)
        if isinstance(before, Prompt) and before.code == surfacing.RENEWAL:
            return True
        if not isinstance(before, OrpheusSheet) or not isinstance(after, OrpheusSheet):
            continue
        if len(after.manifestees) < len(before.manifestees):
            return True
    return False


class Relief(Args):
    atteintes: Annotated[tuple[Affliction, ...], Short, Field(title="Effets")] = ()


def _relief_form(scene: OrpheusScene, args: Relief) -> Form:
    options = [Option(id, NAMES[id]) for id in held(scene)]
    if not options:
        raise Refusal(f"Aucune Souillure n’affecte {scene.name}.")
    boxes = Checks("atteintes", "Ce qui cesse", "Hors de portée, ou avec l’accord du MJ.", options)
    return Form("Lever l’effet d’une Souillure", [boxes], "Lever", preview=False)


@actions.add("lever_atteinte", form=_relief_form)
def relieve(scene: OrpheusScene, args: Relief) -> str:
    if not args.atteintes:
        raise Refusal("Cochez au moins un effet.")
    ended = [id for id in held(scene) if id in args.atteintes]
    if not ended:
        raise Refusal(f"Cet effet n’affecte plus {scene.name}.")
    _store(scene, {id: turn for id, turn in held(scene).items() if id not in ended})
    return f"Fin d’un tourment {of(scene.name)} : {listing(NAMES[id] for id in ended)}"


@actions.add("pnj_lever_atteinte", form=_relief_form, on="npc")
def relieve_npc(scene: OrpheusScene, args: Relief) -> str:
    return relieve(scene, args)
