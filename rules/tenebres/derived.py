"""Derived values. Modifiers cascade: attributes first, then what is computed from them."""

from dataclasses import replace

from rules.dots import picks
from rules.dots.entries import ATTRIBUTS, COMPETENCES
from rules.modifiers import Effect, Wording, aimed_at, divided, modified, terms_for
from rules.tenebres.entries import ARMURES, ATOUTS, DERANGEMENTS, MANOEUVRES, Derangement, Manoeuvre
from rules.tenebres.state import TenebresBook, TenebresSheet
from rules.text import count
from rules.values import Term, Value
from rules.wounds import Track

_TARGETS = {
    "taille": "Taille",
    "sante": "Santé",
    "volonte": "Volonté",
    "defense": "Défense",
    "initiative": "Initiative",
    "vitesse": "Vitesse",
    "jets": "Tous les jets",
    "jets_mental": "Jets mentaux",
    "jets_physique": "Jets physiques",
    "jets_social": "Jets sociaux",
    "attaque": "Attaques",
    "degenerescence": "Jets de dégénérescence",
    "blessures": "Malus de blessure",
    "main_faible": "Malus de la mauvaise main",
    "guerison": "Temps de guérison",
    "apnee": "Vigueur pour l’apnée",
    "armure": "Armure",
    "armure_contondant": "Armure contre les contondants",
}
_ABILITIES = {
    "defense_haute": "Meilleur trait en Défense contre la Bagarre",
    "esquive_bagarre": "Esquive avec la Bagarre",
    "esquive_armes_blanches": "Esquive avec les Armes blanches",
    "esquive_tenace": "Esquive qui tient contre plusieurs attaques",
    "finesse": "Dextérité à la place de la Force avec une arme",
    "holistique": "Soins holistiques",
    "inspiration": "Exhortation qui rend de la Volonté",
    "rang_libre": "Choix du rang d’initiative",
    "serenite": "Méditation sans malus",
}
WORDINGS = {id: Wording.ability(label) for id, label in _ABILITIES.items()} | {
    id: Wording(_TARGETS[id], f"{_TARGETS[id]} réduit de {{n}}", f"{_TARGETS[id]} accru de {{n}}")
    for id in ("blessures", "main_faible")
}
_BREATH_SECONDS = (30, 60, 120, 240, 480, 900, 1800)


def targets(book: TenebresBook) -> dict[str, str]:
    traits = book.all(ATTRIBUTS) + book.all(COMPETENCES)
    return _TARGETS | _ABILITIES | {trait.id: trait.name for trait in traits}


def manoeuvres(sheet: TenebresSheet, book: TenebresBook) -> list[Manoeuvre]:
    """Those open to everyone, and those that the character's atouts give."""
    return [
        one
        for one in book.all(MANOEUVRES)
        if not one.atout or any(p.id == one.atout and p.niveau >= one.niveau for p in sheet.atouts)
    ]


def acting_derangements(sheet: TenebresSheet, book: TenebresBook) -> list[Derangement]:
    held = [(book.get(DERANGEMENTS, one.id), one.crise) for one in sheet.derangements]
    return list({entry.id: entry for entry, crise in held if crise or entry.permanent}.values())


def effects(sheet: TenebresSheet, book: TenebresBook) -> list[Effect]:
    found = []
    for pick in sheet.atouts:
        atout = book.get(ATOUTS, pick.id)
        level = sum(n <= pick.niveau for n in atout.levels) if atout.par_palier else pick.niveau
        found += [replace(effect, level=level) for effect in picks.effects([pick], book)]
    worn = [book.get(ARMURES, sheet.armure)] if sheet.armure else []
    for entries in (manoeuvres(sheet, book), acting_derangements(sheet, book), worn):
        found += [
            Effect(f"{entry.id}_{index}", entry.name, modifier, origin=entry.origin)
            for entry in entries
            for index, modifier in enumerate(entry.modifiers)
        ]
    return found


def able(sheet: TenebresSheet, book: TenebresBook, ability: str) -> bool:
    return bool(aimed_at(effects(sheet, book), {ability}))


def bonus(sheet: TenebresSheet, book: TenebresBook, target: str) -> int:
    return sum(term.amount for term in terms_for(effects(sheet, book), target))


def attributes(sheet: TenebresSheet, book: TenebresBook) -> dict[str, Term]:
    """Each attribute as it stands now."""
    active, found = effects(sheet, book), {}
    for trait in book.catalogue.all(ATTRIBUTS, hidden=True):
        terms = [Term(trait.name, sheet.attribut(trait.id)), *terms_for(active, trait.id)]
        value = divided(Value.of(trait.name, terms), active, {trait.id})
        found[trait.id] = Term(trait.name, max(1, value.total))
    return found


def unwounded(sheet: TenebresSheet, book: TenebresBook) -> dict[str, Value]:
    active, now = effects(sheet, book), attributes(sheet, book)

    def value(id: str, *terms: Term, floor: int = 0) -> Value:
        total = modified(Value.of(_TARGETS[id], terms, "published"), active, id)
        return sheet.settle(id, total.at_least(floor))

    taille = value("taille", Term("Taille humaine", 5), floor=1)
    low, high = sorted((now["dexterite"], now["astuce"]), key=lambda term: term.amount)
    lower = replace(low, text=f"{low.label} {low.amount} (≤ {high.label} {high.amount})")
    return {
        "sante": value("sante", now["vigueur"], Term("Taille", taille.total), floor=1),
        "volonte": value("volonte", now["resolution"], now["calme"]),
        "defense": value("defense", lower),
        "initiative": value("initiative", now["dexterite"], now["calme"], floor=-99),
        "vitesse": value("vitesse", now["force"], now["dexterite"], Term("", 5)),
        "taille": taille,
    }


def derived(sheet: TenebresSheet, book: TenebresBook) -> dict[str, Value]:
    values = unwounded(sheet, book)
    if penalty := wound_penalty(sheet, book):
        values["vitesse"] = values["vitesse"].plus(Term("Blessures", penalty)).at_least(0)
    return values


def track(sheet: TenebresSheet, book: TenebresBook) -> Track:
    return sheet.track(unwounded(sheet, book)["sante"].total)


def wound_penalty(sheet: TenebresSheet, book: TenebresBook) -> int:
    if not sheet.contondant + sheet.letal + sheet.aggrave:
        return 0
    return min(0, track(sheet, book).penalty + bonus(sheet, book, "blessures"))


def volonte(sheet: TenebresSheet, book: TenebresBook) -> tuple[int, int]:
    """Points left, and the niveau."""
    niveau = unwounded(sheet, book)["volonte"].total
    return max(0, niveau - sheet.volonte_depensee), niveau


def breath(sheet: TenebresSheet, book: TenebresBook) -> str:
    """How long the character holds their breath before any roll."""
    vigueur = attributes(sheet, book)["vigueur"].amount + bonus(sheet, book, "apnee")
    row = min(max(vigueur, 1), len(_BREATH_SECONDS)) - 1
    seconds = _BREATH_SECONDS[row]
    time = f"{seconds // 60} min" if seconds >= 60 else f"{seconds} s"
    return f"{time}, ou {count(max(1, row), 'tour')} de combat"


def sources(sheet: TenebresSheet, book: TenebresBook, *targets: str) -> str:
    """What bears on a figure that has no breakdown of its own, to be written after it."""
    found = [one.phrase for one in aimed_at(effects(sheet, book), targets) if one.figure]
    return "".join(f" · {phrase}" for phrase in found)
