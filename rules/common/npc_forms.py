"""Writing a short-form NPC. The arguments are one number per stat of the game's profiles."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field, create_model

from rules.actions import Action, Args
from rules.common import initiative
from rules.common.casting import PublicLine, line_field, side_choice
from rules.common.encounters import encounter_of, enlist
from rules.common.npcs import add_npc, checked
from rules.engine.unveiling import settle_cast
from rules.errors import Refusal
from rules.forms import Choice, Form, Hidden, Notice, Number, Option, Part, Text, Toggle
from rules.npcs import Profile, Stat, profile_of
from rules.records import Casting, Fight, Npc, Sheet, Side
from rules.scene import Scene
from rules.state import Count, Id, Int, Label, Prose
from rules.text import listing, suggestion

AnyScene = Scene[Sheet, Any]
_MOST_AT_ONCE = 12


class _Written(Args):
    nom: Annotated[Label, Field(title="Nom")] = ""
    texte: Annotated[Prose, Field(title="Notes")] | None = None

    def given(self, profile: Profile) -> dict[str, int]:
        values = {stat: getattr(self, _name(profile, stat)) for stat in profile.stats if stat.label}
        return {stat.id: value for stat, value in values.items() if value is not None}


class _Create(_Written):
    profil: Id = ""
    combien: Annotated[Count, Field(title="Combien", ge=1, le=_MOST_AT_ONCE)] = 1
    visible: bool = False
    combat: bool = False
    reserve: bool = False
    """Off stage. With `visible`, the players have met it."""
    camp: Annotated[Side | None, Field(title="Camp")] = None
    ligne: PublicLine = ""
    rencontre: Id = ""
    """The encounter that it joins, from the reserve."""
    cache: bool = False

    def side(self, profile: Profile) -> Side:
        return self.camp or getattr(self, _side_name(profile)) or profile.side


class _Edit(_Written):
    vus: Annotated[str, Field(max_length=2000)] = ""
    """The numbers that the form opened with: one left as it was is not written back."""


def npc_form_actions(profiles: Sequence[Profile]) -> list[Action]:
    numbers: dict[str, Any] = {
        _name(profile, stat): (Int | None, Field(None, title=stat.label))
        for profile in profiles
        for stat in profile.stats
        if stat.label
    }
    # One field for each profile, so that choosing another brings that one's usual side.
    sides: dict[str, Any] = {
        _side_name(profile): (Side | None, Field(None, title="Camp")) for profile in profiles
    }
    create = create_model("Create", __base__=_Create, **numbers, **sides)
    edit = create_model("Edit", __base__=_Edit, **numbers)
    return [
        Action("pnj_creer", _create, create, _create_form, "table", "gm", "any", "table", ""),
        Action("pnj_modifier", _edit, edit, _edit_form, "npc", "gm", "any", "fiche", ""),
    ]


def _name(profile: Profile, stat: Stat) -> str:
    return f"{profile.id}_{stat.id}"


def _side_name(profile: Profile) -> str:
    return f"camp_{profile.id}"


def _profile(scene: AnyScene, id: str) -> Profile:
    profiles = {profile.id: profile for profile in scene.game.npc_profiles}
    if (id := id or next(iter(profiles), "")) not in profiles:
        raise Refusal(f"Profil de PNJ inconnu : « {id} ».{suggestion(id, profiles)}")
    return profiles[id]


def _numbers(profile: Profile, stats: dict[str, int]) -> list[Part]:
    return [
        Number(_name(profile, s), s.label, low=s.low, high=s.high, start=stats.get(s.id, s.default))
        for s in profile.stats
        if s.label
    ]


def _checked(profile: Profile, values: dict[str, int]) -> dict[str, int]:
    return {s.id: checked(s, values[s.id]) for s in profile.stats if s.id in values}


def _create_form(scene: AnyScene, args: _Create) -> Form:
    profile, fighting = _profile(scene, args.profil), bool(scene.shared(Fight).round)
    parts: list[Part] = [Text("nom", "Nom")]
    if len(options := [Option(one.id, one.label) for one in scene.game.npc_profiles]) > 1:
        parts.append(Choice("profil", "Profil", options=options))
    if profile.text:
        parts.append(Notice(profile.text))
    parts += [
        side_choice(_side_name(profile)),
        *_numbers(profile, {}),
        Number("combien", "Combien en créer", low=1, high=_MOST_AT_ONCE),
        *_whereabouts(scene, args),
        line_field(),
        Text("texte", "Notes", "Pour vous uniquement.", long=True),
    ]
    start = {"combat": fighting, _side_name(profile): args.side(profile)}
    return Form("Nouveau PNJ", parts, "Créer", preview=False, start=start)


def _whereabouts(scene: AnyScene, args: _Create) -> list[Part]:
    if args.rencontre:
        name = encounter_of(scene, args.rencontre).name
        return [
            Hidden("rencontre"),
            Notice(f"Ce PNJ attendra en réserve que « {name} » commence."),
            Toggle("cache", "Reste caché", "Il entrera en scène à l’insu des joueurs."),
        ]
    reserve = Toggle("reserve", "Garder hors scène", "Il attend sur la page des PNJ.")
    hint = "Ils ne voient que son nom, son portrait, son camp et sa ligne."
    if args.reserve:
        return [reserve, Toggle("visible", "Déjà connu des joueurs", hint)]
    parts: list[Part] = [reserve, Toggle("visible", "Révéler aux joueurs", hint)]
    if scene.shared(Fight).round:
        parts.append(Toggle("combat", "Rejoint le combat"))
    return parts


def _create(scene: AnyScene, args: _Create) -> str:
    profile, away = _profile(scene, args.profil), args.reserve or bool(args.rencontre)
    stats = {s.id: s.default for s in profile.stats} | _checked(profile, args.given(profile))
    casting = Casting(away=away, met=args.visible, side=args.side(profile), line=args.ligne)
    npc = Npc(name=args.nom or profile.label, profile=profile.id, stats=stats, casting=casting)
    npc = npc.but(text=args.texte or "", revealed=args.visible and not away)
    ids = [add_npc(scene, npc) for _ in range(args.combien)]
    settle_cast(scene)
    if args.rencontre:
        enlist(scene, args.rencontre, ids, hidden=args.cache)
    if args.combat and not away and scene.shared(Fight).round:
        for id in ids:
            initiative.join(scene, id)
    names, several = listing(scene.get(Npc, id).name for id in ids), len(ids) > 1
    if not args.visible:
        scene.conceal()
        return f"{'Nouveaux' if several else 'Nouveau'} PNJ{' en réserve' * away} : {names}"
    scene.announce()
    if away:
        return f"Les personnages connaissent désormais {names}"
    return f"{names} {'entrent' if several else 'entre'} en scène"


def _edit_form(scene: AnyScene, args: _Edit) -> Form:
    npc = scene.npc
    parts = [
        Hidden("vus"),
        Text("nom", "Nom"),
        *_numbers(profile_of(npc, scene.game.npc_profiles), npc.stats),
        Text("texte", "Notes", long=True),
    ]
    seen = " ".join(f"{id}={value}" for id, value in npc.stats.items())
    start = {"nom": npc.name, "texte": npc.text, "vus": seen}
    return Form(f"Modifier {npc.name}", parts, "Enregistrer", preview=False, start=start)


def _edit(scene: AnyScene, args: _Edit) -> str:
    npc, seen = scene.npc, args.vus.split()
    profile = profile_of(npc, scene.game.npc_profiles)
    moved = {id: n for id, n in args.given(profile).items() if f"{id}={n}" not in seen}
    text = npc.text if args.texte is None else args.texte
    stats = npc.stats | _checked(profile, moved)
    scene.put(scene.id, npc.but(name=args.nom or npc.name, text=text, stats=stats))
    settle_cast(scene)
    if npc.revealed and scene.name != npc.name:
        scene.announce()
        return f"{npc.name} s’appelle désormais {scene.name}"
    return f"PNJ modifié : {scene.name}"
