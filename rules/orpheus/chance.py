"""Finishing a draft at random, as one coherent person."""

from collections.abc import Callable, Sequence

from rules.concepts import Leaning, lean
from rules.dots import chance
from rules.dots.entries import ATTRIBUTS, COMPETENCES
from rules.orpheus import creation
from rules.orpheus.entries import HORREURS, LAMENTS, SHADES, SOUILLURES
from rules.orpheus.state import OrpheusScene, OrpheusSheet

_ASPIRATIONS = (
    "Gagner la confiance du Crucible",
    "Comprendre ce que cache Orpheus",
    "Renouer avec un proche",
    "Libérer un fantôme",
    "Rembourser une vieille dette",
)
_ANY_AGENT = ("ancre", "mutuelle")
"""Atouts that suit whoever works for Orpheus."""


def complete(scene: OrpheusScene) -> None:
    leaning = _leaning(scene)
    _choose_nature(scene, leaning)
    leaning.insist(scene.sheet.approche)
    _choose_powers(scene)
    _spend_dots(scene, leaning)
    chance.add_specialities(scene, scene.rulings.nombre_specialites, leaning)
    leaning.favour(*_ANY_AGENT)
    chance.add_atouts(scene, lambda: _left(scene, "atouts"), leaning)
    _write_identity(scene, leaning)


def _leaning(scene: OrpheusScene) -> Leaning:
    sheet, game = scene.sheet, scene.game
    spent = chance.spent(sheet)
    if sheet.shade:
        spent[sheet.shade] += 2
    if sheet.approche:
        spent[sheet.approche] += 2
    return lean(scene.dice, game.concepts, sheet.concept, game.facts(sheet, scene.book), spent)


def _left(scene: OrpheusScene, field: str) -> int:
    return next(one.left for one in creation.budgets(scene.sheet, scene.book) if one.field == field)


def _soundest(
    scene: OrpheusScene, ids: Sequence[str], sheet_with: Callable[[str], OrpheusSheet]
) -> list[str]:
    """The options that clash least with the Horreurs and atouts already chosen."""
    faults = {}
    for id in ids:
        problems = scene.game.problems(sheet_with(id), scene.book)
        faults[id] = sum(
            one.field in ("horreurs", "atouts") and not one.code.startswith("budget")
            for one in problems
        )
    return [id for id in ids if faults[id] == min(faults.values())]


def _choose_nature(scene: OrpheusScene, leaning: Leaning) -> None:
    book, sheet = scene.book, scene.sheet
    if not sheet.shade:
        shades = {one.id: one for one in book.all(SHADES)}

        def with_shade(id: str) -> OrpheusSheet:
            horreurs = dict.fromkeys((shades[id].horreurs[0], *sheet.horreurs))
            return sheet.but(shade=id, horreurs=tuple(horreurs))

        ids = [id for id, one in shades.items() if sheet.approche in one.approches] or list(shades)
        room = max(book.rulings.nombre_horreurs, len(sheet.horreurs))
        ids = [id for id in ids if len(with_shade(id).horreurs) <= room] or ids
        ids = _soundest(scene, ids, with_shade)
        apt = [id for id in ids if leaning.favoured(shades[id].approches)]
        chosen = with_shade(leaning.prefer(apt or ids))
        scene.update(shade=chosen.shade, horreurs=chosen.horreurs)
    approches = book.get(SHADES, scene.sheet.shade).approches
    if not sheet.approche or (not sheet.shade and sheet.approche not in approches):
        scene.update(approche=leaning.prefer(approches))
    if not sheet.lament:
        ids = [one.id for one in book.all(LAMENTS)]
        scene.update(lament=leaning.pick(_soundest(scene, ids, lambda id: sheet.but(lament=id))))


def _choose_powers(scene: OrpheusScene) -> None:
    book = scene.book
    closed = {
        one.id for one in book.all(HORREURS) if creation.horreur_obstacle(scene.sheet, book, one)
    }
    for kind in (HORREURS, SOUILLURES):
        for _ in range(_left(scene, kind.id)):
            held = getattr(scene.sheet, kind.id)
            free = [one.id for one in book.all(kind) if one.id not in {*held, *closed}]
            if free:
                scene.update(**{kind.id: [*held, scene.dice.pick(free)]})


def _spend_dots(scene: OrpheusScene, leaning: Leaning) -> None:
    book, rulings = scene.book, scene.rulings
    for skills in creation.FORMATIONS:
        sheet = scene.sheet
        if not set(skills) & set(sheet.formation):
            trained = sheet.but(formation=skills)
            room = [
                id for id in skills if sheet.competence(id) < creation.skill_cap(trained, book, id)
            ]
            id = leaning.prefer(room or skills)
            ratings = sheet.competences | {id: sheet.competence(id) + 1}
            scene.update(competences=ratings, formation=(*sheet.formation, id))
    for kind, top in (
        (COMPETENCES, rulings.maximum_competence),
        (ATTRIBUTS, rulings.maximum_attribut),
    ):
        if kind is ATTRIBUTS and leaning.concept is None:
            leaning.favour(*_attributes_of_best_skills(scene))
        ids = [trait.id for trait in book.all(kind)]
        cap = dict.fromkeys(ids, min(top, rulings.maximum_trait))
        chance.raise_ratings(scene, kind.id, ids, _left(scene, kind.id), cap.__getitem__, leaning)


def _attributes_of_best_skills(scene: OrpheusScene) -> list[str]:
    """Those of the group (physical, mental or social) that has the most dots in skills."""
    skills, attributes = scene.book.all(COMPETENCES), scene.book.all(ATTRIBUTS)
    best = max(
        (one.group for one in attributes),
        key=lambda group: sum(scene.sheet.competence(s.id) for s in skills if s.group == group),
    )
    return [one.id for one in attributes if one.group == best]


def _write_identity(scene: OrpheusScene, leaning: Leaning) -> None:
    scene.update(concept=scene.sheet.concept or leaning.name)
    usual = {"vertus": creation.VERTUS, "vices": creation.VICES, "aspirations": _ASPIRATIONS}
    for field, wanted in creation.anchors(scene.sheet).items():
        lines = [line for line in getattr(scene.sheet, field) if line]
        while len(lines) < wanted:
            lines.append(leaning.idea(field, usual[field], lines))
        scene.update(**{field: lines})
