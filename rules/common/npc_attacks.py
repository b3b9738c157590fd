"""Writing a short-form NPC's attacks, in a game whose `Tactics` has `attack_fields`."""

from typing import Annotated, Any

from pydantic import Field

from rules.actions import Actions, Args
from rules.errors import Refusal
from rules.forms import Button, Choice, Form, Hidden, Notice, Number, Option, Part, Text
from rules.records import Attack, Sheet
from rules.scene import Scene
from rules.state import Id, Int, Label
from rules.tactics import AttackFields
from rules.text import slug, suggestion

actions = Actions()
AnyScene = Scene[Sheet, Any]
MOST_ATTACKS = 6
_LOWEST, _HIGHEST = -10, 30


class Written(Args):
    attaque: Id = ""
    """The one to change. Without it, a new one."""
    nom: Annotated[Label, Field(title="Nom de l’attaque")] | None = None
    score: Annotated[Int, Field(title="Valeur", ge=_LOWEST)] | None = None
    degats: Annotated[Int, Field(title="Dégâts", ge=0, le=_HIGHEST)] | None = None
    genre: Id | None = None
    retirer: bool = False

    def old(self, scene: AnyScene) -> Attack | None:
        if not self.attaque:
            return None
        for attack in scene.npc.attacks:
            if attack.id == self.attaque:
                return attack
        raise Refusal(f"{scene.name} n’a plus cette attaque.")


def _fields(scene: AnyScene) -> AttackFields:
    fields = scene.game.tactics.attack_fields
    assert fields is not None
    return fields


def _form(scene: AnyScene, args: Written) -> Form:
    npc, fields, old = scene.npc, _fields(scene), args.old(scene)
    model = old or scene.game.tactics.usual_attack(npc)
    parts: list[Part] = [Hidden("attaque"), Text("nom", "Nom de l’attaque")]
    if fields.score:
        parts.append(Number("score", fields.score, "", _LOWEST, fields.highest, model.score))
    if fields.damage:
        parts.append(Number("degats", fields.damage, "", 0, _HIGHEST, model.damage))
    kinds = [Option(id, label) for id, label in fields.kinds]
    parts.append(Choice("genre", fields.kind, fields.hint, kinds, "menu"))
    start = {"nom": old.name if old else "", "genre": model.kind}
    if old:
        buttons = [Button("Enregistrer", {}), Button("Retirer cette attaque", {"retirer": True})]
        return Form(f"{npc.name} : {old.name}", parts, buttons=buttons, preview=False, start=start)
    if not npc.attacks:
        parts.append(Notice("Ses attaques nommées remplacent celle que lui donnent ses valeurs."))
    return Form(f"{npc.name} : nouvelle attaque", parts, "Ajouter", preview=False, start=start)


def _written(scene: AnyScene, args: Written, old: Attack | None) -> Attack:
    given = {"name": args.nom, "score": args.score, "damage": args.degats, "kind": args.genre}
    changes = {name: value for name, value in given.items() if value is not None}
    if not slug(str(changes.get("name", old.name if old else ""))):
        raise Refusal("Donnez un nom à cette attaque.")
    attack = (old or scene.game.tactics.usual_attack(scene.npc)).but(**changes)
    kinds, highest = dict(_fields(scene).kinds), _fields(scene).highest
    if args.score is not None and args.score > highest:
        raise Refusal(f"Valeur : {highest} au plus.")
    if attack.kind not in kinds:
        raise Refusal(
            f"Genre d’attaque inconnu : « {attack.kind} ».{suggestion(attack.kind, kinds)}"
        )
    if any(other.id == attack.id and other is not old for other in scene.npc.attacks):
        raise Refusal(f"{scene.name} a déjà une attaque « {attack.name} ».")
    return attack


@actions.add("pnj_attaque", form=_form, on="npc", topic="fiche")
def write(scene: AnyScene, args: Written) -> str:
    npc, old = scene.npc, args.old(scene)
    if args.retirer:
        if old is None:
            raise Refusal("Choisissez l’attaque à retirer.")
        scene.put(scene.id, npc.but(attacks=[one for one in npc.attacks if one is not old]))
        return f"{npc.name} perd son attaque « {old.name} »"
    new = _written(scene, args, old)
    if old:
        attacks = [new if one is old else one for one in npc.attacks]
    elif len(npc.attacks) < MOST_ATTACKS:
        attacks = [*npc.attacks, new]
    else:
        raise Refusal(f"Un PNJ a {MOST_ATTACKS} attaques au plus : retirez-en une d’abord.")
    scene.put(scene.id, npc.but(attacks=attacks))
    return f"{npc.name} : attaque « {new.name} »"
