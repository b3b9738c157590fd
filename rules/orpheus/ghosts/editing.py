"""The GM writes a ghost's nature and its Entraves, reveals them and resolves them."""

from typing import Annotated, Literal

from pydantic import Field

from rules.actions import Actions, Args
from rules.draft import new_id
from rules.errors import Refusal
from rules.forms import Button, Checks, Choice, Form, Hidden, Notice, Option, Part, Text, Toggle
from rules.orpheus import creation, npc_health
from rules.orpheus.ghosts.state import PROGRESS, Entrave, Ghost, ghost_of, quoted, store
from rules.orpheus.state import OrpheusScene
from rules.records import Npc
from rules.state import Id, Label, Line, Short
from rules.text import listing, of

actions = Actions()


def _subject(scene: OrpheusScene) -> Ghost:
    if not npc_health.is_spirit(scene.npc):
        raise Refusal(f"{scene.name} n’est pas un fantôme.")
    return ghost_of(scene.npc)


def _news(before: Ghost, after: Ghost) -> list[str]:
    """What the players learn from a change."""
    old, new = before.known(), after.known()
    news = []
    if new.vertu and new.vertu != old.vertu:
        news.append(f"sa vertu est « {new.vertu} »")
    if new.vice and new.vice != old.vice:
        news.append(f"son vice est « {new.vice} »")
    for entrave in new.entraves:
        if entrave not in old.entraves:
            news.append(f"l’Entrave {quoted(entrave)} est {entrave.label.lower()}")
    return news


def _save(scene: OrpheusScene, id: str, ghost: Ghost) -> str:
    """The table hears of a change only if it touches what players know."""
    npc = scene.get(Npc, id)
    before = ghost_of(npc)
    store(scene, id, ghost)
    if not npc.revealed or before.known() == ghost.known():
        scene.conceal()
        return f"Le MJ note les secrets {of(npc.name)}"
    scene.announce()
    news = _news(before, ghost)
    if not news:
        return f"Le MJ corrige ce que l’on sait {of(npc.name)}"
    return f"{npc.name} : {listing(news)}"


class Nature(Args):
    """What is not given stays as it is."""

    vertu: Annotated[Label, Field(title="Vertu")] | None = None
    vice: Annotated[Label, Field(title="Vice")] | None = None
    vertu_revelee: bool | None = None
    vice_revele: bool | None = None

    def applied(self, ghost: Ghost) -> Ghost:
        return ghost.but(**self.model_dump(exclude_none=True))


def _nature_form(scene: OrpheusScene, args: Nature) -> Form:
    ghost, party = _subject(scene), [one.sheet for one in scene.party()]
    vertus = [*(word for sheet in party for word in sheet.vertus), *creation.VERTUS]
    vices = [*(word for sheet in party for word in sheet.vices), *creation.VICES]
    kin = [sheet.name for sheet in party if args.applied(ghost).kinship(sheet)]
    parts: list[Part] = [
        Text("vertu", "Vertu", suggestions=list(dict.fromkeys(filter(None, vertus)))),
        Toggle("vertu_revelee", "Les joueurs connaissent sa vertu"),
        Text("vice", "Vice", suggestions=list(dict.fromkeys(filter(None, vices)))),
        Toggle("vice_revele", "Les joueurs connaissent son vice"),
        Notice(
            f"De même nature : {listing(kin) or 'personne'}. "
            "Il faut le même mot que sur la fiche d’un personnage."
        ),
    ]
    start = {name: getattr(ghost, name) for name in Nature.model_fields}
    return Form(f"Nature {of(scene.name)}", parts, "Enregistrer", preview=False, start=start)


@actions.add("pnj_nature", form=_nature_form, on="npc", topic="fiche")
def set_nature(scene: OrpheusScene, args: Nature) -> str:
    return _save(scene, scene.id, args.applied(_subject(scene)))


class Written(Args):
    entrave: Id = ""
    """Empty for a new one."""
    texte: Annotated[Line, Field(title="Entrave")] = ""
    etat: Annotated[Literal["secrete", "revelee", "resolue"], Field(title="État")] | None = None
    retirer: bool = False


def _entrave_form(scene: OrpheusScene, args: Written) -> Form:
    ghost, title = _subject(scene), f"Entrave {of(scene.name)}"
    states = [Option(id, label) for id, label in PROGRESS.items() if id != "brisee"]
    parts: list[Part] = [
        Hidden("entrave"),
        Text("texte", "Ce qui le retient", "Un objet aimé, une chose à accomplir…"),
    ]
    progress = Choice("etat", "État", options=states)
    if not args.entrave:
        return Form(title, [*parts, progress], "Ajouter", preview=False, start={"etat": "secrete"})
    entrave = ghost.entrave(args.entrave)
    start = {"texte": entrave.texte}
    if entrave.etat != "brisee":
        parts.append(progress)
        start["etat"] = entrave.etat
    buttons = [Button("Enregistrer", {}), Button("Retirer cette Entrave", {"retirer": True})]
    return Form(title, parts, buttons=buttons, preview=False, start=start)


@actions.add("pnj_entrave", form=_entrave_form, on="npc", topic="fiche")
def write_entrave(scene: OrpheusScene, args: Written) -> str:
    ghost = _subject(scene)
    old = Entrave(ref=new_id("entrave"), texte="")
    if args.entrave:
        old = ghost.entrave(args.entrave)
    if args.retirer:
        others = [one for one in ghost.entraves if one != old]
        return _save(scene, scene.id, ghost.but(entraves=others))
    if not args.texte:
        raise Refusal("Écrivez ce qui retient ce fantôme.")
    if old.etat == "brisee" and args.etat:
        raise Refusal("Cette Entrave est brisée : seul son texte peut encore changer.")
    new = old.but(texte=args.texte, etat=args.etat or old.etat)
    return _save(scene, scene.id, ghost.with_entrave(new))


class Which(Args):
    entrave: Id


@actions.add("pnj_reveler_entrave", on="npc")
def reveal(scene: OrpheusScene, args: Which) -> str:
    ghost = _subject(scene)
    entrave = ghost.entrave(args.entrave)
    if entrave.etat != "secrete":
        raise Refusal("Cette Entrave est déjà révélée.")
    return _save(scene, scene.id, ghost.with_entrave(entrave.but(etat="revelee")))


@actions.add("pnj_resoudre_entrave", on="npc")
def resolve(scene: OrpheusScene, args: Which) -> str:
    ghost = _subject(scene)
    entrave = ghost.entrave(args.entrave)
    if entrave.etat == "secrete":
        raise Refusal("Cette Entrave est secrète : révélez-la d’abord.")
    if entrave.etat != "revelee":
        raise Refusal("Cette Entrave est déjà résolue.")
    return _save(scene, scene.id, ghost.with_entrave(entrave.but(etat="resolue")))


class Vision(Args):
    """The GM's answer to Sentir les Entraves."""

    pnj: Id = ""
    entraves: Annotated[tuple[Id, ...], Short] = ()
    texte: Annotated[Line, Field(title="Nouvelle Entrave")] = ""


def _vision_form(scene: OrpheusScene, args: Vision) -> Form:
    npc = scene.get(Npc, args.pnj)
    secret = ghost_of(npc).in_state("secrete")
    parts: list[Part] = [Notice("Ce fantôme n’a aucune Entrave secrète.")]
    if secret:
        options = [Option(one.ref, one.texte) for one in secret]
        parts = [Checks("entraves", "À révéler à la table", options=options)]
    parts.append(Text("texte", "Nouvelle Entrave", "Facultatif. Elle est révélée aussitôt."))
    start = {"entraves": [one.ref for one in secret]}
    return Form(f"Entraves {of(npc.name)}", parts, "Répondre", preview=False, start=start)


def _still_there(scene: OrpheusScene, args: Vision) -> bool:
    return scene.find(Npc, args.pnj) is not None


@actions.add(
    "pnj_montrer_entraves", form=_vision_form, on="table", who="offer", applies=_still_there
)
def show(scene: OrpheusScene, args: Vision) -> str:
    npc = scene.get(Npc, args.pnj)
    if not npc.revealed:
        raise Refusal(f"Les joueurs ne voient plus {npc.name} : révélez d’abord ce PNJ.")
    before = ghost = ghost_of(npc)
    for entrave in before.in_state("secrete"):
        if entrave.ref in args.entraves:
            ghost = ghost.with_entrave(entrave.but(etat="revelee"))
    if args.texte:
        ghost = ghost.with_entrave(Entrave(ref=new_id("entrave"), texte=args.texte, etat="revelee"))
    if ghost == before:
        scene.announce()
        return f"{npc.name} : aucune nouvelle Entrave n’apparaît"
    return _save(scene, args.pnj, ghost)
