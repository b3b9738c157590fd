"""A character or an NPC, as the screens of a fight show it."""

from dataclasses import replace

from rules.dots.entries import ATOUTS
from rules.dots.picks import pick_name
from rules.orpheus import checks, derived, npc_health, npcs, situation
from rules.orpheus.entries import HORREURS, SOUILLURES
from rules.orpheus.play import attacks, gear, knockout, strikes, victims
from rules.orpheus.play.arsenal import Means
from rules.orpheus.reserves import VITALITE, VOLONTE
from rules.orpheus.rulings import OrpheusRulings
from rules.orpheus.state import POINTS_PER_NIVEAU, OrpheusScene, OrpheusSheet
from rules.records import Attack, Npc
from rules.tactics import FALLEN, Cue, Guard, Move, Tactics, Vital, cues_of
from rules.text import signed
from rules.values import Shape, Tone
from rules.wounds import Severity, wounds

_SEEN_BY_SPECTRES = 4


class OrpheusTactics(Tactics[OrpheusSheet, OrpheusRulings]):
    attack_fields = npcs.ATTACK_FIELDS

    def usual_attack(self, npc: Npc) -> Attack:
        return npcs.usual_attack(npc)

    def vitals(self, scene: OrpheusScene) -> list[Vital]:
        npc = scene.find(Npc, scene.id)
        if npc is None:
            return _vitals(scene)
        life, *added = super().vitals(scene)
        shape: Shape = "disc" if npc_health.is_spirit(npc) else "square"
        tone: Tone = "plain" if life.value > 0 else "bad"
        return [replace(life, maximum=npc_health.maximum(npc), shape=shape, tone=tone), *added]

    def moves(self, scene: OrpheusScene) -> list[Move]:
        npc = scene.find(Npc, scene.id)
        if self.fallen(scene):
            return []
        if npc:
            return [_npc_attack(scene, attack) for attack in self.attacks(npc)]
        *armed, fists, thrown = [
            _attack(scene, way) for way in attacks.means(scene.sheet, scene.book)
        ]
        if armed:
            return [*armed, *_powers(scene), fists, thrown]
        return [fists, *_powers(scene), thrown]

    def guard(self, scene: OrpheusScene) -> Guard:
        npc = scene.find(Npc, scene.id)
        if npc:
            left = strikes.npc_defense(npc)
            return Guard("Défense", left, left < npc.stats.get("defense", 0))
        value = situation.values(scene)["defense"]
        return Guard("Défense", value.total, scene.sheet.tour.attaques > 0)

    def fallen(self, scene: OrpheusScene) -> str:
        """A projected character with no Vitalité keeps their turn, to return or to wager."""
        npc = scene.find(Npc, scene.id)
        spent = not npc_health.left(npc) if npc else derived.dead(scene.sheet, scene.book)
        return FALLEN if spent or knockout.turns(scene) else ""

    def aura(self, scene: OrpheusScene) -> str:
        sheet = scene.find(OrpheusSheet, scene.id)
        return "en projection" if sheet and sheet.projete else ""

    def cues(self, scene: OrpheusScene) -> list[Cue]:
        sheet, book = scene.sheet, scene.book
        return cues_of(
            ("Vertu", sheet.vertus),
            ("Vice", sheet.vices),
            ("Aspirations", sheet.aspirations),
            ("Horreurs", [book.get(HORREURS, id).name for id in sheet.horreurs]),
            ("Souillures", [book.get(SOUILLURES, id).name for id in sheet.souillures]),
            ("Atouts", [pick_name(book.get(ATOUTS, one.id), one.label) for one in sheet.atouts]),
        )


def _vitals(scene: OrpheusScene) -> list[Vital]:
    sheet = scene.sheet
    points, niveau = VITALITE.state(scene)
    tone: Tone = "plain"
    if not points:
        tone = "bad"
    elif sheet.projete and points <= _SEEN_BY_SPECTRES:
        tone = "warn"
    will, will_niveau = VOLONTE.state(scene)
    track = derived.track(sheet, scene.book)
    empty = max(0, track.boxes - track.marked)
    return [
        Vital("vitalite", "Vitalité", points, niveau, "disc", tone, "vitalite"),
        Vital(
            "rancoeur",
            "Rancœur",
            sheet.rancoeur_points,
            POINTS_PER_NIVEAU,
            "drop",
            action="rancoeur",
        ),
        Vital("volonte", "Volonté", will, will_niveau, "diamond", action="volonte"),
        Vital("sante", "Santé", empty, track.boxes, "square", track=track),
    ]


def _damage(bonus: int, severity: Severity, *, flat: bool = False) -> str:
    if flat:
        return wounds(bonus, severity)
    if bonus:
        return f"Succès + {wounds(bonus, severity)}"
    return f"{wounds(1, severity)} par succès"


def _attack(scene: OrpheusScene, way: Means) -> Move:
    if (
        way.item
        and way.weapon
        and way.weapon.magazine
        and not gear.rounds_left(way.item, way.weapon)
    ):
        return Move(
            way.name,
            "recharger",
            {"ref": way.item.ref},
            "Recharger",
            hint="Plus de munitions",
            ready=True,
        )
    bonus = checks.bonus(scene, attacks.check_for(scene, attacks.Attack(arme=way.id)))
    return Move(
        way.name,
        "attaquer",
        {"arme": way.id},
        "Attaquer",
        "attaque",
        _damage(way.strike.degats, way.strike.severity, flat=way.strike.fixe),
        signed(bonus.total),
        aim="cibles",
        ready=scene.sheet.npc,
    )


def _npc_attack(scene: OrpheusScene, attack: Attack) -> Move:
    args = {"attaque": attack.id} if scene.npc.attacks else {}
    meant = npcs.Attack.parse(args).as_written(scene)
    hint = _damage(attack.damage, meant.type)
    if meant.arme_a_feu:
        hint += ", sans Défense"
    return Move(
        attack.name,
        "pnj_attaquer",
        args,
        "Attaquer" if scene.npc.revealed else "Révéler et attaquer",
        "attaque",
        hint,
        signed(meant.attack_bonus(scene).total),
        aim="cible",
        ready=True,
    )


def _powers(scene: OrpheusScene) -> list[Move]:
    sheet, book = scene.sheet, scene.book
    moves = []
    for id in sheet.horreurs:
        horreur = book.get(HORREURS, id)
        moves.append(
            Move(horreur.name, "employer_horreur", {"id": id}, "Employer", "Horreur", horreur.text)
        )
    manifested = {one.id for one in sheet.manifestees}
    for id in sheet.souillures:
        entry = book.get(SOUILLURES, id)
        if id not in manifested:
            moves.append(
                Move(
                    entry.name,
                    "manifester_souillure",
                    {"id": id},
                    "Manifester",
                    "Souillure",
                    entry.text,
                )
            )
            continue
        for harm in victims.HARMS.get(id, ()):
            args = {"id": id, "effet": harm.id}
            moves.append(
                Move(harm.label, "infliger_souillure", args, "Employer", "Souillure", entry.name)
            )
    return moves
