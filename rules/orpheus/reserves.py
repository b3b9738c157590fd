"""Spending and regaining Vitalité and Volonté, alone or from a Crucible's shared pool.

A pool is the sum of its members' own points, so nothing moves when one joins or leaves.
"""

from abc import ABC, abstractmethod

from rules.errors import Refusal
from rules.orpheus import derived
from rules.orpheus.crucible.state import degree
from rules.orpheus.state import OrpheusScene, in_fight, set_round
from rules.text import count, of


class Reserve(ABC):
    def __init__(self, label: str, pooled_by: str) -> None:
        self.label, self._pooled_by = label, pooled_by

    @abstractmethod
    def own(self, scene: OrpheusScene) -> tuple[int, int]:
        """The character's points, and niveau."""

    @abstractmethod
    def _move(self, scene: OrpheusScene, amount: int) -> None: ...

    def pooled(self, scene: OrpheusScene) -> bool:
        return bool(degree(scene, self._pooled_by))

    def holders(self, scene: OrpheusScene) -> list[OrpheusScene]:
        """The subject first, then the others who share the reserve, richest first."""
        others = scene.allies() if self.pooled(scene) else []
        return [*([scene] if scene.id else []), *sorted(others, key=lambda one: -self.own(one)[0])]

    def state(self, scene: OrpheusScene) -> tuple[int, int]:
        """The points within reach, and the niveau up to which they refill."""
        each = [self.own(one) for one in self.holders(scene)]
        return sum(points for points, _ in each), sum(niveau for _, niveau in each)

    def points(self, scene: OrpheusScene) -> int:
        return self.state(scene)[0]

    def room(self, scene: OrpheusScene) -> int:
        points, niveau = self.state(scene)
        return max(0, niveau - points)

    def lose(self, scene: OrpheusScene, amount: int) -> int:
        """Take what there is, up to `amount`, and return how much that was."""
        left = amount
        for one in self.holders(scene):
            if taken := min(left, self.own(one)[0]):
                self._move(one, -taken)
                left -= taken
        return amount - left

    def pay(self, scene: OrpheusScene, amount: int = 1) -> None:
        if (points := self.points(scene)) < amount:
            if not points:
                raise Refusal(f"Il ne reste aucun point {of(self.label)}.")
            raise Refusal(f"Il ne reste que {count(points, 'point')} {of(self.label)}.")
        self.lose(scene, amount)

    def refill(self, scene: OrpheusScene, amount: int) -> int:
        """Regain up to the niveau, never lowering a surplus, and return how much came back."""
        gained = left = min(amount, self.room(scene))
        for one in self.holders(scene):
            points, niveau = self.own(one)
            if (given := min(left, niveau - points)) > 0:
                self._move(one, given)
                left -= given
        return gained

    def restore(self, scene: OrpheusScene, amount: int) -> int:
        """The same, for what would be wasted on a full reserve."""
        if not self.room(scene):
            raise Refusal(f"La {self.label} est déjà à son niveau.")
        return self.refill(scene, amount)


class _Vitalite(Reserve):
    def own(self, scene: OrpheusScene) -> tuple[int, int]:
        return scene.sheet.vitalite_points, scene.sheet.vitalite

    def _move(self, scene: OrpheusScene, amount: int) -> None:
        scene.update(vitalite_points=scene.sheet.vitalite_points + amount)

    def receive(self, scene: OrpheusScene, amount: int) -> None:
        """A gift, which may exceed the niveau."""
        self._move(scene, amount)

    def take(self, scene: OrpheusScene, amount: int) -> None:
        """What is stolen, drained or drawn from a cult."""
        (self.receive if scene.rulings.vol_depasse else self.refill)(scene, amount)

    def spend(self, scene: OrpheusScene, amount: int) -> None:
        """Pay for a power, which the dead may notice."""
        self.pay(scene, amount)
        set_round(scene, depense=amount + (scene.sheet.tour.depense if in_fight(scene) else 0))

    def apparent(self, scene: OrpheusScene) -> int:
        return self.points(scene) // len(self.holders(scene))


class _Volonte(Reserve):
    def own(self, scene: OrpheusScene) -> tuple[int, int]:
        return derived.volonte(scene.sheet, scene.book)

    def _move(self, scene: OrpheusScene, amount: int) -> None:
        points, niveau = self.own(scene)
        scene.update(volonte_depensee=niveau - points - amount)


VITALITE = _Vitalite("Vitalité", "vitalite_commune")
VOLONTE = _Volonte("Volonté", "volonte_commune")
