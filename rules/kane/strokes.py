"""A hero's hit, from the roll to the GM's screen, and the coup de maître that it may become."""

from rules.actions import Actions, Args
from rules.bonuses import marked
from rules.cast import staged_npcs
from rules.common.relay import amend, blow_of, relay, tell, waiting_blows
from rules.errors import Refusal
from rules.forms import Form, Notice, Part, Toggle
from rules.kane import holding, refunds
from rules.kane.fighter import Fighter, npc_standing
from rules.kane.state import KaneScene
from rules.records import Npc
from rules.rolls import UNSEEN, Offer, Prompt, Roll
from rules.state import Id, Json
from rules.text import of

actions = Actions()
_SETTLED = "Votre dernier coup est déjà réglé : il faut réussir une nouvelle attaque."


def _blow(scene: KaneScene, unarmed: bool, masterly: bool) -> tuple[str, Json]:
    """The heading of the GM's prompt, and the arguments of `pnj_encaisser`."""
    kind = "Coup de maître" if masterly else "Attaque réussie"
    heading = f"{kind} {of(scene.name)}"
    if unarmed:
        heading += ", à mains nues"
    return heading, {"mains_nues": unarmed, "coup_de_maitre": masterly}


def _seen_foes(scene: KaneScene) -> list[Npc]:
    """Nothing that a hero's player is offered or refused may depend on a hidden NPC."""
    if scene.sheet.npc:
        return []
    return [npc for npc in staged_npcs(scene).values() if npc.revealed]


def _strike(scene: KaneScene, roll: str, unarmed: bool, masterly: bool) -> str:
    """Pass a hero's blow to the GM, if an NPC is there to take it. Returns its prompt's id.

    The id is empty too when the players see none of those NPCs.
    """
    if scene.sheet.npc:
        return ""
    heading, blow = _blow(scene, unarmed, masterly)
    if not relay(scene, heading, "pnj_encaisser", blow, npc_standing, roll=roll):
        return ""
    return next(reversed(waiting_blows(scene, scene.id)))


def strike_at(scene: KaneScene, id: str, roll: str, unarmed: bool, masterly: bool) -> None:
    """An aimed blow. It waits on its target's sheet, or on the GM's screen for a short form."""
    heading, blow = _blow(scene, unarmed, masterly)
    npc = scene.find(Npc, id)
    if npc:
        relay(scene, heading, "pnj_encaisser", blow, lambda other: other == npc, roll=roll)
        return
    hint = marked("Test de Défense", scene.rulings.origin("parade"))
    offers = [
        Offer(
            label="Parer", action="test", args={"valeur": "defense", **blow}, ask=True, hint=hint
        ),
        Offer(label="Encaisser", action="encaisser", initial=blow, ask=True),
    ]
    scene.of(id).propose(heading, offers, roll=roll, fleeting=False, question=True)


def follow_hit(
    fighter: Fighter, roll: str, unarmed: bool, masterly: bool, target: str = ""
) -> None:
    scene, offers = fighter.scene, []
    if target:
        relayed = scene.find(Npc, target) is not None
    else:
        relayed = any(map(npc_standing, _seen_foes(scene)))
    scene.put(roll, scene.get(Roll, roll).but(data={"touche": True}))

    def stroke(label: str, destin: bool, hint: str) -> Offer:
        args = {"destin": destin, "mains_nues": unarmed, "jet": roll, "transmis": relayed}
        return Offer(label=label, action="coup_de_maitre", args=args, hint=hint)

    if not masterly and scene.rulings.coup_de_maitre == "declare":
        hint = marked("Si le MJ le reconnaît", scene.rulings.origin("coup_de_maitre"))
        offers.append(stroke("Déclarer un coup de maître", False, hint))
    if not masterly and fighter.destin:
        offers.append(stroke("Forcer un coup de maître", True, "1 Destin"))
    if unarmed and not fighter.state.tient_prise:
        ask = bool(holding.opponents(scene))
        offers.append(
            Offer(label="Tenir une prise", action="prise", args={"role": "tient"}, ask=ask)
        )
    if offers:
        scene.propose("L’attaque porte", offers, roll=roll)
    # Last, so that the GM's own question heads their screen.
    if target:
        strike_at(scene, target, roll, unarmed, masterly)
    else:
        _strike(scene, roll, unarmed, masterly)


class Stroke(Args):
    destin: bool = True
    mains_nues: bool = False
    jet: Id = ""
    """The attack that it improves. The sheet's button names none, and takes the latest."""
    transmis: bool | None = None
    """Whether that attack went to the GM's screen. Release 1's offers do not say."""


def _plain_hit(scene: KaneScene, roll: str) -> tuple[str, Prompt] | None:
    """The hero's latest hit that still waits for the GM, and is no coup de maître yet."""
    for id, prompt in reversed(waiting_blows(scene, scene.id).items()):
        if prompt.code == UNSEEN:
            continue
        if roll in ("", prompt.roll) and not blow_of(prompt)["coup_de_maitre"]:
            return id, prompt
    return None


def _may_improve(scene: KaneScene, args: Stroke) -> bool:
    fighter = Fighter(scene)
    if not fighter.state.standing or (args.destin and not fighter.destin):
        return False
    relayed = args.transmis
    if relayed is None:
        relayed = bool(staged_npcs(scene)) and not scene.sheet.npc
    return not relayed or _plain_hit(scene, args.jet) is not None


def _open_offer(scene: KaneScene) -> tuple[str, Stroke] | None:
    """The prompt that offers this stroke after an attack, which the sheet's button also answers."""
    for id, prompt in scene.waiting(action="coup_de_maitre").items():
        offered = Stroke.parse(prompt.offers[0].args)
        if _may_improve(scene, offered.but(destin=False)):
            return id, offered
    return None


def _just_hit(scene: KaneScene) -> bool:
    own = [roll for roll in scene.all(Roll).values() if roll.character == scene.id]
    public = [roll for roll in own if not roll.secret]
    return bool(public) and bool(public[-1].data.get("touche"))


def _stroke_form(scene: KaneScene, args: Stroke) -> Form:
    parts: list[Part] = [
        Toggle("destin", "Le forcer par le Destin", "L’adversaire peut en faire autant", "−1")
    ]
    if _plain_hit(scene, args.jet) or _open_offer(scene):
        parts.append(Notice("Votre dernière attaque réussie devient un coup de maître."))
    else:
        parts.append(Toggle("mains_nues", "À mains nues", "Il blesse au lieu de tuer"))
    if not args.destin:
        origin = scene.rulings.origin("coup_de_maitre")
        parts.append(Notice("Sans Destin, c’est au MJ de le reconnaître.", origin=origin))
    return Form("Coup de maître", parts, "Porter le coup")


@actions.add("coup_de_maitre", form=_stroke_form, applies=_may_improve)
def master_stroke(scene: KaneScene, args: Stroke) -> str:
    fighter = Fighter(scene)
    fighter.check_standing()
    if args.destin:
        fighter.spend_destin()
    if scene.answered:
        roll = _improve_offered(scene, scene.answered, args)
    else:
        roll = _improve_latest(scene, args)
    for id, hit in waiting_blows(scene, scene.id).items():
        if hit.code == UNSEEN and roll and hit.roll == roll:
            _amend(scene, id, hit, paid=False)  # A refund would tell of the hidden NPC.
    tell(scene, roll, headline="Coup de maître")
    scene.announce()
    return f"{scene.name} {'force' if args.destin else 'porte'} un coup de maître"


def _improve_offered(scene: KaneScene, prompt: Prompt, args: Stroke) -> str:
    if not _may_improve(scene, args.but(destin=False)):
        raise Refusal(_SETTLED)
    hit = _plain_hit(scene, args.jet)
    if hit:
        _amend(scene, *hit, paid=args.destin)
    return prompt.roll


def _improve_latest(scene: KaneScene, args: Stroke) -> str:
    """Improve the latest hit, or strike for an attack that was rolled away from Tablée."""
    hit, offer = _plain_hit(scene, ""), _open_offer(scene)
    if offer:
        scene.close(offer[0], "accepted")
    if hit:
        _amend(scene, *hit, paid=args.destin)
        return hit[1].roll
    if offer:
        return offer[1].jet
    if _just_hit(scene):
        raise Refusal(_SETTLED)
    struck = _strike(scene, "", args.mains_nues, True)
    if struck and args.destin:
        refunds.mark_paid(scene, struck)
    return ""


def _amend(scene: KaneScene, id: str, hit: Prompt, *, paid: bool) -> None:
    amend(scene, id, *_blow(scene, blow_of(hit)["mains_nues"], True))
    if paid:
        refunds.mark_paid(scene, id)
