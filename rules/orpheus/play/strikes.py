"""An attack on its way to a target. The target's side subtracts Défense, which stays its secret."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from rules.actions import Args
from rules.bonuses import marked
from rules.cast import company, in_order, is_npc
from rules.errors import Refusal
from rules.fight import fighter, is_hidden
from rules.forms import Notice, Option
from rules.orpheus import rolls, situation, surfacing
from rules.orpheus.play import damage, guard, knockout, verdicts
from rules.orpheus.play.damage import Blow
from rules.orpheus.state import OrpheusScene, set_round
from rules.records import Npc
from rules.rolls import Offer
from rules.state import Int, Label, Rating
from rules.text import figure, listing, of
from rules.wounds import Severity, wounds

_UNKNOWN = "un adversaire"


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
    venin: bool = False
    """A sting, whose venom follows if it wounds."""
    assommer: bool = False
    demi_taille: bool = False
    """The weapon is made for knocking out."""

    @property
    def severity(self) -> Severity:
        """A bullet is never a mere contondant."""
        bullet = self.arme_a_feu and not self.ectoplasmique
        return "letal" if bullet and self.type == "contondant" else self.type

    def wounds(self, successes: int) -> int:
        return self.degats + successes * (not self.fixe) if successes > 0 else 0

    def sources(self, scene: OrpheusScene, successes: int) -> int:
        """How many times a spirit is hit: the bullets of a burst add up."""
        if scene.rulings.sources_rafale == "balles":
            return self.balles
        return max(1, min(self.balles, successes))

    def on_spirit(self, scene: OrpheusScene, successes: int) -> Blow:
        """The first point of a fixed damage is the blow itself, and the others are its bonus."""
        hits = self.sources(scene, successes)
        return Blow(
            nature="ectoplasmique" if self.ectoplasmique else "materielle",
            type=self.severity,
            nombre=hits,
            bonus=max(0, self.degats - self.fixe),
            succes=0 if self.fixe else max(0, successes - hits),
            choc=self.severity == "contondant",
        )

    def dealt(self, scene: OrpheusScene, successes: int) -> str:
        """For the slip of an attack with no target, which the table applies by hand."""
        if not successes:
            return ""
        text = f"Dégâts : {wounds(self.wounds(successes), self.severity)}."
        if self.assommer:
            force = self.force(self.wounds(successes), successes)
            size = knockout.largest_size(scene, force, halved=self.demi_taille)
            origin = scene.rulings.origin("seuil_assommer")
            text += " " + marked(f"Assomme jusqu’à Taille {size}.", origin)
        if not self.ectoplasmique or not self.wounds(successes):
            return text
        value = damage.spirit_toll(scene.rulings, self.on_spirit(scene, successes))
        spirit = marked(f"Contre un esprit : {value.total} Vitalité.", value.terms[-1].origin)
        return f"{text} {spirit}"

    def force(self, taken: int, successes: int) -> int:
        """What is set against Taille. Successes count even where they add no wound."""
        return taken + successes if self.fixe else taken

    def stuns(self, target: OrpheusScene, taken: int, successes: int) -> bool:
        if not self.assommer or not taken:
            return False
        return knockout.attempt(target, self.force(taken, successes), halved=self.demi_taille)

    def dodgeable(self, scene: OrpheusScene) -> bool:
        return scene.rulings.esquive_tirs or not self.arme_a_feu

    def named(self, scene: OrpheusScene) -> str:
        """« l’attaque de Maud », for a sentence that the whole table reads."""
        if verdicts.attacker_is_hidden(scene):
            return f"l’attaque {of(_UNKNOWN)}"
        if self.attaquant:
            return f"l’attaque {of(self.attaquant)}"
        return "une attaque"


def burst_notice(scene: OrpheusScene) -> Notice:
    each = "balle" if scene.rulings.sources_rafale == "balles" else "succès"
    text = f"Rafale : un esprit est touché une fois par {each}."
    return Notice(text, origin=scene.rulings.origin("sources_rafale"))


def targets(scene: OrpheusScene) -> list[Option]:
    """Whom the subject can aim at: NPCs that players know of, then the party, each by name."""
    present = in_order(company(scene)).items()
    seen = [(id, one) for id, one in present if id != scene.id and not is_hidden(one)]
    return [Option(id, one.name) for id, one in sorted(seen, key=lambda pair: not is_npc(pair[1]))]


def aimed(scene: OrpheusScene, ids: tuple[str, ...]) -> list[Option]:
    known = {one.value: one for one in targets(scene)}
    if any(id not in known for id in ids):
        raise Refusal("Une des cibles n’est plus là.")
    return [known[id] for id in dict.fromkeys(ids)]


def wear_down(target: OrpheusScene) -> None:
    """Each attack of the turn lowers Défense by one.

    Outside a table's initiative order, nothing would end the turn, so the attack does. A sheet
    with no table has no order to join, and its player counts the turns.
    """
    npc = target.find(Npc, target.id)
    has_turns = surfacing.is_fighting(target) or not target.at_table
    if npc is None and has_turns:
        set_round(target, attaques=target.sheet.tour.attaques + 1)
    elif npc is None:
        set_round(target, attaques=0, gardes=())
    elif has_turns:
        wear_down_npc(target)
    elif npc.stats.get("attaques"):
        target.put(target.id, npc.but(stats=npc.stats | {"attaques": 0}))


def wear_down_npc(target: OrpheusScene) -> None:
    npc = target.npc
    attacks = max(0, npc.stats.get("attaques", 0)) + 1
    target.put(target.id, npc.but(stats=npc.stats | {"attaques": attacks}))


def defense(target: OrpheusScene, attacker: str = guard.UNNAMED) -> int:
    """What is left of it this turn, for a sheet or a short-form NPC."""
    npc = target.find(Npc, target.id)
    if npc is None:
        return situation.values(target)["defense"].total + guard.bonus(target, attacker)
    return npc_defense(npc)


def npc_defense(npc: Npc) -> int:
    if knockout.npc_turns(npc):
        return 0
    return max(0, npc.stats.get("defense", 0) - max(0, npc.stats.get("attaques", 0)))


def miss(
    scene: OrpheusScene, aimed: list[Option], strike: Strike, outcome: rolls.Outcome
) -> tuple[rolls.Outcome, str]:
    """An attack with no success asks nobody. Returns it as judged after Défense, and its text."""
    text = f"Contre {listing(one.label for one in aimed)}."
    if not strike.arme_a_feu:  # Against several, it is a botch only if it is one for each.
        against = min(defense(type(scene)(scene.draft, one.value), scene.id) for one in aimed)
        if 0 < outcome.total <= against:
            text += " Défense déduite, le total tombe à 0 ou moins."
        outcome = replace(outcome, against=against)
    for one in aimed:
        wear_down(type(scene)(scene.draft, one.value))
    return outcome, text


def send(scene: OrpheusScene, id: str, strike: Strike, roll: str = "") -> None:
    """Ask the target's player, or the GM, to meet the attack."""
    target = type(scene)(scene.draft, id)
    heading = f"{strike.attaquant} attaque {target.name}"
    if is_hidden(fighter(scene.draft, scene.id)):  # The whole table reads how the blow lands.
        strike = strike.but(attaquant=_UNKNOWN)
    short = scene.find(Npc, id) is not None
    action, args = "subir_attaque", strike.dump()
    if short:
        action, args = "pnj_subir", args | {"pnj": id}

    label = "Encaisser" if strike.arme_a_feu else "Opposer sa Défense"
    offers = [Offer(label=label, action=action, args=args)]
    if not short and _has_conditions(target, strike):
        # One tap would leave them out, and nobody would know.
        offers = [offers[0].but(ask=True, hint="Selon la situation")]
    if not short and strike.dodgeable(scene) and not knockout.turns(target):
        dodge = args | {"parade": "esquive"}
        offers.append(Offer(label="Esquiver", action=action, args=dodge, ask=True))
    if not offers[0].ask:
        other = "Ajuster les dégâts…" if strike.arme_a_feu else "Choisir sa réaction…"
        offers.append(Offer(label=other, action=action, args=args, ask=True))
    text = f"Total : {figure(strike.total)}." + " En rafale." * (strike.balles > 1)
    if strike.assommer:
        text += " Pour assommer."
    target.propose(
        heading, offers, text=text, roll=roll, fleeting=False, code=verdicts.ATTACK, question=True
    )


def _has_conditions(target: OrpheusScene, strike: Strike) -> bool:
    if not strike.arme_a_feu and situation.defense_options(target):
        return True
    return bool(situation.damage_options(target, strike.severity))
