"""A hero or an NPC, as the screens of a fight show them."""

from rules.kane import derived, rolls
from rules.kane.entries import HELD
from rules.kane.fighter import Fighter
from rules.kane.rulings import KaneRulings
from rules.kane.state import KaneScene, KaneSheet
from rules.records import Attack, Npc
from rules.state import Json
from rules.tactics import FALLEN, AttackFields, Cue, Guard, Move, Tactics, Vital, cues_of
from rules.text import figure

_ARMED = "armee"


class KaneTactics(Tactics[KaneSheet, KaneRulings]):
    attack_fields = AttackFields(
        score="Modificateur à son Attaque",
        kind="Coup",
        kinds=((_ARMED, "Avec une arme"), (rolls.UNARMED, "À mains nues")),
    )

    def usual_attack(self, npc: Npc) -> Attack:
        return Attack(name="Attaque", kind=_ARMED)

    def vitals(self, scene: KaneScene) -> list[Vital]:
        fighter = Fighter(scene)
        if fighter.minion:
            return super().vitals(scene)
        endurance = Vital(
            "endurance", "Endurance", *derived.endurance(fighter.state, scene.book), "square"
        )
        if fighter.npc:
            return [endurance, *(one for one in super().vitals(scene) if one.id != "blessures")]
        return [
            endurance,
            Vital(
                "destin",
                "Destin",
                *derived.destin(scene.sheet, scene.book),
                "diamond",
                action="destin",
            ),
            Vital(
                "blessures_fraiches",
                "Blessures fraîches",
                scene.sheet.blessures_fraiches,
                action="compter_blessures",
                args=(("nature", "fraiche"),),
            ),
        ]

    def moves(self, scene: KaneScene) -> list[Move]:
        fighter = Fighter(scene)
        state, npc = fighter.state, fighter.npc
        if not state.standing:
            return []
        action = "pnj_test" if npc else "test"
        if npc and npc.attacks:
            moves = [_attack(fighter, action, one.name, {"attaque": one.id}) for one in npc.attacks]
        else:
            moves = [
                _attack(fighter, action, "Attaque", {}),
                _attack(fighter, action, "Mains nues", {"mains_nues": True}),
            ]
        if state.subit_prise:
            hint = "Une prouesse de Force"
            moves.append(Move("Se dégager", action, {"degager": True}, hint=hint))
        if not npc and not state.fureur:
            hint = "Plus de test d’Endurance, mais chaque coup en coûte 1"
            moves.append(
                Move(
                    "Fureur guerrière",
                    "fureur",
                    {"actif": True},
                    "S’y livrer",
                    hint=hint,
                    ready=True,
                )
            )
        return moves

    def guard(self, scene: KaneScene) -> Guard | None:
        fighter = Fighter(scene)
        if fighter.minion:
            return None
        value = rolls.card(fighter, rolls.Attempt(valeur="defense"))
        return Guard(
            "Défense", value.target.total, value.target.total < value.base.total, value.base.origin
        )

    def fallen(self, scene: KaneScene) -> str:
        return "" if Fighter(scene).state.standing else FALLEN

    def cues(self, scene: KaneScene) -> list[Cue]:
        sheet = scene.sheet
        return cues_of(
            ("Patrie", [sheet.patrie]),
            ("Avantages", [one.name for one in HELD.all(sheet, scene.book)]),
            ("Équipement", sheet.equipement.splitlines()),
        )


def _attack(fighter: Fighter, action: str, name: str, given: Json) -> Move:
    args = {"valeur": "attaque", **given}
    attempt = rolls.Attempt.parse(args)
    target = rolls.card(fighter, attempt).target.total
    hint = "Sonne ou assomme" if attempt.unarmed(fighter) else "Blesse"
    return Move(
        name,
        action,
        args,
        "Attaquer",
        "attaque",
        hint,
        f"≤ {figure(target)}",
        aim="cible",
        ready=fighter.state.npc,
    )
