"""What the S.O.S. templates need, page by page."""

from collections.abc import Callable
from typing import Any

from django.utils.functional import SimpleLazyObject

from rules.sos import advancement, aid, booklets, journey, readings, reckoning, shop
from rules.sos.entries import ARCHETYPES, MOVES, PENCHANTS, SPECIALISTS, STAT_NAMES, STATS, Move
from rules.sos.harm import threshold
from rules.sos.rolls import TIERS, TONES
from rules.sos.state import ROLES, XP_PER_ADVANCE, Presages, SosScene, Voyage
from sheets.games.sos import rows
from sheets.games.sos.rows import MoveRow

Context = dict[str, Any]
_SHORT = dict(zip(STAT_NAMES, ("Comb.", "Entr.", "Éveil", "Foi", "S.-fr."), strict=True))
_CARD_ACTIONS = [("encaisser", "Coup"), ("lancer", "Jet"), ("tenter", "Tenter")]


def context(page: str, scene: SosScene) -> Context:
    if page == "table":
        return _table(scene)
    if page == "carte":
        boosted = rows.boosted_moves(scene.sheet, scene.book)
        return _trackers(scene) | {"card_actions": _CARD_ACTIONS, "boosted": boosted}
    parts: dict[str, tuple[Callable[[SosScene], Context], ...]] = {
        "jeu": (_trackers, _sheet),
        "fiche": (_trackers, _sheet),
        "marche": (_market,),
        "progression": (_trackers, _advancement),
        "creation": (_trackers, _sheet, _choices),
    }
    found: Context = {"helpable": SimpleLazyObject(lambda: _helpable(scene))}
    for part in parts.get(page.partition("/")[0], ()):
        found |= part(scene)
    return found


def _trackers(scene: SosScene) -> Context:
    sheet, book = scene.sheet, scene.book
    leads = {move.caracteristique: move.id for move in reversed(booklets.basic_moves(book))}
    limit = threshold(sheet, book).total
    counted = [one for one in sheet.equipement if one.counted]
    return {
        "stats": [
            {
                "id": id,
                "name": name,
                "short": _SHORT[id],
                "score": sheet.caracteristiques.of(id),
                "move": leads.get(id),
            }
            for id, name in STAT_NAMES.items()
        ],
        "xp_boxes": XP_PER_ADVANCE,
        "threshold": limit,
        "margin": limit - len(sheet.afflictions),
        "armours": [one for one in counted if one.nature == "armure"],
        "supplies": [one for one in counted if one.nature != "armure"],
        "carried": [(one, readings.bonus_title(one)) for one in sheet.bonus],
    }


def _rated(scene: SosScene, moves: list[Move]) -> list[MoveRow]:
    return [MoveRow.of(scene, move) for move in moves]


def _sheet(scene: SosScene) -> Context:
    sheet, book = scene.sheet, scene.book
    moves = booklets.all_moves(sheet, book)
    trades = [book.get(SPECIALISTS, one.metier) for one in sheet.specialistes]
    archetype, mastery = booklets.booklet(sheet, book), booklets.mastery(sheet, book)
    stated = mastery is archetype.action_de_maitrise and bool(mastery.nom)
    return {
        "booklet": archetype,
        "mastery_stated": stated,
        "mastery_typable": not stated or booklets.may_type(archetype, book),
        "boosted": lambda: rows.boosted_moves(sheet, book),
        "penchant": book.get(PENCHANTS, sheet.penchant) if sheet.penchant else None,
        "mastery": mastery,
        "own_moves": SimpleLazyObject(lambda: _rated(scene, booklets.own_moves(sheet, book))),
        "plain_moves": [MoveRow(move, book) for move in moves.values() if not move.rolled],
        "typed": [one.ref for one in sheet.actions_saisies],
        "basic_moves": SimpleLazyObject(lambda: _rated(scene, booklets.basic_moves(book))),
        "rolled_moves": lambda: rows.rolled_moves(sheet, book),
        "increases": [(one, moves.get(one.action)) for one in sheet.augmentations],
        "ledger": SimpleLazyObject(lambda: rows.ledger(scene)),
        "gear": [(one, rows.traits(one)) for one in sheet.equipement],
        "hired": [
            (one, trade, book.get(MOVES, trade.action))
            for one, trade in zip(sheet.specialistes, trades, strict=True)
        ],
    }


def _helpable(scene: SosScene) -> Context:
    if not any(move.regle == "aide" for move in booklets.basic_moves(scene.book)):
        return {}
    return {
        id: {"roll": roll, "bonus": aid.bonus(scene, scene.of(roll.character)).total}
        for id, roll in aid.open_rolls(scene).items()
    }


def _market(scene: SosScene) -> Context:
    trading = ("chercher_a_commercer", "faire_courir_le_bruit", "troquer")
    moves = [move for move in booklets.basic_moves(scene.book) if move.id in trading]
    return {
        "aisles": rows.market(scene.book),
        "several_worn": len(shop.worn_armours(scene.sheet)) > 1,
        "trade_moves": _rated(scene, moves),
    }


def _advancement(scene: SosScene) -> Context:
    sheet, book = scene.sheet, scene.book
    offers = advancement.learnable(sheet, book)
    offers = [one for one in offers if not advancement.is_withdrawn(scene, one.move)]
    lines = [(MoveRow(one.move, book), one) for one in offers]
    moves = booklets.all_moves(sheet, book)
    return {
        "next_moves": [(row, one) for row, one in lines if not one.borrowed],
        "other_moves": [
            (row, one, book.get(ARCHETYPES, one.move.archetype).name)
            for row, one in lines
            if one.borrowed
        ],
        "booklet_origin": booklets.booklet(sheet, book).origin,
        "borrowed": booklets.borrowed(sheet, book),
        "borrowing_obstacle": advancement.borrowing_obstacle(sheet, book),
        "increase_obstacle": advancement.increase_obstacle(sheet, book),
        "suggested": [
            (one, moves[one.action])
            for one in booklets.booklet(sheet, book).augmentations
            if one.action in moves
        ],
    }


def _choices(scene: SosScene) -> Context:
    sheet, book = scene.sheet, scene.book
    archetype = booklets.booklet(sheet, book)
    offered = {move.id: move for move in booklets.booklet_moves(archetype.id, book)}
    offered |= {id: book.get(MOVES, id) for id in sheet.actions}
    allowed = [*booklets.penchants(archetype, book), sheet.penchant]
    rulings = book.rulings
    return {
        "archetypes": [
            one
            for one in book.catalogue.all(ARCHETYPES, hidden=True)
            if not one.hidden or one.id == sheet.archetype
        ],
        "stat_texts": {one.id: one.text for one in book.all(STATS)},
        "scores": range(rulings.minimum_caracteristique, rulings.maximum_caracteristique + 1),
        "range_origin": rulings.joint_origin("minimum_caracteristique", "maximum_caracteristique"),
        "starts": {
            name: booklets.start(archetype, book, name) for name in ("richesse", "maitrise")
        },
        "spreads": [
            (
                spread == sheet.caracteristiques,
                list(zip(STAT_NAMES.values(), spread.scores(), strict=True)),
            )
            for spread in archetype.repartitions
        ],
        "penchants": [
            one for one in book.catalogue.all(PENCHANTS, hidden=True) if one.id in allowed
        ],
        "offered_moves": [MoveRow(move, book) for move in offered.values()],
    }


def _table(scene: SosScene) -> Context:
    voyage, party = scene.shared(Voyage), scene.party()
    names = {one.id: one.name for one in party}
    results = {role: journey.result(scene, role) for role in ROLES}
    found: Context = {
        "voyage": voyage,
        "roles": [
            {"label": ROLES[role], "name": names.get(voyage.roles.get(role, ""))}
            | ({} if tier is None else {"tier": TIERS[tier], "tone": TONES[tier]})
            for role, tier in results.items()
        ],
    }
    if not scene.draft.actor.is_gm:
        return found
    seated = [one for one in scene.everyone() if not one.sheet.npc and one.sheet.stage != "retired"]
    grid = []
    for one in seated:
        owed = rows.ledger(one)
        # Without its `ref`, which a Dette at 0 draws anew each time, so that the grid can be kept.
        linked = {row.personnage: row.dette.model_dump(exclude={"ref"}) for row in owed}
        cells = [linked.get(other.id) for other in seated]
        grid.append((one.name, cells, [row.dette for row in owed if not row.personnage]))
    rounds = {one.name: reckoning.pending(one) for one in party}
    return found | {
        "seance": scene.table.seance,
        "just_ended": reckoning.just_ended(scene),
        "unanswered": [name for name, counts in rounds.items() if counts[0]],
        "unconfirmed": [name for name, counts in rounds.items() if counts[1]],
        "presages": scene.shared(Presages).jetons,
        # Worth saying only while somebody may still have a character to make.
        "blank_booklets": (not party or len(seated) > len(party))
        and all(one.origin == "text" for one in scene.book.all(ARCHETYPES)),
        "grid": grid,
        "has_absent": any(absent for _, _, absent in grid),
        "rations": journey.rations(scene),
    }
