"""What someone else's Souillure leaves on its victim, a sheet or a short-form NPC.

Each is stored with the number of its turn, from 1. An NPC keeps that among its `stats`.
"""

from rules.modifiers import Effect, Modifier
from rules.orpheus.parts import Affliction
from rules.orpheus.rulings import OrpheusRulings
from rules.records import Npc
from rules.text import count, figure
from rules.values import Alert, Term

Afflictions = dict[Affliction, int]
NAMES: dict[Affliction, str] = {
    "baveux": "Écume dans la plaie",
    "dard": "Venin du Dard",
    "infestation": "Vermine",
    "odeur_pestilentielle": "Puanteur",
}
TURNS = 5
"""How long the venom lasts, and the foam at its worst."""
VENOM = 3
INITIATIVE = -5
_FOAM = 3
_PREFIX = "atteinte_"
_PENALTIES = {
    "infestation": {"initiative": INITIATIVE, "perception": -2},
    "odeur_pestilentielle": {"attaques": -2, "perception": -2},
}
_NPC_TARGETS = {"attaque": ("jets", "attaques"), "jet": ("jets",), "initiative": ("initiative",)}


def of_npc(npc: Npc) -> Afflictions:
    turns = {id: npc.stats.get(_PREFIX + id, 0) for id in NAMES}
    return {id: turn for id, turn in turns.items() if turn > 0}


def on_npc(npc: Npc, held: Afflictions) -> Npc:
    stats = {id: value for id, value in npc.stats.items() if not id.startswith(_PREFIX)}
    return npc.but(stats=stats | {_PREFIX + id: turn for id, turn in held.items()})


def foam(turn: int, rulings: OrpheusRulings) -> int:
    """Baveux's penalty, as a positive number. At 0 the pain is over."""
    if turn <= TURNS:
        return _FOAM
    if rulings.suite_baveux == "reste":
        return 1
    return max(0, _FOAM - (turn - TURNS))


def effects(held: Afflictions, rulings: OrpheusRulings) -> list[Effect]:
    found = []
    for id, turn in held.items():
        penalties = {"jets": -foam(turn, rulings)} if id == "baveux" else _PENALTIES.get(id, {})
        origin = rulings.origin("suite_baveux") if id == "baveux" and turn > TURNS else "text"
        for target, amount in penalties.items():
            modifier = Modifier(target=target, amount=amount)
            found.append(Effect(f"{_PREFIX}{id}_{target}", NAMES[id], modifier, origin=origin))
    return found


def npc_terms(npc: Npc, rulings: OrpheusRulings, stat: str, *, senses: bool = False) -> list[Term]:
    """What comes off one of a short-form NPC's figures. `senses` is for a roll of Perception."""
    targets = _NPC_TARGETS[stat] + (("perception",) if senses else ())
    return [one.term for one in effects(of_npc(npc), rulings) if one.modifier.target in targets]


def alerts(held: Afflictions) -> list[Alert]:
    return [Alert("warn", NAMES[id], _description(id, turn)) for id, turn in held.items()]


def _description(id: Affliction, turn: int) -> str:
    left = count(max(0, TURNS + 1 - turn), "tour")
    if id == "dard":
        return f"{VENOM} contondants à chaque nouveau tour, encore {left}."
    if id == "baveux" and turn <= TURNS:
        return f"{figure(-_FOAM)} aux jets, encore {left}."
    return {
        "baveux": "La douleur reflue, mais gêne encore les jets.",
        "infestation": "−5 en Initiative et −2 en Perception.",
        "odeur_pestilentielle": "−2 pour percevoir et pour attaquer, à moins de 6 m de sa source.",
    }[id]
