"""Dettes: each points at a character of the table, and keeps the name in case it leaves."""

from typing import Annotated

from pydantic import Field

from rules.actions import Actions, Args
from rules.bonuses import marked
from rules.errors import Refusal
from rules.forms import Choice, Form, Hidden, Notice, Number, Option, Part, Text
from rules.sos.items import Pointed, item, with_item, without
from rules.sos.state import MAX_DETTE, Dette, SosScene
from rules.state import Id, Int, Label, Line
from rules.text import fold, of

actions = Actions()


def companions(scene: SosScene) -> list[SosScene]:
    """The other players' characters, drafts included: Dettes are written at creation."""
    return [
        one
        for one in scene.everyone()
        if one.id != scene.id and not one.sheet.npc and one.sheet.stage != "retired"
    ]


def towards(scene: SosScene, id: str, name: str) -> Dette | None:
    """The subject's Dette to a character: the linked one, or else a loose one with that name."""
    owed = scene.sheet.dettes
    if linked := next((dette for dette in owed if dette.personnage == id), None):
        return linked
    named = [dette for dette in owed if fold(dette.envers) == fold(name)]
    if not named:
        return None
    present = {one.id for one in companions(scene)}
    return next((dette for dette in named if dette.personnage not in present), None)


def towards_or_new(scene: SosScene, other: SosScene) -> Dette:
    found = towards(scene, other.id, other.name) or Dette(envers=other.name)
    return found.but(personnage=other.id, envers=other.name)


def ledger(scene: SosScene) -> list[tuple[SosScene | None, Dette]]:
    """A Dette for each companion, at 0 if none is written; then those to absent people."""
    rows: dict[str, tuple[SosScene | None, Dette]] = {}
    for other in companions(scene):
        dette = towards_or_new(scene, other)
        if dette.ref in rows:  # Two companions share the name on a loose Dette.
            dette = Dette(envers=other.name, personnage=other.id)
        rows[dette.ref] = (other, dette)
    return [*rows.values(), *((None, one) for one in scene.sheet.dettes if one.ref not in rows)]


def store(scene: SosScene, dette: Dette) -> None:
    scene.update(dettes=with_item(scene.sheet.dettes, dette))


def lower(scene: SosScene, other: SosScene) -> None:
    """One point less, with a floor of 0."""
    if (dette := towards_or_new(scene, other)).score:
        store(scene, dette.but(score=dette.score - 1))
    else:
        origin = scene.rulings.origin("plancher_dette")
        scene.note(marked(f"La Dette envers {other.name} reste à 0", origin))


def follow_name(scene: SosScene, old: str) -> None:
    if scene.sheet.npc:
        return
    for other in scene.everyone():
        if other.id != scene.id and (dette := towards(other, scene.id, old)):
            store(other, dette.but(personnage=scene.id, envers=scene.name))


class Write(Args):
    """Only what is given changes, so that a stale page puts nothing old back."""

    ref: Id = ""
    personnage: Id = ""
    envers: Annotated[Label, Field(title="Nom")] = ""
    niveau: Annotated[Int, Field(title="Dette", ge=0, le=MAX_DETTE)] | None = None
    raison: Annotated[Line, Field(title="Raison")] | None = None


def _form(scene: SosScene, args: Write) -> Form:
    if args.ref:
        free = [one for one in companions(scene) if not towards(scene, one.id, one.name)]
        options = [Option(one.id, one.name) for one in free]
        link: Part = Choice("personnage", "Il s’agit de", options=options, style="list")
        if not options:
            link = Notice("Chaque personnage de la table a déjà sa Dette sur cette fiche.")
        name = item(scene.sheet.dettes, args.ref).envers
        return Form(f"Relier « {name} »", [Hidden("ref"), link], "Relier", preview=False)
    parts: list[Part] = [
        Text("envers", "Envers", "Un nom, à relier plus tard à un personnage de la table."),
        Number(
            "niveau", "Dette", "S’ajoute aux dés pour lui venir en aide.", high=MAX_DETTE, start=1
        ),
        Text("raison", "Raison", "Ce que votre personnage lui doit."),
    ]
    return Form("Écrire une Dette", parts, "Enregistrer", preview=False)


def _written(scene: SosScene, args: Write) -> Dette:
    dette = item(scene.sheet.dettes, args.ref) if args.ref else None
    if args.personnage:
        other = next((one for one in companions(scene) if one.id == args.personnage), None)
        if other is None:
            raise Refusal("Choisissez un autre personnage de cette table.")
        if dette is None:
            return towards_or_new(scene, other)
        rival = towards(scene, other.id, other.name)
        dette = dette.but(personnage=other.id, envers=other.name)
    elif dette:
        if args.niveau is None and args.raison is None:
            raise Refusal(f"Choisissez le personnage à qui relier « {dette.envers} ».")
        return dette
    elif args.envers:
        same = (one for one in scene.sheet.dettes if fold(one.envers) == fold(args.envers))
        rival, dette = next(same, None), Dette(envers=args.envers)
    else:
        raise Refusal("Indiquez envers qui est cette Dette.")
    if rival and rival.ref != dette.ref:
        raise Refusal(f"Une Dette envers {rival.envers} est déjà écrite : modifiez celle-là.")
    return dette


@actions.add("dette", form=_form, stage="any", topic="fiche")
def write(scene: SosScene, args: Write) -> str:
    """Write a Dette, change one, or link a bare name to a character."""
    given = {"score": args.niveau, "raison": args.raison}
    store(scene, _written(scene, args).but(**{k: v for k, v in given.items() if v is not None}))
    return f"Les Dettes {of(scene.name)} changent"


@actions.add("effacer_dette", stage="any", topic="fiche")
def erase(scene: SosScene, args: Pointed) -> str:
    scene.update(dettes=without(scene.sheet.dettes, args.ref))
    return f"{scene.name} efface une Dette"
