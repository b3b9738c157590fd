"""What the printed S.O.S. sheet shows."""

from dataclasses import asdict

from rules.sos import bonuses, booklets, wording
from rules.sos.entries import PENCHANTS, REACHES, SPECIALISTS, STAT_NAMES, Move
from rules.sos.harm import threshold
from rules.sos.readings import bonus_title
from rules.sos.state import Gear, SosScene
from rules.state import Json
from rules.text import signed
from sheets.printing import parts
from sheets.printing.options import Options


def data(scene: SosScene, options: Options) -> Json:
    sheet, book = scene.sheet, scene.book
    mastery = booklets.mastery(sheet, book)
    moves = booklets.all_moves(sheet, book)
    nature = (
        [parts.entry(book.get(PENCHANTS, sheet.penchant), note="sombre penchant")]
        if sheet.penchant
        else []
    )
    if mastery.nom:
        note = f"Action de maîtrise, coût {mastery.cout}"
        archetype = booklets.booklet(sheet, book)
        origin = archetype.origin if mastery is archetype.action_de_maitrise else "text"
        nature.append(parts.text(mastery.nom, mastery.texte, note=note) | {"origin": origin})
    return {
        "identity": [("Archétype", ""), ("Sombre penchant", "")] if options.blank else [],
        "stats": [
            (name, options.written(signed(sheet.caracteristiques.of(id))))
            for id, name in STAT_NAMES.items()
        ],
        "richesse": options.tracked(sheet.richesse),
        "maitrise": options.tracked(sheet.maitrise),
        "xp": options.tracked(sheet.xp_track),
        "advances": options.tracked(sheet.advances),
        "threshold": threshold(sheet, book).total,
        "afflictions": options.tracked([(a.nature.capitalize(), a.nom) for a in sheet.afflictions])
        or [],
        "carried": options.tracked([f"{bonus_title(b)} ({b.source})" for b in sheet.bonus]) or [],
        "dettes": [(one.envers, one.raison, options.tracked(one.score)) for one in sheet.dettes],
        "nature": nature,
        "own": [_move(scene, move, options) for move in booklets.own_moves(sheet, book)],
        "increases": [
            f"+1 pour {moves[one.action].name}, {one.condition}"
            for one in sheet.augmentations
            if one.action in moves
        ],
        "gear": [_gear(one, options) for one in sheet.equipement],
        "hired": [
            f"{book.get(SPECIALISTS, one.metier).name} {one.nom}".strip()
            for one in sheet.specialistes
        ],
        "basic": [_move(scene, move, options) for move in booklets.basic_moves(book)],
    }


def _gear(gear: Gear, options: Options) -> Json:
    traits = ", ".join(filter(None, (REACHES.get(gear.portee, ""), gear.mots_cles)))
    item = {"name": gear.nom, "traits": traits, "counted": gear.counted, "total": gear.capacity}
    return item | {"uses": options.tracked(gear.usages)}


def _move(scene: SosScene, move: Move, options: Options) -> Json:
    rating = bonuses.rating(scene.sheet, scene.book, move).total
    value = options.written(signed(rating)) if move.caracteristique or rating else None
    sources = [] if options.blank else bonuses.sources(scene.sheet, scene.book, move)
    lines = [("Bonus", " ; ".join(sources)), *wording.terms(move, scene.book)]
    note = STAT_NAMES.get(move.caracteristique, "")
    results = [asdict(one) for one in wording.results(move)]
    return parts.entry(move, value=value, note=note, details=lines) | {"results": results}
