"""An attack on its way to a target. The target's side subtracts Défense, which stays its secret."""

from typing import Annotated

from pydantic import Field

from rules.actions import Args
from rules.errors import Refusal
from rules.fight import fighter, is_hidden
from rules.forms import Option
from rules.orpheus import rolls
from rules.orpheus.state import OrpheusScene, set_round
from rules.records import Npc
from rules.rolls import Offer
from rules.state import Int, Label, Rating
from rules.text import figure
from rules.wounds import Severity


class Strike(Args):
    attaquant: Label = ""
    total: Annotated[Int, Field(title="Total de l’attaque", ge=-99, le=999)] = rolls.FIRST_SUCCESS
    degats: Annotated[Int, Field(title="Dégâts de l’arme", ge=0, le=99)] = 0
    type: Annotated[Severity, Field(title="Type de dégâts")] = "letal"
    ectoplasmique: bool = False
    arme_a_feu: bool = False
    perce: Rating = 0
    fixe: bool = False
    """Successes add nothing to the damage."""

    def wounds(self, successes: int) -> int:
        return self.degats + successes * (not self.fixe) if successes > 0 else 0


def targets(scene: OrpheusScene) -> list[Option]:
    """Whom the subject can aim at: NPCs that players know of, then the party."""
    ids = [
        *scene.all(Npc),
        *(one.id for one in scene.everyone() if one.sheet.npc),
        *(one.id for one in scene.party()),
    ]
    found = {id: fighter(scene.draft, id) for id in ids if id != scene.id}
    return [Option(id, one.name) for id, one in found.items() if one and not is_hidden(one)]


def aimed(scene: OrpheusScene, ids: tuple[str, ...]) -> list[Option]:
    known = {one.value: one for one in targets(scene)}
    if any(id not in known for id in ids):
        raise Refusal("Une des cibles n’est plus là.")
    return [known[id] for id in dict.fromkeys(ids)]


def wear_down(target: OrpheusScene) -> None:
    """Each attack of the turn lowers Défense by one."""
    if npc := target.find(Npc, target.id):
        target.put(
            target.id,
            npc.but(stats=npc.stats | {"attaques": max(0, npc.stats.get("attaques", 0)) + 1}),
        )
    else:
        set_round(target, attaques=target.sheet.tour.attaques + 1)


def send(scene: OrpheusScene, id: str, strike: Strike) -> None:
    target = type(scene)(scene.draft, id)
    if not rolls.successes(strike.total):
        wear_down(target)
        return
    short = scene.find(Npc, id) is not None
    action, args = (
        ("pnj_subir", strike.dump() | {"pnj": id}) if short else ("subir_attaque", strike.dump())
    )
    offers = [
        Offer(
            label="Encaisser" if strike.arme_a_feu else "Opposer sa Défense",
            action=action,
            args=args,
        ),
        Offer(label="Autrement…", action=action, args=args, ask=True),
    ]
    if not short:
        offers.insert(
            1, Offer(label="Esquiver", action=action, args=args | {"parade": "esquive"}, ask=True)
        )
    heading = f"{strike.attaquant} attaque {target.name}"
    target.propose(heading, offers, text=f"Total : {figure(strike.total)}.", fleeting=False)
