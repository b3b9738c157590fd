"""The dice that a target takes from an attack, read from its sheet or its card."""

from collections.abc import Container
from dataclasses import dataclass

from rules.modifiers import Effect, conditional
from rules.records import Npc
from rules.tenebres import conditions, defence, derived, figurants
from rules.tenebres.state import TenebresScene
from rules.values import Term


def meets_defence(scene: TenebresScene, skill: str) -> bool:
    return skill != defence.FIREARMS or scene.rulings.defense_contre_tirs


def wear_down(target: TenebresScene) -> None:
    if target.find(Npc, target.id):
        figurants.attacked(target)
    else:
        defence.attacked(target)


@dataclass(frozen=True)
class Threat:
    """What a target must know of an attack to meet it."""

    skill: str
    damage: str
    grip: bool = False
    """Within a hold, the target opposes its Force and nothing else."""
    again: bool = False
    """A further blow of one manoeuvre, which meets the Défense that the first one met."""

    def defended(self, scene: TenebresScene) -> bool:
        return not self.grip and meets_defence(scene, self.skill)

    def wears(self, scene: TenebresScene) -> bool:
        return self.defended(scene) and not self.again

    def obstacle(self, scene: TenebresScene) -> str:
        if self.grip:
            return "Force"
        return "Défense et armure" if self.defended(scene) else "Armure"

    def is_known(self, target: TenebresScene) -> bool:
        """A Figurant has no Force, so the GM must announce one."""
        return not (self.grip and target.find(Npc, target.id))

    def options(self, target: TenebresScene) -> list[Effect]:
        """The target's conditional modifiers that could count against this attack."""
        if target.find(Npc, target.id):
            return []
        aims = {"force"} if self.grip else {"armure", f"armure_{self.damage}"}
        if self.defended(target):
            aims.add("defense")
        return conditional(derived.effects(target.sheet, target.book), aims)

    def terms(self, target: TenebresScene, ticked: Container[str] = ()) -> list[Term]:
        met = [one for one in self.options(target) if one.key in ticked]
        npc = target.find(Npc, target.id)
        if npc:
            guard, armour = figurants.defence(npc, again=self.again), figurants.stat(npc, "armure")
        elif self.grip:
            force = derived.attributes(target.sheet, target.book)["force"].amount
            return [Term("Force de la cible", -max(0, force + sum(one.amount for one in met)))]
        else:
            sheet, book = target.sheet, target.book
            guard = defence.defence(sheet, book, self.skill, met, again=self.again).total
            armour = defence.armour(sheet, book, self.skill, self.damage, met).total
        terms = []
        helpless = conditions.read(target).helpless and target.rulings.inerte_sans_defense
        if self.defended(target) and helpless:
            origin = target.rulings.origin("inerte_sans_defense")
            terms.append(Term("Cible hors d’état de se défendre", 0, origin))
        elif self.defended(target):
            terms.append(Term("Défense de la cible", -guard))
        if armour:
            terms.append(Term("Armure de la cible", -armour))
        return terms
