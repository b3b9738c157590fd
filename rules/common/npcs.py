"""NPCs on the GM's screen: trackers, extra numbers, revealing, copying and deleting."""

import re
from typing import Annotated, Any

from pydantic import Field

from rules.actions import Actions, Args
from rules.cast import is_known, on_stage, whole_cast
from rules.common import initiative
from rules.engine.unveiling import settle_cast
from rules.errors import Refusal
from rules.forms import Button, Form, Hidden, Number, Text
from rules.npcs import EXTRA_HIGH, EXTRA_LOW, Stat, profile_of, stats_of
from rules.records import Fight, Npc, Sheet
from rules.scene import Scene
from rules.state import Id, Int, Label
from rules.text import figure, fold, signed, slug

actions = Actions()
AnyScene = Scene[Sheet, Any]
MAX_NPCS = 200
MAX_EXTRAS = 30


def add_npc(scene: AnyScene, npc: Npc) -> str:
    """Add an NPC, numbered if its name is taken, and return its id."""
    if len(scene.all(Npc)) >= MAX_NPCS:
        raise Refusal(f"Une table garde {MAX_NPCS} PNJ au plus : supprimez-en d’abord.")
    taken = {fold(other.name) for other in whole_cast(scene).values()}
    name, stem, number = npc.name, re.sub(r" [0-9]+$", "", npc.name)[:110], 1
    while fold(name) in taken:
        name = f"{stem} {(number := number + 1)}"
    return scene.add(npc.but(name=name))


def cast_member(scene: AnyScene, id: str) -> Npc | Sheet:
    """The NPC with this id, in either form."""
    sheet: Sheet | None = scene.find(scene.game.sheet, id)
    if sheet and not sheet.npc:
        raise Refusal(f"{sheet.name} n’est pas un PNJ.")
    return sheet or scene.get(Npc, id)


def recast(scene: AnyScene, id: str, **casting: Any) -> None:
    npc = cast_member(scene, id)
    scene.put(id, npc.but(casting=npc.casting.but(**casting)))


def unveil(scene: AnyScene, *ids: str) -> None:
    """Show these NPCs to the players. Read their names afterwards: their numbers may change."""
    for id in ids:
        scene.put(id, cast_member(scene, id).but(revealed=True))
    settle_cast(scene)


def leave_stage(scene: AnyScene, id: str) -> None:
    """The NPC quits the fight and the players' sight. The GM keeps its card."""
    initiative.leave(scene, id)
    npc = cast_member(scene, id)
    casting = npc.casting.but(away=not on_stage(npc), met=is_known(npc))
    scene.put(id, npc.but(revealed=False, casting=casting))


def send_off(scene: AnyScene, id: str) -> None:
    """It also leaves the GM's screen. Players who knew it still do."""
    leave_stage(scene, id)
    recast(scene, id, away=True)


def checked(stat: Stat, value: int) -> int:
    if not stat.low <= value <= stat.high:
        bounds = f"de {figure(stat.low)} à {figure(stat.high)}"
        raise Refusal(f"{stat.label} va {bounds} : {figure(value)} n’est pas possible.")
    return value


def _stat(scene: AnyScene, id: str) -> Stat:
    for stat in stats_of(scene.npc, scene.game.npc_profiles):
        if stat.id == id:
            return stat
    raise Refusal(f"{scene.name} n’a pas de valeur « {id} ».")


class Step(Args):
    valeur: Id
    de: Annotated[Int, Field(title="Variation", ge=-99, le=99)]


@actions.add("pnj_compteur", on="npc", topic="compteur")
def step(scene: AnyScene, args: Step) -> str:
    npc, stat = scene.npc, _stat(scene, args.valeur)
    old = npc.stats.get(stat.id, stat.default)
    value = old + args.de
    # A value that is out of its range may step towards it.
    if not min(old, stat.low) <= value <= max(old, stat.high):
        checked(stat, value)
    scene.put(scene.id, npc.but(stats=npc.stats | {stat.id: value}))
    return f"{npc.name} : {stat.label} {signed(args.de)}"


class Extra(Args):
    valeur: Id = ""
    nom: Annotated[Label, Field(title="Nom de la valeur")] = ""
    nombre: Annotated[Int, Field(title="Valeur", ge=EXTRA_LOW, le=EXTRA_HIGH)] = 0
    retirer: bool = False

    def existing(self, npc: Npc) -> str:
        if self.valeur and self.valeur not in npc.labels:
            raise Refusal(f"{npc.name} n’a pas de valeur ajoutée « {self.valeur} ».")
        return self.valeur


def _extra_form(scene: AnyScene, args: Extra) -> Form:
    npc = scene.npc
    parts = [
        Hidden("valeur"),
        Text("nom", "Nom de la valeur", "Armure, munitions, complices…"),
        Number("nombre", "Valeur", low=EXTRA_LOW, high=EXTRA_HIGH),
    ]
    if not (id := args.existing(npc)):
        return Form(f"{npc.name} : ajouter une valeur", parts, "Ajouter", preview=False)
    buttons = [Button("Enregistrer", {}), Button("Retirer cette valeur", {"retirer": True})]
    start = {"nom": npc.labels[id], "nombre": npc.stats.get(id, 0)}
    return Form(
        f"{npc.name} : {npc.labels[id]}", parts, buttons=buttons, preview=False, start=start
    )


@actions.add("pnj_valeur", form=_extra_form, on="npc", topic="fiche")
def set_extra(scene: AnyScene, args: Extra) -> str:
    npc = scene.npc
    if (id := args.existing(npc)) and args.retirer:
        stats = {key: value for key, value in npc.stats.items() if key != id}
        labels = {key: label for key, label in npc.labels.items() if key != id}
        scene.put(scene.id, npc.but(stats=stats, labels=labels))
        return f"{npc.name} perd sa valeur « {npc.labels[id]} »"
    if not slug(args.nom):
        raise Refusal("Donnez un nom à cette valeur.")
    others = [stat for stat in stats_of(npc, scene.game.npc_profiles) if stat.id != id]
    if any(fold(stat.label) == fold(args.nom) for stat in others):
        raise Refusal(f"{npc.name} a déjà une valeur « {args.nom} ».")
    free = (key for n in range(1, MAX_EXTRAS + 1) if (key := f"ajout_{n}") not in npc.labels)
    if not (id := id or next(free, "")):
        raise Refusal(f"Un PNJ porte {MAX_EXTRAS} valeurs ajoutées au plus.")
    stats, labels = npc.stats | {id: args.nombre}, npc.labels | {id: args.nom}
    scene.put(scene.id, npc.but(stats=stats, labels=labels))
    return f"{npc.name} : {args.nom} {figure(args.nombre)}"


@actions.add("pnj_copier", on="npc", topic="fiche")
def copy(scene: AnyScene, args: Args) -> str:
    npc = scene.npc
    profile = profile_of(npc, scene.game.npc_profiles)
    tallies = {stat.id: stat.default for stat in profile.stats if not stat.label}
    casting = npc.casting.of_a_copy().but(away=not on_stage(npc))
    twin = npc.but(stats=npc.stats | tallies, details={}, revealed=False, casting=casting)
    id = add_npc(scene, twin)
    if any(place.ref == scene.id for place in scene.shared(Fight).order):
        initiative.join(scene, id)
    scene.conceal()
    return f"Nouveau PNJ : {scene.get(Npc, id).name}"


class Which(Args):
    """These act from the table, since they change who may read of the NPC."""

    pnj: Id

    def npc(self, scene: AnyScene) -> Npc | Sheet:
        return cast_member(scene, self.pnj)


@actions.add("pnj_reveler", on="table", topic="table")
def reveal(scene: AnyScene, args: Which) -> str:
    if (npc := args.npc(scene)).revealed:
        raise Refusal(f"Les joueurs voient déjà {npc.name}.")
    unveil(scene, args.pnj)
    scene.announce()
    return f"{args.npc(scene).name} entre en scène"


@actions.add("pnj_cacher", on="table", topic="table")
def hide(scene: AnyScene, args: Which) -> str:
    if not (npc := args.npc(scene)).revealed:
        raise Refusal(f"Les joueurs ne voient pas {npc.name}.")
    scene.put(args.pnj, npc.but(revealed=False, casting=npc.casting.but(met=True, away=False)))
    scene.announce()
    return f"{npc.name} quitte la scène"


@actions.add("pnj_supprimer", on="table", topic="table")
def delete(scene: AnyScene, args: Which) -> str:
    npc = scene.get(Npc, args.pnj)
    initiative.leave(scene, args.pnj)
    scene.remove(Npc, args.pnj)
    sentence = f"{npc.name} quitte la scène" if npc.revealed else f"PNJ supprimé : {npc.name}"
    return initiative.told(scene, sentence, secret=not npc.revealed)
