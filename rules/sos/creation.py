"""The checks of a sheet, at creation and in play."""

from collections.abc import Iterator

from rules.budgets import Budget
from rules.game import Step
from rules.sos import booklets
from rules.sos.bonuses import over_cap
from rules.sos.entries import MOVES, PENCHANTS, STAT_NAMES
from rules.sos.items import with_item
from rules.sos.state import XP_PER_ADVANCE, SosBook, SosSheet
from rules.text import count, listing, signed, suggestion
from rules.values import Anomaly, Problem

STEPS = (
    Step(
        "archetype",
        "Archétype",
        "Choisissez son archétype",
        "Le livret qui fixe ses talents et son bagage.",
        ("archetype",),
    ),
    Step(
        "caracteristiques",
        "Caractéristiques",
        "Répartissez ses caractéristiques",
        "Ce qui s’ajoute aux deux dés.",
        ("caracteristiques",),
    ),
    Step(
        "penchant",
        "Penchant",
        "Choisissez son sombre penchant",
        "Y céder rapporte de la Maîtrise, et des ennuis.",
        ("penchant",),
    ),
    Step(
        "actions",
        "Actions",
        "Choisissez ses actions",
        "Ce que son archétype sait faire, et les autres non.",
        ("actions", "augmentations"),
    ),
    Step(
        "equipement",
        "Équipement",
        "Préparez son bagage",
        "Sa bourse, sa Maîtrise et ce que contient son sac.",
        ("richesse", "maitrise", "xp"),
    ),
    Step(
        "dettes",
        "Dettes",
        "Écrivez ses Dettes",
        "On aide mieux ceux à qui l’on doit beaucoup.",
        ("dettes",),
    ),
)


def budgets(sheet: SosSheet, book: SosBook) -> list[Budget]:
    archetype = booklets.booklet(sheet, book)
    moves = booklets.start(archetype, book, "nombre_actions")
    points = booklets.start(archetype, book, "points_dette")
    found = [
        Budget(
            "actions",
            "Actions",
            len(booklets.own_moves(sheet, book)),
            moves.value,
            "action choisie",
            "actions choisies",
            exact=moves.stated,
            origin=moves.origin,
        ),
        Budget(
            "dettes",
            "Dettes",
            sum(dette.score for dette in sheet.dettes),
            points.value,
            "point de Dette placé",
            "points de Dette placés",
            exact=False,
            origin=points.origin,
        ),
    ]
    if archetype.repartitions:
        return found
    stats = Budget(
        "caracteristiques",
        "Caractéristiques",
        sum(sheet.caracteristiques.scores()),
        book.rulings.total_caracteristiques,
        "point de caractéristique réparti",
        "points de caractéristique répartis",
        origin=book.rulings.origin("total_caracteristiques"),
    )
    return [stats, *found]


def problems(sheet: SosSheet, book: SosBook) -> list[Problem]:
    found = [*_choices(sheet, book), *_limits(sheet, book), *over_cap(sheet, book)]
    if sheet.stage == "creation":
        found += [problem for budget in budgets(sheet, book) for problem in budget.problems()]
        found += [*stat_problems(sheet, book), *_starting(sheet, book)]
    return found


def stat_problems(sheet: SosSheet, book: SosBook) -> Iterator[Problem]:
    """What is wrong with a new character's stats, apart from their total."""
    archetype, rulings = booklets.booklet(sheet, book), book.rulings
    if archetype.repartitions:
        if sheet.caracteristiques not in archetype.repartitions:
            message = f"Prenez une des répartitions du livret {archetype.name}."
            yield Problem("caracteristiques", message, "repartition")
        return
    low, high = rulings.minimum_caracteristique, rulings.maximum_caracteristique
    for stat, name in STAT_NAMES.items():
        if not low <= (score := sheet.caracteristiques.of(stat)) <= high:
            message = f"{name} à {signed(score)} : au départ, de {signed(low)} à {signed(high)}."
            yield Problem("caracteristiques", message, f"depart:{stat}")


def _choices(sheet: SosSheet, book: SosBook) -> Iterator[Problem]:
    archetype = booklets.booklet(sheet, book)
    if not sheet.archetype:
        yield Problem("archetype", "Il reste à choisir un archétype.", "absent")
    if not sheet.penchant:
        yield Problem("penchant", "Il reste à choisir un sombre penchant.", "absent")
    elif archetype.penchants and sheet.penchant not in archetype.penchants:
        names = (book.get(PENCHANTS, id).name for id in booklets.penchants(archetype, book))
        message = f"Le livret {archetype.name} propose {listing(names, 'ou')}."
        yield Problem("penchant", message, f"livret:{sheet.penchant}")
    for id in sheet.actions:
        if not (move := book.get(MOVES, id)).archetype:
            message = f"{move.name} est une action de base : tout le monde l’a."
            yield Problem("actions", message, f"base:{move.id}")
    moves = booklets.all_moves(sheet, book) if sheet.augmentations else {}
    for one in sheet.augmentations:
        if one.action not in moves:
            message = f"Une augmentation vise « {one.action} », qui n’est pas sur la fiche."
            yield Problem("augmentations", message + suggestion(one.action, moves), one.ref)


def _limits(sheet: SosSheet, book: SosBook) -> Iterator[Problem]:
    rulings, borrowed = book.rulings, booklets.borrowed(sheet, book)
    for stat, name in STAT_NAMES.items():
        if (score := sheet.caracteristiques.of(stat)) > rulings.plafond:
            message = f"{name} à {signed(score)} : le plafond est de {signed(rulings.plafond)}."
            yield Problem("caracteristiques", message, f"plafond:{stat}")
    if borrowed > rulings.nombre_emprunts:
        taken = count(borrowed, "action d’un autre livret", "actions d’autres livrets")
        yield Problem("actions", f"{taken} : {rulings.nombre_emprunts} au plus.", "emprunts")
    if len(sheet.augmentations) > rulings.nombre_augmentations:
        taken = count(len(sheet.augmentations), "augmentation")
        message = f"{taken} : {rulings.nombre_augmentations} au plus."
        yield Problem("augmentations", message, "nombre")
    own = len(booklets.own_moves(sheet, book)) - borrowed
    early = sheet.stage == "creation" or own < rulings.seuil_actions
    if early and (borrowed or sheet.augmentations):
        message = (
            "Les augmentations et les actions d’un autre livret se gagnent en jeu, "
            f"à partir de {count(rulings.seuil_actions, 'action')}."
        )
        yield Problem("actions" if borrowed else "augmentations", message, "seuil")


def _starting(sheet: SosSheet, book: SosBook) -> Iterator[Problem]:
    archetype = booklets.booklet(sheet, book)
    for name, label in (("richesse", "Richesse"), ("maitrise", "Maîtrise")):
        held, due = getattr(sheet, name), booklets.start(archetype, book, name).value
        if held != due:
            yield Problem(name, f"{label} {held} : on commence avec {due}.", "depart")
    if sheet.xp:
        yield Problem("xp", "On commence sans XP.", "depart")
    for id in booklets.imposed(archetype, book):
        if id not in sheet.actions:
            message = f"Le livret donne d’office {book.get(MOVES, id).name}."
            yield Problem("actions", message, f"imposee:{id}")
    for dette in sheet.dettes:
        if dette.score and not dette.raison:
            message = f"Écrivez la raison de la Dette envers {dette.envers}."
            yield Problem("dettes", message, f"raison:{dette.ref}")


def anomalies(sheet: SosSheet) -> list[Anomaly]:
    found = []
    if sheet.advances < 0:
        taken = count(sheet.progressions, "progression prise", "progressions prises")
        mended = {"xp": sheet.progressions * XP_PER_ADVANCE}
        found.append(Anomaly(f"{taken} pour {sheet.xp} XP en tout.", mended))
    for item in sheet.equipement:
        if 0 < item.maximum < item.usages:
            message = f"{item.nom} : {count(item.usages, 'usage')} sur {item.maximum}."
            gear = with_item(sheet.equipement, item.but(usages=item.maximum))
            found.append(Anomaly(message, {"equipement": gear}))
    return found


def flaws(sheet: SosSheet) -> list[str]:
    found = []
    if sheet.advances < 0:
        found.append("Plus de progressions sont prises que l’XP n’en a donné.")
    if len(set(sheet.actions)) < len(sheet.actions):
        found.append("Une action figure deux fois sur la fiche.")
    creditors = [dette.personnage for dette in sheet.dettes if dette.personnage]
    if len(set(creditors)) < len(creditors):
        found.append("Deux Dettes visent le même personnage.")
    for name, value in sheet:
        refs = [one.ref for one in value if hasattr(one, "ref")] if type(value) is tuple else []
        if len(set(refs)) < len(refs) or "" in refs:
            found.append(f"Chaque ligne de « {name} » doit avoir sa propre référence.")
    found += [
        f"{item.nom} a plus d’usages que son maximum."
        for item in sheet.equipement
        if 0 < item.maximum < item.usages
    ]
    return found
