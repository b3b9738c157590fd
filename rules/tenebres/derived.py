"""Derived values. Modifiers cascade: attributes first, then what is computed from them."""

from dataclasses import replace

from rules.dots import picks
from rules.dots.entries import ATTRIBUTS, COMPETENCES
from rules.memory import steady
from rules.modifiers import Effect, Wording, aimed_at, modified, terms_for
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
    "perception": "Jets de Perception",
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
    levels = {pick.id: pick.niveau for pick in sorted(sheet.atouts, key=lambda pick: pick.niveau)}
    return [
        one
        for one in book.all(MANOEUVRES)
        if not one.atout or (one.atout in levels and levels[one.atout] >= one.niveau)
    ]


def acting_derangements(sheet: TenebresSheet, book: TenebresBook) -> list[Derangement]:
    held = [(book.get(DERANGEMENTS, one.id), one.crise) for one in sheet.derangements]
    return list({entry.id: entry for entry, crise in held if crise or entry.permanent}.values())


@steady
def effects(sheet: TenebresSheet, book: TenebresBook) -> list[Effect]:
    found = []
    for pick in sheet.atouts:
        atout = book.get(ATOUTS, pick.id)
        if not atout.modifiers:
            continue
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


class Figures:
    """A sheet's figures, one at a time. Asking for several gathers the effects only once."""

    def __init__(self, sheet: TenebresSheet, book: TenebresBook) -> None:
        self.sheet, self.book, self.effects = sheet, book, effects(sheet, book)

    def attribute(self, id: str) -> Term:
        """As it stands now."""
        name = self.book.get(ATTRIBUTS, id).name
        level = self.sheet.attribut(id)
        if active := aimed_at(self.effects, {id}):
            level = modified(Value.of(name, [Term(name, level)]), active, id).total
        return Term(name, max(1, level))

    def _value(self, id: str, *terms: Term, floor: int = 0) -> Value:
        total = modified(Value(_TARGETS[id], terms, "published"), self.effects, id)
        return self.sheet.settle(id, total.at_least(floor))

    def taille(self) -> Value:
        return self._value("taille", Term("Taille humaine", 5), floor=1)

    def sante(self) -> Value:
        size = Term("Taille", self.taille().total)
        return self._value("sante", self.attribute("vigueur"), size, floor=1)

    def volonte(self) -> Value:
        return self._value("volonte", self.attribute("resolution"), self.attribute("calme"))

    def defense(self) -> Value:
        both = self.attribute("dexterite"), self.attribute("astuce")
        low, high = sorted(both, key=lambda term: term.amount)
        text = f"{low.label} {low.amount} (≤ {high.label} {high.amount})"
        return self._value("defense", Term(low.label, low.amount, text=text))

    def unwounded(self) -> dict[str, Value]:
        dexterite = self.attribute("dexterite")
        return {
            "sante": self.sante(),
            "volonte": self.volonte(),
            "defense": self.defense(),
            "initiative": self._value("initiative", dexterite, self.attribute("calme"), floor=-99),
            "vitesse": self._value("vitesse", self.attribute("force"), dexterite, Term("", 5)),
            "taille": self.taille(),
        }

    def track(self) -> Track:
        return self.sheet.track(self.sante().total)

    def wound_penalty(self) -> int:
        if not self.sheet.contondant + self.sheet.letal + self.sheet.aggrave:
            return 0
        eased = sum(term.amount for term in terms_for(self.effects, "blessures"))
        return min(0, self.track().penalty + eased)


@steady
def attributes(sheet: TenebresSheet, book: TenebresBook) -> dict[str, Term]:
    """Each attribute as it stands now."""
    figures = Figures(sheet, book)
    return {one.id: figures.attribute(one.id) for one in book.catalogue.all(ATTRIBUTS, hidden=True)}


@steady
def unwounded(sheet: TenebresSheet, book: TenebresBook) -> dict[str, Value]:
    return Figures(sheet, book).unwounded()


def derived(sheet: TenebresSheet, book: TenebresBook) -> dict[str, Value]:
    values = dict(unwounded(sheet, book))
    if penalty := wound_penalty(sheet, book):
        values["vitesse"] = values["vitesse"].plus(Term("Blessures", penalty)).at_least(0)
    return values


def track(sheet: TenebresSheet, book: TenebresBook) -> Track:
    return sheet.track(unwounded(sheet, book)["sante"].total)


def wound_penalty(sheet: TenebresSheet, book: TenebresBook) -> int:
    return Figures(sheet, book).wound_penalty()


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
