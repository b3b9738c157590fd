"""The slip of an attack that has targets, from the roll to the last target's answer.

Successes and criticals are judged after Défense, so the slip first shows the total alone.
"""

from rules.fight import fighter, is_hidden
from rules.orpheus import checks, rolls
from rules.orpheus.state import OrpheusScene
from rules.records import Npc
from rules.rolls import Prompt, Roll
from rules.state import State
from rules.text import count, listing, of
from rules.waiting import concerned, open_prompts

ATTACK = "attaque"
"""The code of a prompt to meet an attack, and the key of the `Tally` in its roll's data."""


class Tally(State):
    critical: int
    """The successes that make a critical."""
    approche: bool = False
    """Whether the attacker rolled with their Approche."""
    best: int = 0
    """The most successes that have reached any one target."""
    veiled: bool = False
    """Whether the slip says that the table will not learn the outcome."""


def show(
    scene: OrpheusScene,
    title: str,
    outcome: rolls.Outcome,
    targets: list[str],
    *,
    approche: bool = False,
) -> str:
    """Show an attack that may still hit these named targets, and return the roll's id."""
    slip = outcome.slip(title, _against(targets))
    slip = slip.but(headline="À résoudre", tone="plain", ladder=())
    tally = Tally(critical=rolls.successes(outcome.critical_at), approche=approche)
    return scene.show(slip, {ATTACK: tally.dump()})


def _against(targets: list[str]) -> str:
    return f"Contre {listing(targets)}." if targets else ""


def _attack(scene: OrpheusScene, prompt: Prompt | None) -> Roll | None:
    """None for an attack entered by hand, and for an older prompt, which names no roll."""
    roll = scene.find(Roll, prompt.roll) if prompt and prompt.roll else None
    if roll is None or ATTACK not in roll.data:
        return None
    return roll


def attacker_is_hidden(scene: OrpheusScene) -> bool:
    """For the attack being answered. The GM may have hidden its author since the roll."""
    roll = _attack(scene, scene.answered)
    return roll is not None and is_hidden(fighter(scene.draft, roll.character or roll.npc))


def attacker_id(scene: OrpheusScene) -> str:
    """Who made the attack being answered, if its roll is known."""
    roll = _attack(scene, scene.answered)
    return (roll.character or roll.npc) if roll else ""


def settle(target: OrpheusScene, successes: int, dodge: rolls.Outcome | None = None) -> None:
    """Tell on the attacker's slip how many successes reached this target."""
    roll = _attack(target, target.answered)
    if roll is None or target.answered is None or is_hidden(fighter(target.draft, target.id)):
        return
    id, tally = target.answered.roll, Tally.parse(roll.data[ATTACK])
    ending = f"Paré : {target.name}"
    if successes > 0:
        ending = f"Touché : {target.name}, {_headline(successes, tally)}"
    target.put(id, roll.but(data={ATTACK: tally.but(best=max(tally.best, successes)).dump()}))
    _end(target, id, ending)
    if dodge:  # This slip comes back in front of the Esquive's own.
        alone = not roll.slip.endings and not _awaited(target, id)
        whose = "de la cible" if alone else of(target.name)
        text = f"{target.get(Roll, id).slip.text}\nEsquive {whose}, {dodge}."
        target.revise(id, text=text.lstrip())

    attacker = _attacker(target, roll)
    if attacker and roll.secret and not attacker.sheet.npc:
        target.conceal()  # What follows would tell a player of the roll made in their name.
    if successes > tally.best:
        headline = _headline(successes, tally)
        target.revise(id, headline=headline, tone="good")
        first_critical = tally.best < tally.critical <= successes
        if attacker and tally.approche and first_critical:
            checks.offer_vitalite(attacker, id)
    elif not tally.best and not _awaited(target, id):
        target.revise(id, headline="Échec", tone="warn")
        if attacker:
            checks.offer_botch(attacker, id)


def close_unanswered(scene: OrpheusScene) -> None:
    """An attack that is ignored, or whose target is gone, must not look as if it still waited."""
    draft = scene.draft
    for id, prompt in open_prompts(draft.world, concerned(draft)).items():
        if prompt.code != ATTACK or prompt.dismissed or draft.outcomes.get(id) == "accepted":
            continue
        aimed = _aimed(prompt)
        if _is_gone(scene, aimed):
            scene.withdraw(id)
        if id not in draft.outcomes:
            if is_hidden(fighter(draft, aimed)):
                _veil(scene, prompt)
            continue
        roll = _attack(scene, prompt)
        target = draft.stored(scene.game.sheet, aimed) or draft.stored(Npc, aimed)
        if roll is None or target is None or is_hidden(target):
            continue
        _end(scene, prompt.roll, f"Sans suite : {target.name}")
        if not Tally.parse(roll.data[ATTACK]).best and not _awaited(scene, prompt.roll):
            scene.revise(prompt.roll, headline="Sans suite")


def _aimed(prompt: Prompt) -> str:
    return prompt.character or str(prompt.offers[0].args["pnj"])


def _veil(scene: OrpheusScene, prompt: Prompt) -> None:
    """A hidden target's answer is a secret, which cannot reach the slip. So the slip ends first."""
    roll = _attack(scene, prompt)
    if roll is None:
        return
    tally = Tally.parse(roll.data[ATTACK])
    if tally.best or tally.veiled:
        return
    targets = [fighter(scene.draft, _aimed(one)) for one in _awaited(scene, prompt.roll)]
    if all(map(is_hidden, targets)):
        scene.put(prompt.roll, roll.but(data={ATTACK: tally.but(veiled=True).dump()}))
        scene.revise(prompt.roll, headline="Issue inconnue")


def _is_gone(scene: OrpheusScene, id: str) -> bool:
    sheet = scene.find(scene.game.sheet, id)
    if sheet is None:
        return scene.find(Npc, id) is None
    return sheet.stage == "retired" or id == scene.draft.leaving


def _end(scene: OrpheusScene, id: str, ending: str) -> None:
    """An ending names its target, so the first line only keeps those who have yet to answer."""
    waiting = [fighter(scene.draft, _aimed(one)) for one in _awaited(scene, id)]
    names = [one.name for one in waiting if one and not is_hidden(one)]
    dodges = [
        one for one in scene.get(Roll, id).slip.text.splitlines() if one.startswith("Esquive")
    ]
    scene.revise(id, ending, text="\n".join([_against(names), *dodges]).strip())
    scene.note_on(id, scene.get(Roll, id), ending)


def _headline(successes: int, tally: Tally) -> str:
    headline = count(successes, "succès", "succès")
    if successes >= tally.critical:
        return f"{headline}, critique"
    return headline


def _attacker(scene: OrpheusScene, roll: Roll) -> OrpheusScene | None:
    """The sheet that rolled, if it is still in play here."""
    if roll.character and fighter(scene.draft, roll.character):
        return scene.of(roll.character)
    return None


def _awaited(scene: OrpheusScene, id: str) -> list[Prompt]:
    return [
        prompt
        for prompt in scene.all(Prompt).values()
        if prompt.roll == id and prompt.code == ATTACK and not prompt.dismissed
    ]
