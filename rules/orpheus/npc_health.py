"""A short-form NPC's Santé or Vitalité: its wounds, their overflow and their healing.

The card has one figure, what is left. Tallies beside it in `stats` remember how much is missing and
which wounds are létal or aggravé; the other missing boxes are contondants. A tally at zero is not
stored, so a step down then up gives back the same record.
"""

from rules.orpheus import healing
from rules.orpheus.state import OrpheusScene
from rules.orpheus.trackers import wounded
from rules.records import Npc
from rules.values import Alert, Term, Value
from rules.wounds import SEVERITIES, Severity, Track, wounds

_MISSING = "manque"
"""Below zero once the GM has raised the figure past where it started."""
_REST = "repos"
_GAINED = "niveaux_gagnes"
"""Tells a niveau that was gained from a point that came back."""


def is_spirit(npc: Npc) -> bool:
    return npc.profile != "vivant"


def _life(npc: Npc) -> str:
    return "vitalite" if is_spirit(npc) else "sante"


def _tally(npc: Npc, id: str) -> int:
    return max(0, npc.stats.get(id, 0))


def _with(npc: Npc, life: int, tallies: dict[str, int]) -> Npc:
    stats = npc.stats | {_life(npc): life} | tallies
    return npc.but(stats={id: n for id, n in stats.items() if n or id not in tallies})


def left(npc: Npc) -> int:
    return _tally(npc, _life(npc))


def maximum(npc: Npc) -> int:
    return left(npc) + _tally(npc, _MISSING)


def is_hurt(npc: Npc) -> bool:
    return left(npc) < maximum(npc)


def maximum_label(npc: Npc) -> str:
    return "Vitalité maximale" if is_spirit(npc) else "Santé maximale"


def with_maximum(npc: Npc, maximum: int) -> Npc:
    return _with(npc, left(npc), {_MISSING: maximum - left(npc)})


def niveau(npc: Npc) -> Term:
    return Term("Niveau de Vitalité", maximum(npc))


def with_one_more_niveau(npc: Npc) -> Npc:
    return _with(npc, left(npc) + 1, {_GAINED: _tally(npc, _GAINED) + 1})


def track(npc: Npc) -> Track:
    """A step up on the card erases the lightest wound."""
    marked = _tally(npc, _MISSING)
    aggrave = min(marked, _tally(npc, "aggrave"))
    letal = min(marked - aggrave, _tally(npc, "letal"))
    return Track(maximum(npc), marked - aggrave - letal, letal, aggrave)


def _with_track(npc: Npc, track: Track) -> Npc:
    tallies = {_MISSING: track.marked, "letal": track.letal, "aggrave": track.aggrave}
    return _with(npc, track.boxes - track.marked, tallies)


def _dying(track: Track) -> bool:
    return 0 < track.boxes <= track.letal + track.aggrave


def hurt(scene: OrpheusScene, severity: Severity, amount: int) -> None:
    npc = scene.npc
    if not amount:
        scene.note("Aucun dégât")
    elif is_spirit(npc):
        lost = min(amount, left(npc))
        tallies = {_MISSING: _tally(npc, _MISSING) + lost, _REST: 0}
        scene.put(scene.id, _with(npc, left(npc) - lost, tallies))
        if lost < amount:
            scene.note(f"Un coup de trop : {amount - lost} de plus que sa Vitalité")
    else:
        after = wounded(track(npc), severity, amount, covers=scene.rulings.aggrave_recouvre)
        scene.put(scene.id, _with_track(npc, after))
        scene.note(f"Subit {wounds(amount, severity)}")


def recover(scene: OrpheusScene, hours: int) -> None:
    """As on a sheet: a spirit rests like a projected character, and wounds heal from the right."""
    npc = scene.npc
    if not hours or not is_hurt(npc):
        return
    if is_spirit(npc):
        gained, rest = divmod(_tally(npc, _REST) + hours, scene.rulings.heures_repos)
        life = min(maximum(npc), left(npc) + gained)
        missing = maximum(npc) - life
        scene.put(scene.id, _with(npc, life, {_MISSING: missing, _REST: rest if missing else 0}))
        return
    before = track(npc)
    if _dying(before):
        if before.letal:
            scene.note("Pas de guérison sans premiers soins")
        return
    progress: dict[str, int] = {kind: _tally(npc, f"guerison_{kind}") for kind in SEVERITIES}
    after = healing.rested(healing.Recovery(before, 0, progress), hours * 60)
    npc = _with_track(npc, after.track)
    clocks = {f"guerison_{kind}": after.progress.get(kind, 0) for kind in SEVERITIES}
    scene.put(scene.id, _with(npc, left(npc), clocks))


def follow_up(scene: OrpheusScene) -> None:
    """A stepper, or any action that moves the figure alone, leaves the maximum where it was."""
    for key, after in list(scene.draft.edits.items()):
        before = scene.draft.original(key)
        if not isinstance(before, Npc) or not isinstance(after, Npc):
            continue
        missing, lost = after.stats.get(_MISSING, 0), left(before) - left(after)
        lost += _tally(after, _GAINED) - _tally(before, _GAINED)
        if lost and missing == before.stats.get(_MISSING, 0):
            scene.put(key[1], _with(after, after.stats[_life(after)], {_MISSING: missing + lost}))


def derived(npc: Npc) -> list[Value]:
    if not is_hurt(npc):
        return []
    terms = [Term("Restant", left(npc)), Term("Perdu", _tally(npc, _MISSING))]
    return [Value.of(maximum_label(npc), terms)]


def alerts(npc: Npc) -> list[Alert]:
    spent = npc.stats.get(_life(npc), 1) <= 0
    if is_spirit(npc):
        return [Alert("bad", "Vitalité épuisée")] if spent else []
    marks = track(npc)
    text = f"{marks.describe()}." if marks.marked else ""
    if 0 < marks.boxes <= marks.aggrave:
        return [Alert("bad", "Mort", text)]
    if _dying(marks):
        return [Alert("bad", "En danger de mort", text)]
    if spent:
        return [Alert("bad", "Hors de combat", text)]
    return [Alert("plain", marks.describe())] if marks.marked else []
