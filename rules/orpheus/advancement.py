"""What Orpheus sells besides dots: Vitalité, Horreurs and Souillures."""

from rules.content.entry_phrases import modifiers_phrase
from rules.dots.market import Quote, expect, next_level
from rules.dots.state import Purchase
from rules.modifiers import TargetLabels
from rules.orpheus.creation import horreur_obstacle
from rules.orpheus.derived import highest_vitalite
from rules.orpheus.entries import HORREURS, SOUILLURES, Souillure
from rules.orpheus.state import OrpheusBook, OrpheusScene, OrpheusSheet
from rules.orpheus.targets import WORDINGS, targets


def offers(sheet: OrpheusSheet, book: OrpheusBook) -> list[Quote]:
    rulings, top = book.rulings, highest_vitalite(sheet)
    quotes = [
        next_level("vitalite", "Vitalité", "Vitalité", sheet.vitalite, top, rulings.xp_vitalite)
    ]
    readings = {"nombre": len(sheet.souillures) + 1, "un": 1, "rancoeur": sheet.rancoeur_niveau}
    level = max(1, readings[rulings.prix_souillure])
    labels: TargetLabels = {**targets(book), **WORDINGS}
    for kind, price, formula in (
        (HORREURS, rulings.xp_horreur, ""),
        (SOUILLURES, level * rulings.xp_souillure, f"{level} × {rulings.xp_souillure}"),
    ):
        for entry in book.all(kind):
            if entry.id in getattr(sheet, kind.id):
                continue
            horreur = book.catalogue.find(HORREURS, entry.id) if kind is HORREURS else None
            quotes.append(
                Quote(
                    Purchase(cle=f"{kind.id}.{entry.id}"),
                    entry.name,
                    kind.label,
                    price,
                    formula,
                    horreur_obstacle(sheet, book, horreur) if horreur else "",
                    rated=False,
                    text=entry.text,
                    origin=entry.origin,
                    effect=modifiers_phrase(entry, labels),
                    drawback=entry.drawback if isinstance(entry, Souillure) else "",
                    price_origin="text" if horreur else rulings.origin("prix_souillure"),
                )
            )
    return quotes


def set_level(scene: OrpheusScene, step: Purchase) -> bool:
    """False if the step is none of these."""
    field, _, id = step.cle.partition(".")
    if field == "vitalite":
        expect(scene.sheet.vitalite, step, "Vitalité")
        scene.update(vitalite=step.a)
    elif field in (HORREURS.id, SOUILLURES.id):
        held, entry = (
            getattr(scene.sheet, field),
            scene.book.get(scene.book.catalogue.kind(field), id),
        )
        expect(int(id in held), step, entry.name)
        scene.update(**{field: [*held, id] if step.a else [one for one in held if one != id]})
        shown = [one for one in scene.sheet.manifestees if one.id in scene.sheet.souillures]
        scene.update(manifestees=shown)
    else:
        return False
    return True
