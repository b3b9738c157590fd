"""The half of `Game` that the core's actions call as play goes on. Most do nothing by default."""

from abc import ABC, abstractmethod
from typing import Generic

from rules.book import R
from rules.records import Npc
from rules.scene import S, Scene
from rules.stakes import Stake
from rules.time import Span
from rules.values import Alert, Value


class GameHooks(ABC, Generic[S, R]):
    @abstractmethod
    def complete(self, scene: Scene[S, R]) -> None:
        """Spend what is left of a draft at random and legally, keeping the choices made."""

    def start_play(self, scene: Scene[S, R]) -> None:
        """Fill the trackers as creation ends."""

    def follow_up(self, scene: Scene[S, R]) -> None:
        """Once after any action, but not an undo: propose what its changes bring about."""

    def pass_time(self, scene: Scene[S, R], span: Span) -> None:
        """Healing, upkeep, resets and awards, for one sheet."""

    def pass_table_time(self, scene: Scene[S, R], span: Span) -> None:
        """The same for the table's own records and short-form NPCs, after every sheet's turn."""

    def seance_just_ended(self, scene: Scene[S, R]) -> bool:
        """For a game with several ways to end one: ending another then asks for a tick."""
        return False

    def new_round(self, scene: Scene[S, R]) -> None:
        """Reset what lasts one round, on a sheet."""

    def npc_new_round(self, scene: Scene[S, R]) -> None:
        """The same for a short-form NPC."""

    def wounded_each_round(self, scene: Scene[S, R]) -> bool:
        """Whether a new round wounds this fighter. The turn's buttons then warn of a death."""
        return False

    def npc_derived(self, scene: Scene[S, R]) -> list[Value]:
        """What the rules work out from a short-form NPC's numbers, for its card."""
        return []

    def npc_offers(self, npc: Npc, action: str) -> bool:
        """Whether one of its profile's buttons is of any use just now."""
        return True

    def npc_unrevealed(self, npc: Npc) -> Npc:
        """For « Rejouer cette table »: with all that its `details` have given away secret again."""
        return npc

    def npc_alerts(self, npc: Npc) -> list[Alert]:
        return []

    def end_fight(self, scene: Scene[S, R]) -> None:
        """The initiative order is put away; called for each sheet in it."""

    def npc_end_fight(self, scene: Scene[S, R]) -> None:
        """The same for a short-form NPC."""

    def renamed(self, scene: Scene[S, R], old: str) -> None:
        """Carry the subject's new name to the records that keep a copy of it."""

    def leave_table(self, scene: Scene[S, R]) -> None:
        """Hand back what the table's records hold of this character, before it goes."""

    def stakes(self, scene: Scene[S, R]) -> list[Stake]:
        """What `leave_table` would take out of the table's records, kept for a return."""
        return []

    def restake(self, scene: Scene[S, R], stake: Stake) -> None:
        """Put one of those back as the character returns, or refuse and say why."""
