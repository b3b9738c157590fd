"""Encounters: NPCs that the GM prepares, then brings on together in one entry."""

from typing import Annotated, Any

from pydantic import Field

from rules.actions import Actions, Args
from rules.bonuses import marked
from rules.cast import SIDES, company, in_order, is_npc, on_stage, presence, side_of, whole_cast
from rules.common import initiative
from rules.common.npcs import cast_member, recast, unveil
from rules.errors import Refusal
from rules.fight import is_hidden
from rules.forms import Checks, Form, Hidden, Notice, Option, Part, Text, Toggle
from rules.records import Encounter, Fight, Member, Npc, Sheet
from rules.scene import Scene
from rules.state import Id, Label, Short
from rules.text import by_name, listing

actions = Actions()
AnyScene = Scene[Sheet, Any]
Ids = Annotated[tuple[Id, ...], Short]
MAX_ENCOUNTERS = 100
_WHERE = {"scene": "en scène", "rencontre": "déjà rencontré", "reserve": "en réserve"}


def encounter_of(scene: AnyScene, id: str) -> Encounter:
    encounter = scene.find(Encounter, id)
    if encounter is None:
        raise Refusal("Cette rencontre n’existe plus.")
    return encounter


def hindrance(scene: AnyScene, id: str) -> str:
    """Why this member would stay out if its encounter started now."""
    npc = whole_cast(scene).get(id)
    if npc is None:
        return "n’existe plus"
    one: AnyScene = Scene(scene.draft, id)
    if isinstance(npc, Npc):
        dead = scene.game.npc_fate(npc)
    elif npc.stage == "play":
        dead = scene.game.fate(npc, one.book)
    else:
        return "n’est pas en jeu"
    return "hors de combat" if dead or scene.game.tactics.fallen(one) else ""


def enlist(scene: AnyScene, id: str, npcs: list[str], *, hidden: bool) -> None:
    encounter = encounter_of(scene, id)
    members = [Member(ref=npc, hidden=hidden) for npc in npcs]
    scene.put(id, encounter.but(members=[*encounter.members, *members]))


class Plan(Args):
    rencontre: Id = ""
    nom: Annotated[Label, Field(title="Nom de la rencontre")] = ""
    qui: Ids = ()
    caches: Ids = ()
    embuscade: bool = False

    def completed(self, scene: AnyScene) -> "Plan":
        """What was not given stays as the encounter has it."""
        if not self.rencontre:
            return self
        encounter, cast = encounter_of(scene, self.rencontre), whole_cast(scene)
        members = [member for member in encounter.members if member.ref in cast]
        stored = {
            "nom": encounter.name,
            "qui": [member.ref for member in members],
            "caches": [member.ref for member in members if member.hidden],
            "embuscade": encounter.ambush,
        }
        return self.but(**{k: v for k, v in stored.items() if k not in self.model_fields_set})


def _plan_form(scene: AnyScene, args: Plan) -> Form:
    args = args.completed(scene)
    cast = in_order(whole_cast(scene)).items()
    options = [
        Option(id, one.name, f"{SIDES[side_of(one)]}, {_WHERE[presence(one)]}") for id, one in cast
    ]
    chosen = [Option(one.value, one.label) for one in options if one.value in args.qui]
    parts: list[Part] = [
        Hidden("rencontre"),
        Text("nom", "Nom de la rencontre", "Les joueurs ne le lisent jamais."),
    ]
    if scene.game.has_initiative:
        origin = scene.game.surprise_origin(scene.rulings)
        hint = marked("Les personnages ont 0 en Initiative au premier tour.", origin)
        parts.append(Toggle("embuscade", "Embuscade", hint))
    parts += [
        Checks("qui", "Qui en fait partie ?", options=options),
        Checks("caches", "Qui reste caché ?", "En scène, à l’insu des joueurs.", chosen),
        Notice("Il manque quelqu’un ? Enregistrez, puis touchez « Nouveau PNJ » sur la rencontre."),
    ]
    title = "Modifier la rencontre" if args.rencontre else "Préparer une rencontre"
    return Form(title, parts, "Enregistrer", preview=False, start=args.dump())


@actions.add("rencontre_preparer", form=_plan_form, on="table", topic="table")
def prepare(scene: AnyScene, args: Plan) -> str:
    args = args.completed(scene)
    if not args.nom:
        raise Refusal("Donnez un nom à cette rencontre.")
    if not set(args.qui) <= whole_cast(scene).keys():
        raise Refusal("Un des PNJ cochés n’est plus à cette table.")
    members = [Member(ref=id, hidden=id in args.caches) for id in dict.fromkeys(args.qui)]
    encounter = Encounter(name=args.nom, members=tuple(members), ambush=args.embuscade)
    if args.rencontre:
        scene.put(args.rencontre, encounter)
    elif len(scene.all(Encounter)) < MAX_ENCOUNTERS:
        scene.add(encounter)
    else:
        raise Refusal(f"Une table garde {MAX_ENCOUNTERS} rencontres au plus : supprimez-en.")
    scene.conceal()
    return f"Rencontre préparée : {encounter.name}"


class Which(Args):
    rencontre: Id


@actions.add("rencontre_supprimer", on="table", topic="table")
def delete(scene: AnyScene, args: Which) -> str:
    name = encounter_of(scene, args.rencontre).name
    scene.remove(Encounter, args.rencontre)
    scene.conceal()
    return f"Rencontre supprimée : {name}"


class Start(Which):
    encore: bool = False
    """Sent by the button of one that has been played, so that a stale button starts nothing."""


@actions.add("rencontre_commencer", on="table", topic="temps")
def start(scene: AnyScene, args: Start) -> str:
    encounter = encounter_of(scene, args.rencontre)
    if encounter.played and not args.encore:
        raise Refusal(f"« {encounter.name} » a déjà commencé.")
    members = _able(scene, args.rencontre)
    ids = [member.ref for member in members]
    unseen = [id for id in ids if is_hidden(cast_member(scene, id))]
    shown = [member.ref for member in members if member.ref in unseen and not member.hidden]
    offstage = [id for id in ids if not on_stage(cast_member(scene, id))]
    if not shown and not offstage and not _unplaced(scene, ids):
        raise Refusal(f"Tous les PNJ de « {encounter.name} » sont déjà en scène.")
    for id in offstage:
        recast(scene, id, away=False)
    unveil(scene, *shown)
    scene.put(args.rencontre, encounter.but(played=True))
    scene.note_on(args.rencontre, encounter, "Rencontre commencée")
    sentences = []
    if shown:
        verb = "entrent" if len(shown) > 1 else "entre"
        names = sorted((cast_member(scene, id).name for id in shown), key=by_name)
        sentences.append(f"{listing(names)} {verb} en scène")
    if _unplaced(scene, ids):
        sentences.append(_fight(scene, encounter, ids, shown))
    if shown:
        scene.announce()
    elif not sentences:
        scene.conceal()
        sentences.append(f"« {encounter.name} » commence, à l’insu des joueurs")
    return ". ".join(filter(None, sentences))


def _able(scene: AnyScene, id: str) -> list[Member]:
    """The members that can come on. The GM reads in the entry who stayed out."""
    encounter, cast = encounter_of(scene, id), whole_cast(scene)
    able = []
    for member in encounter.members:
        reason = hindrance(scene, member.ref)
        if not reason:
            able.append(member)
        elif member.ref in cast:
            scene.note_on(id, encounter, f"{cast[member.ref].name} reste dehors : {reason}")
    if not able:
        raise Refusal(f"« {encounter.name} » n’a aucun PNJ en état d’entrer en scène.")
    return able


def _unplaced(scene: AnyScene, ids: list[str]) -> list[str]:
    if not scene.game.has_initiative:
        return []
    placed = {place.ref for place in scene.shared(Fight).order}
    return [id for id in ids if id not in placed]


def _fight(scene: AnyScene, encounter: Encounter, members: list[str], shown: list[str]) -> str:
    """Start the fight, or join the one under way. Returns what there is to add for the table."""
    if scene.shared(Fight).round:
        joining = _unplaced(scene, members)
        if not shown:
            return initiative.add(scene, initiative.Join(qui=tuple(joining)))
        for id in joining:
            initiative.join(scene, id)
        return ""  # Saying that someone joins could tell of a hidden member.
    # A neutral bystander stays out of it, and so does whoever hides without being a member.
    fighters = [
        id
        for id, one in company(scene).items()
        if id in members or (not is_hidden(one) and side_of(one) != "neutre")
    ]
    party = [id for id, one in company(scene).items() if not is_npc(one)]
    surprised = party if encounter.ambush else []
    return initiative.start(scene, initiative.Start(qui=tuple(fighters), surpris=tuple(surprised)))
