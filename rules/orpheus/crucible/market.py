"""What the Crucible can take, at what price, and out of whose share."""

from dataclasses import dataclass

from rules.orpheus.crucible.state import Crucible, steps_below, superseded
from rules.orpheus.entries import CRUCIBLE, CrucibleEntry
from rules.orpheus.situation import FEEDS_SHEET_ONLY, SHEET_ONLY
from rules.orpheus.state import OrpheusScene
from rules.text import listing, of


@dataclass(frozen=True)
class Deal:
    """The one source of the Crucible's prices. For a faiblesse, `price` is what it brings in."""

    entry: CrucibleEntry
    faiblesse: bool
    price: int
    credit: int = 0
    obstacle: str = ""

    @property
    def xp(self) -> int:
        return 0 if self.faiblesse else self.price - self.credit


def deal(scene: OrpheusScene, entry: CrucibleEntry, *, alone: bool = False) -> Deal:
    """With `alone`, the subject pays for an option out of their own XP."""
    crucible = scene.shared(Crucible)
    parent = scene.book.catalogue.find(CRUCIBLE, entry.parent)
    faiblesse = (parent or entry).faiblesse
    below = steps_below(scene, entry.id)
    paid = max((held.points for held in crucible.acquis if held.entree in below), default=0)
    price = max(0, entry.dots - paid) if scene.rulings.option_deduite else entry.dots
    credit = 0 if faiblesse or alone else min(price, crucible.credit)
    obstacle = ""
    if crucible.holding(entry.id) or entry.id in superseded(scene):
        obstacle = "Le Crucible l’a déjà."
    elif entry.parent and not crucible.holding(entry.parent):
        obstacle = f"Il faut d’abord {parent.name if parent else 'son atout'}."
    elif alone and (faiblesse or not entry.parent):
        obstacle = "Seule l’option d’un atout peut être payée par un seul membre."
    elif not faiblesse and not alone:
        waived = credit and (credit == price or scene.rulings.faiblesse_dispense)
        late = [] if entry.parent or waived else _late(scene)
        if late:
            stake = scene.rulings.mise_crucible
            awaited = listing(late) if len(late) < 3 else f"{len(late)} membres"
            obstacle = f"Chacun doit miser {stake} XP : il manque la mise {of(awaited)}."
        elif (missing := price - credit - crucible.cagnotte) > 0:
            obstacle = f"Il manque {missing} XP dans la cagnotte."
    return Deal(entry, faiblesse, price, credit, obstacle)


def effect_line(scene: OrpheusScene, entry: CrucibleEntry) -> str:
    """An entry's modifiers in words, and which of them the sheets do not count by themselves."""
    line = scene.game.effect_of(entry, scene.book)
    labels = scene.game.target_labels(scene.book)
    manual = [str(labels[one.target]) for one in entry.modifiers if one.target in SHEET_ONLY]
    lasting = [one.target for one in entry.modifiers if not one.when]
    for id in lasting:
        if id in FEEDS_SHEET_ONLY:
            manual.append(f"l’effet {of(str(labels[id]))} sur la {labels[FEEDS_SHEET_ONLY[id]]}")
    if not manual:
        return line
    line = f"{line}. À reporter à la main sur chaque fiche : {listing(dict.fromkeys(manual))}."
    if "endurance" in lasting:
        line += " Le seuil d’Abattu n’en tient pas compte."
    return line


def _late(scene: OrpheusScene) -> list[str]:
    parts, stake = scene.shared(Crucible).parts, scene.rulings.mise_crucible
    return [one.name for one in scene.party() if parts.get(one.id, 0) < stake]


def draw(crucible: Crucible, xp: int) -> tuple[Crucible, dict[str, int]]:
    """Take XP from the pot, as evenly as the shares allow. Returns who paid what."""
    common = min(xp, crucible.reliquat)
    parts, paid = dict(crucible.parts), dict.fromkeys(crucible.parts, 0)
    for _ in range(xp - common):
        id = min((id for id in parts if parts[id]), key=lambda id: (paid[id], -parts[id]))
        parts[id] -= 1
        paid[id] += 1
    left = crucible.but(parts=parts, reliquat=crucible.reliquat - common)
    return left, {id: amount for id, amount in paid.items() if amount}
