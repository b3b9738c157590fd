"""S.O.S. has no initiative, so this only serves the GM's cards and the cast."""

from rules.records import Npc
from rules.sos import booklets, npcs
from rules.sos.entries import PENCHANTS
from rules.sos.rulings import SosRulings
from rules.sos.state import SosScene, SosSheet
from rules.tactics import FALLEN, Cue, Tactics, cues_of


class SosTactics(Tactics[SosSheet, SosRulings]):
    def fallen(self, scene: SosScene) -> str:
        npc = scene.find(Npc, scene.id)
        return FALLEN if npc and npcs.dead(npc) else ""

    def cues(self, scene: SosScene) -> list[Cue]:
        sheet, book = scene.sheet, scene.book
        debts = [
            f"{one.score} envers {one.envers}" + (f" ({one.raison})" if one.raison else "")
            for one in sheet.dettes
        ]
        return cues_of(
            (
                "Sombre penchant",
                [book.get(PENCHANTS, sheet.penchant).name] if sheet.penchant else [],
            ),
            ("Dettes", debts),
            ("Actions", [move.name for move in booklets.own_moves(sheet, book)]),
            ("Action de maîtrise", [booklets.mastery(sheet, book).nom]),
        )
