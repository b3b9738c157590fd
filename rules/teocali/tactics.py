"""A hero or an NPC, as the screens of a fight show them. The GM never rolls."""

from dataclasses import replace

from rules.records import Attack, Npc
from rules.tactics import FALLEN, Cue, Move, Tactics, Vital, cues_of
from rules.teocali import derived, npcs, rolls
from rules.teocali.entries import HELD_ARMES, HELD_GRACES
from rules.teocali.graces import summary
from rules.teocali.rulings import TeocaliRulings
from rules.teocali.state import TeocaliScene, TeocaliSheet
from rules.text import count

_OUT_OF_FIGHTS = ("ruse", "statut", "science")


class TeocaliTactics(Tactics[TeocaliSheet, TeocaliRulings]):
    attack_fields = npcs.ATTACK_FIELDS

    def usual_attack(self, npc: Npc) -> Attack:
        return npcs.USUAL_ATTACK

    def vitals(self, scene: TeocaliScene) -> list[Vital]:
        if scene.find(Npc, scene.id):
            return [one for one in super().vitals(scene) if one.id not in _OUT_OF_FIGHTS]
        *aspects, oa = super().vitals(scene)
        vitals = [
            replace(
                one,
                tone="bad" if one.id in scene.sheet.crises else "plain",
                action="aspect",
                args=(("id", one.id),),
            )
            for one in aspects
        ]
        if oa.maximum:
            vitals.append(replace(oa, action="oa"))
        return vitals

    def moves(self, scene: TeocaliScene) -> list[Move]:
        npc = scene.find(Npc, scene.id)
        if self.fallen(scene):
            return []
        if npc:
            return [
                _oppose(npc, one) for one in self.attacks(npc) if npc.stats.get(one.kind, 0) > 0
            ]
        sheet, book = scene.sheet, scene.book
        moves = [
            _test(scene, one.name, "Attaquer", "arme", summary(one), arme=one.id)
            for one in HELD_ARMES.all(sheet, book)
        ]
        moves += [
            _test(scene, one.name, "Invoquer", "Grâce", summary(one), grace=one.id)
            for one in HELD_GRACES.all(sheet, book)
            if derived.cost(one, scene.rulings) <= sheet.oa_left
        ]
        return [*moves, _test(scene, "Combattre", "Tester", "", "Sans arme")]

    def fallen(self, scene: TeocaliScene) -> str:
        """A hero in crisis still acts."""
        npc = scene.find(Npc, scene.id)
        if npc is None or npcs.standing(npc):
            return ""
        return FALLEN if npcs.is_out(npc) else "En fuite"

    def cues(self, scene: TeocaliScene) -> list[Cue]:
        sheet = scene.sheet
        return cues_of(
            ("Tribu", [sheet.tribu]),
            ("Principes", sheet.principes.splitlines()),
            ("Grâces", [one.name for one in HELD_GRACES.all(sheet, scene.book)]),
        )


def _test(scene: TeocaliScene, name: str, verb: str, kind: str, hint: str, **args: str) -> Move:
    """The GM says the difficulty, so the card always opens."""
    _, dice = rolls.pool(scene, **args)
    return Move(name, "test", args, verb, kind, hint, count(dice, "dé"), aim="cible")


def _oppose(npc: Npc, attack: Attack) -> Move:
    toll = count(attack.damage, "dégât") if attack.damage else "la marge"
    return Move(
        attack.name,
        "pnj_opposer",
        {"capacite": attack.kind, "letalite": attack.damage},
        "Défier",
        "attaque",
        f"En cas d’échec : {toll}",
        f"diff. {npc.stats[attack.kind]}",
        aim="cible",
        ready=True,
    )
