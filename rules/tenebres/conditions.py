"""What a fight leaves on someone besides wounds, kept alike for a character and for a Figurant."""

from typing import Any

from rules import holds
from rules.records import Npc, Record
from rules.tenebres.state import Condition, TenebresScene, TenebresSheet
from rules.text import count
from rules.values import Alert

_FIELD = "etat"
SOUND = Condition()


def of(record: Record) -> Condition:
    if isinstance(record, TenebresSheet):
        return record.etat
    if isinstance(record, Npc) and _FIELD in record.details:
        return Condition.parse(record.details[_FIELD])
    return SOUND


def read(scene: TenebresScene) -> Condition:
    return of(scene.find(Npc, scene.id) or scene.sheet)


def change(scene: TenebresScene, **fields: Any) -> None:
    old = read(scene)
    new = old.but(**fields)
    if new == old:
        return
    npc = scene.find(Npc, scene.id)
    if npc is None:
        scene.update(etat=new)
        return
    details = {key: value for key, value in npc.details.items() if key != _FIELD}
    if new != SOUND:
        details[_FIELD] = new.dump()
    scene.put(scene.id, npc.but(details=details))


def rounds_for(scene: TenebresScene, turns: int) -> int:
    """How many rounds must end before the subject has missed this many of its own turns."""
    return turns + any(turn.ref == scene.id and turn.played for turn in scene.table.order)


def end_round(scene: TenebresScene) -> None:
    now = read(scene)
    if now.assomme or now.sans_action:
        change(scene, assomme=max(0, now.assomme - 1), sans_action=max(0, now.sans_action - 1))


def release(scene: TenebresScene) -> None:
    change(scene, prise="", immobilise=0, au_sol=False)


def end_fight(scene: TenebresScene) -> None:
    change(scene, prise="", immobilise=0, au_sol=False, assomme=0, sans_action=0, desarme=False)


def end_scene(scene: TenebresScene) -> None:
    end_fight(scene)
    change(scene, evanoui=False)


def _labels(now: Condition) -> list[str]:
    states = {
        "prise tenue": now.prise == "tient",
        "prise subie": now.prise == "subit",
        "immobilisation": now.immobilise,
        "au sol": now.au_sol,
        "sans connaissance": now.unconscious,
        "action perdue": now.sans_action,
        "sans son arme": now.desarme,
    }
    return [label for label, present in states.items() if present]


def changes(before: Record, after: Record) -> list[str]:
    """For the journal."""
    if of(before) == of(after):
        return []
    old, new = _labels(of(before)), _labels(of(after))
    lines = [f"État : {label}" for label in new if label not in old]
    return lines + [f"Levé : {label}" for label in old if label not in new]


def alerts(record: Record) -> list[Alert]:
    now, found = of(record), []
    if now.evanoui:
        found.append(Alert("bad", "Sans connaissance", "Jusqu’à ce qu’on le ranime."))
    elif now.assomme:
        text = f"Encore {count(now.assomme, 'tour')}, celui-ci compris."
        found.append(Alert("bad", "Sans connaissance", text))
    elif now.sans_action:
        found.append(Alert("warn", "Prochaine action perdue"))
    if now.prise:
        found.append(_hold_alert(now, holds.link_of(record).avec))
    if now.desarme:
        found.append(Alert("warn", "Sans son arme", "Elle reste à ramasser."))
    return found


def _hold_alert(now: Condition, other: str) -> Alert:
    title = "Prise tenue" if now.prise == "tient" else "Prise subie"
    if other:
        title += f" : {other}"
    text = "Un succès contre la Force adverse la rompt, ou permet une manœuvre."
    if now.immobilise:
        text = f"Immobilisation : il faut {now.immobilise + 1} succès pour se dégager."
    if now.au_sol:
        text += " Au sol tant que dure la prise."
    return Alert("warn", title, text, "link")
