"""A result's consequences: its effects on the sheets, and the choices that it opens."""

from rules.actions import Actions, Args
from rules.common.relay import ignored, tell
from rules.errors import Refusal
from rules.forms import Choice, Form, Option
from rules.rolls import Offer, Roll
from rules.sos import dettes, gear, harm, omens
from rules.sos.entries import EFFECTS, Effect, Kit
from rules.sos.rolls import MISS, Attempt, attempt_of, remember
from rules.sos.state import Bonus, SosScene, SosSheet, Voyage
from rules.sos.takeback import Trace, already_has
from rules.state import Count, Id
from rules.text import count, listing, to

actions = Actions()
_CARRIED = {"bonus": (1, "jet"), "bonus_scene": (1, "scene"), "malus": (-1, "jet")}
_TRACES: dict[Effect, Trace] = {
    "maitrise": "maitrise",
    "richesse": "richesse",
    "bonus": "bonus",
    "bonus_scene": "bonus",
    "faveur": "bonus",
    "faveur_scene": "bonus",
    "malus": "malus",
    "presage": "presage",
    "affliction_mentale": "affliction_mentale",
    "coup": "coup",
    "riposte": "coup",
    "munition": "munition",
    "stock": "stock",
    "ration": "ration",
    "soin_physique": "soin",
    "soin_mental": "soin",
    "pression": "pression",
    "dette_cible": "dette_cible",
    "troc_1": "troc",
    "troc_2": "troc",
}
RIPOSTE = "riposte"
"""The code of a blow that only comes if the enemy is in reach, and so ends with the scene."""


def settle(scene: SosScene, roll: str) -> None:
    """Apply the roll's present result. Each effect is recorded apart, to be taken back apart."""
    attempt, rulings = attempt_of(scene, roll), scene.rulings
    if attempt.tier == MISS and (rulings.xp_specialiste or not attempt.hired):
        if rulings.aide_reprend_xp:
            with scene.effects_of(roll):
                scene.update(xp=scene.sheet.xp + 1)
        else:
            scene.update(xp=scene.sheet.xp + 1)
    voyage = scene.shared(Voyage)
    if attempt.trajet and attempt.trajet == voyage.trajet:
        with scene.effects_of(roll):
            scene.share(voyage.but(resultats={**voyage.resultats, attempt.role: attempt.tier}))
    outcome = attempt.outcome
    # The blow in return waits for the choices, one of which may dodge it.
    apply(scene, roll, [one for one in outcome.effects if one != "riposte" or not outcome.options])
    _ask(scene, roll, attempt)


def apply(scene: SosScene, roll: str, effects: list[Effect]) -> None:
    """`scene` is about whoever rolled, or made the choice that has these effects."""
    attempt = attempt_of(scene, roll)
    for effect in effects:
        if effect in _TRACES and already_has(scene, roll, _TRACES[effect]):
            continue
        with scene.effects_of(roll):
            _change(scene, roll, attempt, effect)
        _follow_up(scene, roll, attempt, effect)


def _target(scene: SosScene, attempt: Attempt) -> SosScene | None:
    return next((one for one in scene.party() if one.id == attempt.target), None)


def _change(scene: SosScene, roll: str, attempt: Attempt, effect: Effect) -> None:
    sheet, source = scene.sheet, attempt.move.name
    match effect:
        case "maitrise" | "richesse":
            scene.update(**{effect: getattr(sheet, effect) + 1})
        case "bonus" | "bonus_scene" | "malus":
            amount, span = _CARRIED[effect]
            bonus = Bonus.parse({"source": source, "valeur": amount, "duree": span})
            scene.update(bonus=(*sheet.bonus, bonus))
        case "bonus_groupe":
            for one in [scene] if sheet.npc else scene.party():
                if not already_has(one, roll, "bonus"):
                    one.update(bonus=(*one.sheet.bonus, Bonus(source=source)))
        case "presage":
            omens.gain(scene)
        case "affliction_mentale":
            args = {"ref": harm.afflict(scene, "mentale").ref, "jet": roll}
            offer = Offer(
                label="Lui donner un nom", action="nommer_affliction", args=args, ask=True
            )
            scene.propose("Une affliction mentale vous frappe", [offer], roll=roll)
        case "munition" if attempt.ranged:
            if gear.consume(scene, "munitions"):
                scene.note("Plus de munition à perdre")
        case "stock" if not attempt.hired:
            if gear.consume(scene, "stock"):
                scene.note("Plus de stock à perdre")
        case "ration":
            gear.receive(scene, Kit(nom="Rations", nature="rations", usages=1))
        case "soin_physique" | "soin_mental":
            patient = _target(scene, attempt) or (None if attempt.move.cible else scene)
            nature = "physique" if effect == "soin_physique" else "mentale"
            if patient and not harm.treat(patient, nature, roll, attempt.ailments):
                patient.note(f"Aucune affliction {nature} à soigner")
        case "dette_cible":
            if (target := _target(scene, attempt)) and target.id != scene.id:
                dettes.lower(target, scene)


def _follow_up(scene: SosScene, roll: str, attempt: Attempt, effect: Effect) -> None:
    name = attempt.move.name
    match effect:
        case "faveur" | "faveur_scene":
            span, label = (
                ("jet", EFFECTS["bonus"])
                if effect == "faveur"
                else ("scene", EFFECTS["bonus_scene"])
            )
            args = {"source": name, "valeur": 1, "duree": span, "jet": roll}
            offer = Offer(label=f"Accorder {label}", action="bonus", args=args)
            heading = f"{name} : un avantage pour {scene.name} ?"
            scene.propose(heading, [offer], roll=roll, gm_only=scene.at_table)
        case "coup" | "riposte":
            offer = Offer(
                label="Encaisser le coup", action="encaisser", args={"jet": roll}, ask=True
            )
            heading, code = "Un coup vous atteint", ""
            if effect == "riposte":
                heading, code = "L’adversaire est-il à portée ?", RIPOSTE
            scene.propose(heading, [offer], roll=roll, fleeting=False, code=code)
        case "pression":
            args = {"action": "agir_sous_la_pression"}
            offer = Offer(label="Agir sous la pression", action="lancer", args=args, ask=True)
            scene.propose("Tenir bon demande un jet", [offer], roll=roll, fleeting=False)
        case "troc_1" | "troc_2":
            args = {"jet": roll, "perte": int(effect[-1])}
            offer = Offer(label="Conclure l’échange", action="echanger", args=args, ask=True)
            scene.propose("Quelqu’un veut bien troquer", [offer], roll=roll, fleeting=False)


def _ask(roller: SosScene, roll: str, attempt: Attempt) -> None:
    outcome = attempt.outcome
    offers = [
        Offer(
            label=pick.text,
            action="choisir",
            args={"jet": roll, "choix": index},
            hint=listing(EFFECTS[effect] for effect in pick.effects),
        )
        for index, pick in enumerate(outcome.options)
        if outcome.held or index not in attempt.picked
    ]
    if not offers or (left := outcome.picks - len(attempt.picked)) <= 0:
        return
    if outcome.held:  # It stays on the page for a whole scene, so it must be small.
        offers = [Offer(label="Poser une question", action="choisir", args={"jet": roll}, ask=True)]
    name, target = attempt.move.name, _target(roller, attempt)
    if outcome.chooser == "cible" and target:
        heading = f"{name} : que répondez-vous {to(roller.name)} ?"
        target.propose(heading, offers, roll=roll, fleeting=False, question=target.id != roller.id)
    elif outcome.chooser == "joueur":
        due = count(left, "question") if outcome.held else count(left, "choix", "choix")
        # The next roll must not sweep away a choice that would change a sheet.
        weighty = "riposte" in outcome.effects or any(pick.effects for pick in outcome.options)
        roller.propose(f"{name} : {due}", offers, roll=roll, fleeting=not (outcome.held or weighty))
    else:
        if outcome.chooser == "cible":  # No sheet stands for the victim.
            offers = [offer.but(hint="") for offer in offers]
        roller.propose(f"{name} : le MJ choisit", offers, roll=roll, gm_only=roller.at_table)


def tell_unanswered(scene: SosScene) -> None:
    """A target who ignores the question has chosen nothing, and the slip says so."""
    for prompt in ignored(scene, "choisir"):
        if prompt.question and not prompt.gm_only:
            tell(scene, prompt.roll, f"{scene.of(prompt.character).name} ne répond pas")


class Choose(Args):
    jet: Id = ""
    choix: Count | None = None


def _question_form(scene: SosScene, args: Choose) -> Form:
    attempt = attempt_of(scene, args.jet)
    options = [Option(str(rank), pick.text) for rank, pick in enumerate(attempt.outcome.options)]
    question = Choice("choix", "Votre question", options=options, style="list")
    return Form(attempt.move.name, [question], "Demander au MJ", preview=False)


@actions.add("choisir", form=_question_form, who="offer", topic="jet")
def choose(scene: SosScene, args: Choose) -> str:
    attempt, stored = attempt_of(scene, args.jet), scene.get(Roll, args.jet)
    outcome = attempt.outcome
    if args.choix is None:
        raise Refusal("Choisissez une question.")
    if args.choix >= len(outcome.options) or len(attempt.picked) >= outcome.picks:
        raise Refusal("Ce choix n’est plus ouvert.")
    attempt = attempt.but(picked=(*attempt.picked, args.choix))
    pick = outcome.options[args.choix]
    remember(scene, args.jet, attempt)
    for_npc = outcome.chooser == "cible" and scene.id != attempt.target
    if not for_npc:
        apply(scene, args.jet, list(pick.effects))
    if scene.find(SosSheet, stored.character):
        roller = scene.of(stored.character)
        _ask(roller, args.jet, attempt)
        dodged = any("esquive" in outcome.options[index].effects for index in attempt.picked)
        done = len(attempt.picked) == min(outcome.picks, len(outcome.options))
        if done and "riposte" in outcome.effects and not dodged:
            apply(roller, args.jet, ["riposte"])
    scene.announce()
    who = "Le MJ" if for_npc or outcome.chooser == "mj" else scene.name
    told = f"{who} {'demande' if outcome.held else 'choisit'} : « {pick.text.rstrip('.')} »"
    scene.revise(args.jet, told)
    return told
