"""An attack on its way to a target. The target's side subtracts Défense, which stays its secret."""

from typing import Annotated

from pydantic import Field

from rules.actions import Args
from rules.errors import Refusal
from rules.fight import fighter, is_hidden
from rules.forms import Notice, Option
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
    balles: Annotated[Int, Field(ge=1, le=99)] = 1

    def wounds(self, successes: int) -> int:
        return self.degats + successes * (not self.fixe) if successes > 0 else 0

    def sources(self, scene: OrpheusScene, successes: int) -> int:
        """How many times a spirit is hit: the bullets of a burst add up."""
        if scene.rulings.sources_rafale == "balles":
            return self.balles
        return max(1, min(self.balles, successes))

    def dodgeable(self, scene: OrpheusScene) -> bool:
        return scene.rulings.esquive_tirs or not self.arme_a_feu


def burst_notice(scene: OrpheusScene) -> Notice:
    each = "balle" if scene.rulings.sources_rafale == "balles" else "succès"
    text = f"Rafale : un esprit est touché une fois par {each}."
    return Notice(text, origin=scene.rulings.origin("sources_rafale"))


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
    short, heading = scene.find(Npc, id) is not None, f"{strike.attaquant} attaque {target.name}"
    if is_hidden(fighter(scene.draft, scene.id)):  # The whole table reads how the blow lands.
        strike = strike.but(attaquant="un adversaire")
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
    if not short and strike.dodgeable(scene):
        offers.insert(
            1, Offer(label="Esquiver", action=action, args=args | {"parade": "esquive"}, ask=True)
        )
    text = f"Total : {figure(strike.total)}." + " En rafale." * (strike.balles > 1)
    target.propose(heading, offers, text=text, fleeting=False)
