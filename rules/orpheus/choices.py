"""The choices of creation that are Orpheus's own, and the identity that stays editable."""

from typing import Annotated, Literal

from pydantic import Field

from rules.actions import Actions, Args
from rules.dots.entries import COMPETENCES
from rules.errors import Refusal
from rules.orpheus import chance, creation
from rules.orpheus.entries import LAMENTS, SHADES
from rules.orpheus.state import OrpheusScene
from rules.state import Id, Line
from rules.text import of

actions = Actions()


class Write(Args):
    champ: Literal["concept", "vertus", "vices", "aspirations"]
    rang: Annotated[int, Field(ge=0, le=9)] = 0
    texte: Annotated[Line, Field(title="Texte")] = ""


@actions.add("identite", stage="any", topic="fiche")
def write(scene: OrpheusScene, args: Write) -> str:
    if args.champ == "concept":
        scene.update(concept=args.texte)
    else:
        lines = list(getattr(scene.sheet, args.champ))
        lines += [""] * (args.rang + 1 - len(lines))
        lines[args.rang] = args.texte
        while lines and not lines[-1]:
            lines.pop()
        scene.update(**{args.champ: lines})
    return f"{args.champ.removesuffix('s').capitalize()} {of(scene.name)} : {args.texte or '—'}"


class Choose(Args):
    id: Id
    pris: bool = True


@actions.add("formation", stage="creation", topic="creation")
def train(scene: OrpheusScene, args: Choose) -> str:
    skill, sheet = scene.book.get(COMPETENCES, args.id), scene.sheet
    group = next((skills for skills in creation.FORMATIONS if skill.id in skills), None)
    if group is None:
        raise Refusal(f"Orpheus n’offre pas de point en {skill.name}.")
    ratings = dict(sheet.competences)
    for id in set(sheet.formation) & set(group):
        ratings[id] = max(0, ratings.get(id, 0) - 1)
    ratings[skill.id] = ratings.get(skill.id, 0) + 1
    kept = [id for id in sheet.formation if id not in group]
    scene.update(competences=ratings, formation=(*kept, skill.id))
    return f"{scene.name} : point offert en {skill.name}"


@actions.add("shade", stage="creation", topic="creation")
def choose_shade(scene: OrpheusScene, args: Choose) -> str:
    shade, sheet = scene.book.offered(SHADES, args.id), scene.sheet
    if shade.id != sheet.shade:
        # The first Horreur and the Approche come with the Shade; a chosen Horreur stays.
        given = scene.book.get(SHADES, sheet.shade).horreurs[0] if sheet.shade else ""
        kept = [id for id in sheet.horreurs if id not in (given, shade.horreurs[0])]
        approche = sheet.approche if sheet.approche in shade.approches else ""
        scene.update(shade=shade.id, horreurs=(shade.horreurs[0], *kept), approche=approche)
    return f"{scene.name} : Shade {shade.name}"


@actions.add("approche", stage="creation", topic="creation")
def choose_approche(scene: OrpheusScene, args: Choose) -> str:
    skill = scene.book.get(COMPETENCES, args.id)
    scene.update(approche=skill.id)
    return f"{scene.name} : Approche {skill.name}"


@actions.add("lament", stage="any", topic="fiche")
def choose_lament(scene: OrpheusScene, args: Choose) -> str:
    lament = scene.book.get(LAMENTS, args.id)
    if scene.sheet.projete and lament.id != scene.sheet.lament:
        raise Refusal("Il faut avoir regagné son corps pour changer de Lament.")
    scene.update(lament=lament.id)
    return f"{scene.name} devient {lament.name}"


def _toggle(scene: OrpheusScene, kind: Literal["horreurs", "souillures"], args: Choose) -> str:
    find = scene.book.offered if args.pris else scene.book.get
    entry, held = find(scene.book.catalogue.kind(kind), args.id), getattr(scene.sheet, kind)
    if not args.pris:
        scene.update(**{kind: [id for id in held if id != entry.id]})
        scene.update(
            manifestees=[one for one in scene.sheet.manifestees if one.id in scene.sheet.souillures]
        )
    elif entry.id not in held:
        scene.update(**{kind: [*held, entry.id]})
    return f"{scene.name} {'prend' if args.pris else 'renonce à'} {entry.name}"


@actions.add("horreur", stage="creation", topic="creation")
def choose_horreur(scene: OrpheusScene, args: Choose) -> str:
    return _toggle(scene, "horreurs", args)


@actions.add("souillure", stage="creation", topic="creation")
def choose_souillure(scene: OrpheusScene, args: Choose) -> str:
    return _toggle(scene, "souillures", args)


def complete(scene: OrpheusScene) -> None:
    chance.complete(scene)
