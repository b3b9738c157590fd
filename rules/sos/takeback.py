"""Taking back what a roll did, so that Aider can apply a better result in its place.

Richesse, Maîtrise, XP and présages are never clamped, so taking one point back is exact as long
as it is still there. Gear and Dettes stop at a floor or a ceiling: a line is taken back only if
nothing has happened to it since. What cannot be taken back stays, and is not given a second time.
"""

from dataclasses import asdict
from typing import Literal

from rules.changes import Change
from rules.errors import Refusal
from rules.rolls import Roll
from rules.sos import rolls
from rules.sos.state import Presages, SosScene, SosSheet, Voyage
from rules.state import Json

Trace = Literal[
    "xp",
    "richesse",
    "maitrise",
    "presage",
    "bonus",
    "malus",
    "coup",
    "affliction_mentale",
    "soin",
    "munition",
    "stock",
    "ration",
    "troc",
    "dette_cible",
    "pression",
    "voyage",
]
"""What a result leaves behind. Several effects may leave the same."""
LABELS: dict[Trace, str] = {
    "xp": "l’XP",
    "richesse": "la Richesse gagnée",
    "maitrise": "la Maîtrise gagnée",
    "presage": "le sombre présage",
    "bonus": "le bonus",
    "malus": "le malus",
    "coup": "le coup encaissé",
    "affliction_mentale": "l’affliction mentale",
    "soin": "le soin",
    "munition": "la munition perdue",
    "stock": "le stock perdu",
    "ration": "la ration gagnée",
    "troc": "l’échange conclu",
    "dette_cible": "la baisse de Dette",
    "pression": "le jet d’Agir sous la pression",
    "voyage": "l’issue du voyage",
}
_COUNTERS: tuple[Trace, ...] = ("xp", "richesse", "maitrise")
_USED: dict[str, Trace] = {
    "armure": "coup",
    "munitions": "munition",
    "stock": "stock",
    "rations": "ration",
}

Left = list[tuple[str, Trace]]
"""What stays, each with the id of the record that bears it."""


def take_back(helper: SosScene, roll: str) -> Left:
    """Take back all that can be, close the roll's prompts, and return what stays."""
    edits = dict(helper.draft.edits)
    left = _take_back(helper, roll)
    if any(trace == "troc" for _, trace in left):
        # An exchange stands whole, with any cure that it paid for.
        helper.draft.edits = edits
        roller = helper.of(helper.get(Roll, roll).character)
        cures = roller.waiting(action="soigner")
        left = _take_back(helper, roll, keeping="soin")
        for id, prompt in cures.items():
            helper.put(id, prompt)
    return left


def _take_back(helper: SosScene, roll: str, keeping: str = "") -> Left:
    attempt = rolls.attempt_of(helper, roll)
    left: Left = []
    for change in reversed(_recorded(helper.get(Roll, roll), attempt)):
        trace = _trace(change)
        wanted = trace != keeping and _is_certain(helper, roll, change)
        if not (wanted and _revert(helper, roll, [change])) and trace:
            left.append((change.id, trace))
    _revert(helper, roll, [])
    if attempt.resisted:
        left.append(("", "pression"))
    return left


def _recorded(roll: Roll, attempt: rolls.Attempt) -> list[Change]:
    effects = roll.effects
    if effects[: len(attempt.opening)] != attempt.opening:
        effects = (*attempt.opening, *effects)
    return [Change(**effect) for effect in effects]


def _revert(scene: SosScene, roll: str, changes: list[Change]) -> bool:
    scene.put(roll, scene.get(Roll, roll).but(effects=[asdict(one) for one in changes]))
    try:
        scene.revert(roll)
    except Refusal:
        return False
    return True


def _lines(change: Change, field: str) -> list[tuple[Json, Json]]:
    """Each line of a list that the change touched, before and after. An absent one is empty."""
    before, after = (
        {line["ref"]: line for line in (side or {}).get(field, ())}
        for side in (change.before, change.after)
    )
    pairs = [(before.get(ref, {}), after.get(ref, {})) for ref in before | after]
    return [(old, new) for old, new in pairs if old != new]


def _trace(change: Change) -> Trace | None:
    """None for a change that only follows another, such as naming an affliction."""
    if change.kind == Presages.record_kind:
        return "presage"
    if change.kind == Voyage.record_kind:
        return "voyage"
    for counter in _COUNTERS:
        if counter in (change.after or {}):
            return counter
    gear = _lines(change, "equipement")
    if any(not new for _, new in gear):
        return "troc"
    for _, new in gear:
        return _USED.get(new["nature"])
    for _, new in _lines(change, "bonus"):
        return "bonus" if new["valeur"] > 0 else "malus"
    for old, new in _lines(change, "afflictions"):
        if not new:
            return "soin"
        if not old:
            return "coup" if new["nature"] == "physique" else "affliction_mentale"
    return "dette_cible" if _lines(change, "dettes") else None


def _is_certain(helper: SosScene, roll: str, change: Change) -> bool:
    attempt = rolls.attempt_of(helper, roll)
    if change.kind == Voyage.record_kind:
        return helper.shared(Voyage).trajet == attempt.trajet
    sheet = helper.find(SosSheet, change.id)
    gear, dettes = _lines(change, "equipement"), _lines(change, "dettes")
    if sheet is None or not (gear or dettes):
        return True
    uses = {one.ref: one.usages for one in sheet.equipement}
    scores = {one.ref: one.score for one in sheet.dettes}
    if any(new and uses.get(new["ref"]) != new["usages"] for _, new in gear):
        return False
    if any(new and scores.get(new["ref"]) != new["score"] for _, new in dettes):
        return False
    if _trace(change) == "coup" and attempt.blow:
        # The same figure may hide a blow that the armour could not stop, or a paid repair.
        if len(sheet.afflictions) > attempt.blow.afflictions:
            return False
        if sheet.richesse < attempt.blow.richesse:
            return False
    return not _has_rolled_since(helper, roll, change.id)


def _has_rolled_since(helper: SosScene, roll: str, character: str) -> bool:
    """A later roll may have found nothing left to lose. The help itself does not count."""
    recent = helper.all(Roll)
    if roll not in helper.draft.world.all(Roll):
        return True
    ids = list(recent)
    later = [id for id in ids[ids.index(roll) + 1 :] if recent[id].character == character]
    return len(later) > (1 if character == helper.id else 0)


def key(id: str, trace: Trace) -> str:
    """Only a bonus goes to several characters at once."""
    return f"{trace}:{id}" if trace == "bonus" else trace


def already_has(scene: SosScene, roll: str, trace: Trace) -> bool:
    """Whether a lower result left this behind, in which case it counts for the present one."""
    attempt, name = rolls.attempt_of(scene, roll), key(scene.id, trace)
    if attempt.kept.count(name) <= attempt.counted.count(name):
        return False
    rolls.remember(scene, roll, attempt.but(counted=(*attempt.counted, name)))
    scene.note(f"Déjà compté : {LABELS[trace]}")
    return True
