"""How long a manifested Souillure stays: one turn for each wager, and never past the projection."""

from rules.orpheus import derived, situation
from rules.orpheus.entries import SOUILLURES
from rules.orpheus.parts import Manifested
from rules.orpheus.state import OrpheusScene, OrpheusSheet
from rules.records import Fight
from rules.rolls import Offer, Prompt
from rules.text import listing

RENEWAL = "souillure_a_reparier"
"""The code of the prompt that offers to wager again."""


def is_shown(scene: OrpheusScene, id: str) -> bool:
    return any(one.id == id for one in scene.sheet.manifestees)


def may_go_on(scene: OrpheusScene, id: str) -> bool:
    """It is out, or its owner has yet to say whether they wager on it again."""
    waiting = scene.waiting(code=RENEWAL).values()
    return is_shown(scene, id) or any(one.offers[0].args["id"] == id for one in waiting)


def is_fighting(scene: OrpheusScene) -> bool:
    """Unlike `in_fight`, this also holds for a hidden NPC."""
    return any(place.ref == scene.id for place in scene.shared(Fight).order)


def move_in_order(scene: OrpheusScene, before: OrpheusSheet) -> None:
    """A rank follows the Initiative that Souillures change, unless something else had set it."""
    # A secret roll leaves a player's sheet as it was, and so their rank too.
    withheld = scene.draft.secret and not before.npc
    if before.manifestees == scene.sheet.manifestees or withheld or not is_fighting(scene):
        return
    old, new = (derived.derived(one, scene.book)["initiative"] for one in (before, scene.sheet))
    if old.total == new.total:
        return
    value, fight = situation.values(scene)["initiative"], scene.shared(Fight)
    unmoved = (scene.id, value.total - new.total + old.total)
    order = tuple(
        place.but(score=value.total, detail=value.formula)
        if (place.ref, place.score) == unmoved
        else place
        for place in fight.order
    )
    if order != fight.order:
        scene.share(fight.but(order=order))


def _wagered(scene: OrpheusScene) -> list[Manifested]:
    return [one for one in scene.sheet.manifestees if not one.imposee]


def _sink(scene: OrpheusScene, ended: list[Manifested]) -> None:
    _withdraw_renewals(scene)
    if not ended:
        return
    before = scene.sheet
    scene.update(manifestees=[one for one in before.manifestees if one not in ended])
    move_in_order(scene, before)  # At once, since a new round then picks who plays first.
    names = [scene.book.get(SOUILLURES, one.id).name for one in ended]
    verb = "se résorbent" if len(names) > 1 else "se résorbe"
    scene.note(f"{listing(names)} {verb}")


def _withdraw_renewals(scene: OrpheusScene) -> None:
    for id in scene.waiting(code=RENEWAL):
        if scene.draft.original((Prompt.record_kind, id)) is None:
            scene.remove(Prompt, id)  # A fight ends with a last new round, which offered it.
        else:
            scene.withdraw(id)


def new_round(scene: OrpheusScene) -> None:
    """The start of a fight ends nothing: a Souillure that is already out gets the first turn."""
    if not is_fighting(scene):
        return
    ended = _wagered(scene)
    _sink(scene, ended)
    for one in ended:
        name = scene.book.get(SOUILLURES, one.id).name
        args = one.model_dump(exclude_defaults=True)
        offers = [
            Offer(label="Parier à nouveau", action="reparier_souillure", args=args, ask=True),
            Offer(label="La laisser se résorber", action="laisser_souillure", args={"id": one.id}),
        ]
        text = "Un pari ne vaut que pour un tour. Sans nouveau pari, elle n’agit plus."
        scene.propose(f"{name} se résorbe", offers, text=text, fleeting=False, code=RENEWAL)


def end_fight(scene: OrpheusScene) -> None:
    _sink(scene, _wagered(scene))


def end_scene(scene: OrpheusScene) -> None:
    _sink(scene, _wagered(scene) if scene.rulings.duree_souillure == "scene" else [])


def end_projection(scene: OrpheusScene) -> None:
    _sink(scene, list(scene.sheet.manifestees))
