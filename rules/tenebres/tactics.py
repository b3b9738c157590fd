"""A character or a Figurant, as the screens of a fight show it."""

from dataclasses import replace

from rules.dots.picks import pick_name
from rules.records import Attack, Npc
from rules.tactics import FALLEN, Cue, Guard, Move, Tactics, Vital, cues_of
from rules.tenebres import (
    attacks,
    conditions,
    defence,
    derived,
    figurant_rolls,
    figurants,
    gear,
    health,
)
from rules.tenebres.entries import ARMES, ATOUTS, VERTUS, VICES
from rules.tenebres.morality import trouble_name
from rules.tenebres.rulings import TenebresRulings
from rules.tenebres.state import HIGHEST_MORALITE, TenebresScene, TenebresSheet, Weapon
from rules.text import count
from rules.wounds import SEVERITIES


class TenebresTactics(Tactics[TenebresSheet, TenebresRulings]):
    attack_fields = figurant_rolls.ATTACK_FIELDS

    def usual_attack(self, npc: Npc) -> Attack:
        return figurant_rolls.usual_attack(npc)

    def vitals(self, scene: TenebresScene) -> list[Vital]:
        track = figurants.track_of(scene)
        empty = max(0, track.boxes - track.marked)
        life = Vital("sante", "Santé", empty, track.boxes, "square", "plain" if empty else "bad")
        if scene.find(Npc, scene.id):
            return [life, *super().vitals(scene)]
        will, niveau = derived.volonte(scene.sheet, scene.book)
        return [
            replace(life, track=track, worsen="aggraver"),
            Vital("volonte", "Volonté", will, niveau, "diamond", action="volonte"),
            Vital("moralite", "Moralité", scene.sheet.moralite, HIGHEST_MORALITE, "disc"),
        ]

    def moves(self, scene: TenebresScene) -> list[Move]:
        npc = scene.find(Npc, scene.id)
        if self.fallen(scene):
            return []
        if npc:
            return [_npc_attack(scene, attack) for attack in self.attacks(npc)]
        moves = [*(_armed(scene, weapon) for weapon in scene.sheet.armes), _unarmed(scene)]
        if scene.sheet.posture != "esquive":
            hint = "Au lieu d’agir, pour mieux se défendre"
            dodge = Move(
                "Esquive", "posture", {"posture": "esquive"}, "Esquiver", hint=hint, ready=True
            )
            moves.append(dodge)
        return moves

    def guard(self, scene: TenebresScene) -> Guard:
        npc = scene.find(Npc, scene.id)
        if npc:
            left = figurants.defence(npc)
            return Guard("Défense", left, left < figurants.stat(npc, "defense"))
        left = defence.defence(scene.sheet, scene.book).total
        return Guard("Défense", left, scene.sheet.attaques_subies > 0)

    def fallen(self, scene: TenebresScene) -> str:
        track = figurants.track_of(scene)
        if health.dead(track) or health.dying(track) or conditions.read(scene).unconscious:
            return FALLEN
        return ""

    def cues(self, scene: TenebresScene) -> list[Cue]:
        sheet, book = scene.sheet, scene.book
        return cues_of(
            ("Vertu", [book.get(VERTUS, sheet.vertu).name] if sheet.vertu else []),
            ("Vice", [book.get(VICES, sheet.vice).name] if sheet.vice else []),
            ("Dérangements", [trouble_name(one, book) for one in sheet.derangements]),
            ("Atouts", [pick_name(book.get(ATOUTS, one.id), one.label) for one in sheet.atouts]),
        )


def _dice(size: int) -> str:
    return count(size, "dé") if size > 0 else "dé de chance"


def _attack(scene: TenebresScene, name: str, ref: str, hint: str, size: int) -> Move:
    args = {"arme": ref} if ref else {}
    return Move(
        name,
        "attaquer",
        args,
        "Attaquer",
        "attaque",
        hint,
        _dice(size),
        aim="cible",
        ready=scene.sheet.npc,
    )


def _armed(scene: TenebresScene, weapon: Weapon) -> Move:
    name = gear.weapon_name(weapon, scene.book)
    if gear.rounds(weapon, scene.book) == 0:
        return Move(
            name,
            "recharger",
            {"ref": weapon.ref},
            "Recharger",
            hint="Plus de munitions",
            ready=True,
        )
    hint = f"Dégâts {SEVERITIES[scene.book.get(ARMES, weapon.id).degats][1]}"
    return _attack(scene, name, weapon.ref, hint, attacks.plain_pool(scene, weapon).total)


def _unarmed(scene: TenebresScene) -> Move:
    size = attacks.plain_pool(scene, None).total
    return _attack(scene, "Mains nues", "", "Dégâts contondants", size)


def _npc_attack(scene: TenebresScene, attack: Attack) -> Move:
    args = {"attaque": attack.id} if scene.npc.attacks else {}
    severity = figurant_rolls.Attack.parse(args).as_written(scene).severity
    return Move(
        attack.name,
        "pnj_attaquer",
        args,
        "Attaquer",
        "attaque",
        f"Dégâts {SEVERITIES[severity][1]}",
        _dice(attack.score + figurants.track(scene.npc).penalty),
        aim="cible",
        ready=True,
    )
