"""A hero or a short-form NPC, read and changed in one way, so that both follow the same rules."""

from dataclasses import dataclass
from typing import Any

from rules.errors import Refusal
from rules.holds import link_of
from rules.kane import derived
from rules.kane.npcs import ENNEMI_MAJEUR, FLAGS, PROFILES, SECOND_COUTEAU
from rules.kane.rulings import DERIVED_NAMES, TRAIT_NAMES
from rules.kane.state import KaneScene, KaneSheet
from rules.memory import remembered
from rules.npcs import profile_of
from rules.records import Npc
from rules.values import Term, Value

_COUNTS = ("blessures", "blessures_fraiches", "sonne", "convalescence")


@remembered
def as_sheet(npc: Npc) -> KaneSheet:
    stats = {id: max(0, value) for id, value in npc.stats.items()}
    fields: dict[str, Any] = {id: stats.get(id, 0) for id in _COUNTS}
    fields |= {id: bool(stats.get(id)) for id in FLAGS}
    fields["prise"] = link_of(npc)
    traits = {id: min(20, stats[id]) for id in TRAIT_NAMES if id in stats}
    return KaneSheet(name=npc.name, stage="play", traits=traits, npc=True, **fields)


def npc_standing(npc: Npc) -> bool:
    return as_sheet(npc).standing


@dataclass(frozen=True)
class Fighter:
    scene: KaneScene

    @property
    def npc(self) -> Npc | None:
        return self.scene.find(Npc, self.scene.id)

    @property
    def state(self) -> KaneSheet:
        return as_sheet(self.npc) if self.npc else self.scene.sheet

    @property
    def minion(self) -> bool:
        return self.npc is not None and self.npc.profile == SECOND_COUTEAU

    @property
    def villain(self) -> bool:
        """An Ennemi Majeur, in short form or with a full sheet."""
        return self.npc.profile == ENNEMI_MAJEUR if self.npc else self.state.npc

    @property
    def destin(self) -> int:
        if self.npc:
            return self.npc.stats.get("destin", 0)
        return derived.destin(self.state, self.scene.book)[0]

    def values(self) -> dict[str, Value]:
        """What can be tested."""
        if not self.minion:
            return derived.testable(self.state, self.scene.book)
        single = self.scene.npc.stats.get("valeur", 0)
        names = (DERIVED_NAMES[id] for id in ("attaque", "rapidite"))
        attaque, rapidite = (Value.of(name, [Term(name, single)]) for name in names)
        return {"attaque": attaque, "rapidite": rapidite}

    def update(self, **fields: int) -> None:
        if not (npc := self.npc):
            self.scene.update(**fields)
            return
        kept = (*_COUNTS, *FLAGS, "destin")
        limits = {stat.id: stat.high for stat in profile_of(npc, PROFILES).stats}
        changed = {
            id: min(int(value), limits.get(id, int(value)))
            for id, value in fields.items()
            if id in kept and value != npc.stats.get(id, 0)
        }
        if changed:
            self.scene.put(self.scene.id, npc.but(stats=npc.stats | changed))

    def spend_destin(self) -> None:
        if self.destin < 1:
            raise Refusal("Il ne reste aucun point de Destin.")
        if self.npc:
            self.update(destin=self.destin - 1)
        else:
            self.update(destin_depense=self.state.destin_depense + 1)

    def fall(self, *, dead: bool = False) -> None:
        self.update(
            hors_de_combat=not dead, mort=dead, fureur=False, tient_prise=False, subit_prise=False
        )

    def burn_out(self) -> bool:
        """Fell a hero in Fureur guerrière who has no Endurance left. Returns whether they fell."""
        if spent := self.state.fureur and self.values()["endurance"].total < 1:
            self.fall()
        return spent

    def check_standing(self) -> None:
        if self.state.mort:
            raise Refusal(f"{self.scene.name} a trouvé la mort.")
        if self.state.hors_de_combat:
            raise Refusal(f"{self.scene.name} est hors de combat jusqu’à la fin de la scène.")
