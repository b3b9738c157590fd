"""The choices of creation that are Orpheus's own, and the identity that stays editable."""

from typing import Annotated, Literal

from pydantic import Field

from rules.actions import Actions, Args
from rules.dots import chance
from rules.dots.entries import ATTRIBUTS, COMPETENCES
from rules.errors import Refusal
from rules.orpheus import creation
from rules.orpheus.entries import HORREURS, LAMENTS, SHADES, SOUILLURES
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


_CONCEPTS = ("Pompier rescapé", "Coursière pressée", "Alpiniste têtue", "Veilleur de nuit")
_ASPIRATIONS = (
    "Gagner la confiance du Crucible",
    "Comprendre ce que cache Orpheus",
    "Renouer avec un proche",
    "Libérer un fantôme",
    "Rembourser une vieille dette",
)


def complete(scene: OrpheusScene) -> None:
    book, pick = scene.book, scene.dice.pick

    def left(field: str) -> int:
        return next(b.left for b in creation.budgets(scene.sheet, book) if b.field == field)

    if not scene.sheet.shade:
        choose_shade(scene, Choose(id=pick(book.all(SHADES)).id))
    if not scene.sheet.approche:
        scene.update(approche=pick(book.get(SHADES, scene.sheet.shade).approches))
    scene.update(lament=scene.sheet.lament or pick(book.all(LAMENTS)).id)
    for kind in (HORREURS, SOUILLURES):
        closed = {
            h.id for h in book.all(HORREURS) if creation.horreur_obstacle(scene.sheet, book, h)
        }
        for _ in range(left(kind.id)):
            held = getattr(scene.sheet, kind.id)
            if free := [e.id for e in book.all(kind) if e.id not in {*held, *closed}]:
                scene.update(**{kind.id: [*held, pick(free)]})
    for skills in creation.FORMATIONS:
        if not set(skills) & set(scene.sheet.formation):
            train(scene, Choose(id=pick(skills)))
    ids, top = [trait.id for trait in book.all(ATTRIBUTS)], book.rulings.maximum_attribut
    chance.raise_ratings(scene, "attributs", ids, left("attributs"), lambda id: top)
    ids, top = [trait.id for trait in book.all(COMPETENCES)], book.rulings.maximum_competence
    chance.raise_ratings(scene, "competences", ids, left("competences"), lambda id: top)
    chance.add_specialities(scene, book.rulings.nombre_specialites)
    chance.add_atouts(scene, lambda: left("atouts"))
    scene.update(concept=scene.sheet.concept or pick(_CONCEPTS))
    ideas = {"vertus": creation.VERTUS, "vices": creation.VICES, "aspirations": _ASPIRATIONS}
    for field, wanted in creation.anchors(scene.sheet).items():
        lines = [line for line in getattr(scene.sheet, field) if line]
        while len(lines) < wanted:
            lines.append(pick([idea for idea in ideas[field] if idea not in lines]))
        scene.update(**{field: lines})
