"""Filling a sheet in: the player's choices, or chance's."""

from itertools import product
from typing import Annotated

from pydantic import Field

from rules.actions import Actions, Args
from rules.concepts import Leaning, lean, recognised
from rules.errors import Refusal
from rules.forms import Choice, Form, Hidden, Number, Option
from rules.sos import booklets, creation, dettes
from rules.sos.entries import ARCHETYPES, MOVES, PENCHANTS, STAT_NAMES, STATS, Score, Small, Spread
from rules.sos.items import UNCHOSEN
from rules.sos.state import MAX_DETTE, SosScene
from rules.state import Id, Label
from rules.text import of

actions = Actions()
REASONS = (
    "Un hiver passé sous son toit.",
    "Un mensonge au bailli, pour moi.",
    "Trois nuits à veiller ma fièvre.",
    "Un secret honteux, jamais répété.",
    "Une rançon payée sans un mot.",
    "Une main tendue au bord de la fosse.",
)


class Chosen(Args):
    id: Id = ""


def _may_rewrite(scene: SosScene) -> None:
    if scene.sheet.stage != "creation" and not scene.arbiter:
        raise Refusal("La création est terminée : seul le MJ peut changer cela.")


def take_archetype(scene: SosScene, id: str) -> None:
    """Swap what the former booklet gave for what this one gives. The player's choices stay."""
    sheet, book = scene.sheet, scene.book
    archetype = book.offered(ARCHETYPES, id)
    if sheet.stage != "creation" or archetype.id == sheet.archetype:
        scene.update(archetype=archetype.id)
        return
    given = booklets.outfit(archetype, book)
    former = booklets.booklet(sheet, book).actions_imposees
    chosen = [move for move in sheet.actions if move not in former]
    given["actions"] = tuple(dict.fromkeys([*given["actions"], *chosen]))
    given["equipement"] += tuple(item for item in sheet.equipement if not item.livret)
    scene.update(archetype=archetype.id, **given)


@actions.add("archetype", stage="any", topic="creation")
def choose_archetype(scene: SosScene, args: Chosen) -> str:
    _may_rewrite(scene)
    take_archetype(scene, args.id)
    scene.note(booklets.booklet(scene.sheet, scene.book).name)
    return f"{scene.name} choisit son archétype"


class Described(Args):
    texte: Annotated[Label, Field(title="Concept")] = ""


@actions.add("concept", stage="any", topic="fiche")
def write_concept(scene: SosScene, args: Described) -> str:
    scene.update(concept=args.texte)
    return f"Le concept {of(scene.name)} change"


def _penchant_form(scene: SosScene, args: Chosen) -> Form:
    options = [Option(one.id, one.name, one.text) for one in scene.book.all(PENCHANTS)]
    if all(one.value != scene.sheet.penchant for one in options):
        options.insert(0, UNCHOSEN)
    choice = Choice("id", "Penchant", options=options, style="menu")
    start = {"id": scene.sheet.penchant} if scene.sheet.penchant else {}
    return Form("Changer de penchant", [choice], preview=False, start=start)


@actions.add("penchant", form=_penchant_form, stage="any", topic="creation")
def choose_penchant(scene: SosScene, args: Chosen) -> str:
    _may_rewrite(scene)
    scene.update(penchant=scene.book.offered(PENCHANTS, args.id).id)
    return f"{scene.name} choisit son sombre penchant"


class Rate(Chosen):
    niveau: Annotated[Score, Field(title="Caractéristique")] = 0


def _rate_form(scene: SosScene, args: Rate) -> Form:
    stat = scene.book.get(STATS, args.id)
    score = Number("niveau", stat.name, low=-3, high=5)
    start = {"niveau": scene.sheet.caracteristiques.of(stat.id)}
    return Form("Corriger une caractéristique", [Hidden("id"), score], preview=False, start=start)


@actions.add("caracteristique", form=_rate_form, stage="any", topic="creation")
def rate(scene: SosScene, args: Rate) -> str:
    _may_rewrite(scene)
    stat = scene.book.get(STATS, args.id)
    scene.update(caracteristiques=scene.sheet.caracteristiques.but(**{stat.id: args.niveau}))
    return f"Les caractéristiques {of(scene.name)} changent"


class Numbered(Args):
    numero: Annotated[Small, Field(title="Répartition")]


@actions.add("repartition", stage="creation", topic="creation")
def choose_spread(scene: SosScene, args: Numbered) -> str:
    spreads = booklets.booklet(scene.sheet, scene.book).repartitions
    if args.numero >= len(spreads):
        raise Refusal("Le livret ne propose pas cette répartition.")
    scene.update(caracteristiques=spreads[args.numero])
    return f"Les caractéristiques {of(scene.name)} changent"


def _move_form(scene: SosScene, args: Chosen) -> Form:
    options = [
        Option(move.id, move.name, move.text, group=archetype.name, origin=move.origin)
        for archetype in scene.book.all(ARCHETYPES)
        for move in booklets.booklet_moves(archetype.id, scene.book)
        if move.id not in scene.sheet.actions
    ]
    move = Choice("id", "Action", "Sans dépenser de progression.", [UNCHOSEN, *options], "menu")
    return Form("Donner une action", [move], "Donner")


@actions.add("prendre_action", form=_move_form, stage="any", topic="creation")
def take_move(scene: SosScene, args: Chosen) -> str:
    _may_rewrite(scene)
    move = scene.book.offered(MOVES, args.id)
    if not move.archetype:
        raise Refusal(f"{move.name} est une action de base : tout le monde l’a.")
    scene.update(actions=tuple(dict.fromkeys([*scene.sheet.actions, move.id])))
    return f"{scene.name} prend une action"


@actions.add("retirer_action", stage="any", topic="creation")
def drop_move(scene: SosScene, args: Chosen) -> str:
    _may_rewrite(scene)
    sheet = scene.sheet
    scene.update(
        actions=[id for id in sheet.actions if id != args.id],
        actions_saisies=[move for move in sheet.actions_saisies if move.ref != args.id],
        augmentations=[one for one in sheet.augmentations if args.id not in (one.ref, one.action)],
    )
    return f"{scene.name} renonce à un talent"


def _complete_archetype(scene: SosScene) -> None:
    book, sheet = scene.book, scene.sheet
    offered = [one.id for one in book.all(ARCHETYPES)]
    if not offered:
        raise Refusal("Cette table ne propose aucun archétype.")
    implied = [book.get(MOVES, id).archetype for id in sheet.actions]
    ids = [id for id in offered if id in implied] or offered
    hints = Leaning(scene.dice)
    if sheet.concept or any(_spent(scene).values()):
        concepts = scene.game.concepts
        hints = lean(scene.dice, concepts, sheet.concept, {}, _spent(scene))
    take_archetype(scene, hints.prefer(ids))


def _spent(scene: SosScene) -> dict[str, int]:
    sheet = scene.sheet
    spent = {stat: sheet.caracteristiques.of(stat) for stat in STAT_NAMES}
    if sheet.penchant:
        spent[sheet.penchant] = 1
    return spent


def _leaning(scene: SosScene) -> Leaning:
    """The archetype comes first: an Exorciste has Foi, even one who used to be a soldier."""
    sheet, book, concepts = scene.sheet, scene.book, scene.game.concepts
    kindred = [one for one in concepts if sheet.archetype in one.likes]
    among = recognised(concepts, sheet.concept) if sheet.concept else kindred
    leaning = lean(scene.dice, among, sheet.concept, scene.game.facts(sheet, book), _spent(scene))
    if kindred and leaning.concept not in kindred:
        leaning.insist(kindred[0].core[0])
    moves = booklets.own_moves(sheet, book)
    leaning.favour(*(move.caracteristique for move in moves if move.caracteristique))
    return leaning


def complete(scene: SosScene) -> None:
    book = scene.book
    if not scene.sheet.archetype:
        _complete_archetype(scene)
    archetype = booklets.booklet(scene.sheet, book)
    given = booklets.outfit(archetype, book)
    scene.update(richesse=given["richesse"], maitrise=given["maitrise"])
    scene.update(actions=tuple(dict.fromkeys([*scene.sheet.actions, *given["actions"]])))
    leaning = _leaning(scene)
    scene.update(concept=scene.sheet.concept or leaning.name)
    if not scene.sheet.penchant and (allowed := booklets.penchants(archetype, book)):
        scene.update(penchant=leaning.prefer(allowed))
    _complete_stats(scene, leaning)
    stats = scene.sheet.caracteristiques
    while _left(scene, "actions") > 0:
        moves = booklets.booklet_moves(archetype.id, book)
        if not (free := [move for move in moves if move.id not in scene.sheet.actions]):
            break
        apt = [
            move
            for move in free
            if move.caracteristique not in STAT_NAMES or stats.of(move.caracteristique) > 0
        ]
        scene.update(actions=(*scene.sheet.actions, scene.dice.pick(apt or free).id))
    _complete_dettes(scene)


def _left(scene: SosScene, field: str) -> int:
    return next(one.left for one in creation.budgets(scene.sheet, scene.book) if one.field == field)


def _complete_stats(scene: SosScene, leaning: Leaning) -> None:
    """A legal spread that keeps the stats already moved from zero, if there is one."""
    rulings, current = scene.rulings, scene.sheet.caracteristiques.scores()
    legal = [one.scores() for one in booklets.booklet(scene.sheet, scene.book).repartitions]
    if not legal:
        span = range(rulings.minimum_caracteristique, rulings.maximum_caracteristique + 1)
        every = product(span, repeat=len(STAT_NAMES))
        legal = [list(one) for one in every if sum(one) == rulings.total_caracteristiques]
    kept = [one for one in legal if all(a in (0, b) for a, b in zip(current, one, strict=True))]
    if not kept or current in legal:
        return

    def merit(spread: Spread) -> tuple[int, bool]:
        strengths = sum(spread.of(stat) for stat in STAT_NAMES if stat in leaning.core)
        return strengths, all(spread.of(stat) > 0 for stat in leaning.favoured(STAT_NAMES))

    spreads = [Spread(**dict(zip(STAT_NAMES, one, strict=True))) for one in kept]
    best = max(map(merit, spreads))
    scene.update(caracteristiques=scene.dice.pick([one for one in spreads if merit(one) == best]))


def _complete_dettes(scene: SosScene) -> None:
    while _left(scene, "dettes") > 0:
        owed = [dettes.towards_or_new(scene, other) for other in dettes.companions(scene)]
        if not (room := [dette for dette in owed if dette.score < MAX_DETTE]):
            break
        dette = scene.dice.pick(room)
        dettes.store(scene, dette.but(score=dette.score + 1))
    for dette in scene.sheet.dettes:
        if dette.score and not dette.raison:
            told = {one.raison for one in scene.sheet.dettes}
            fresh = [reason for reason in REASONS if reason not in told]
            dettes.store(scene, dette.but(raison=scene.dice.pick(fresh or REASONS)))
