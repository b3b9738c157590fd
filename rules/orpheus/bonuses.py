"""What applies to a roll: automatically, or on a tick where it depends on the fiction."""

from collections.abc import Container
from dataclasses import dataclass, replace

from rules.dots.entries import ATTRIBUTS, COMPETENCES, Trait
from rules.dots.state import Pick, Speciality
from rules.modifiers import Effect, aimed_at, conditional, divided
from rules.orpheus import derived, matter, rolls, situation
from rules.orpheus.appearance import appearance
from rules.orpheus.state import OrpheusBook, OrpheusScene
from rules.state import Origin
from rules.text import fold, of, signed, slug
from rules.values import Term, Value

_GROUPS = {"physique": "jets_physiques", "mental": "jets_mentaux", "social": "jets_sociaux"}
HORREUR = "horreur"
"""The tag of a Horreur's roll, which the limits of a manifestation leave alone."""


@dataclass(frozen=True)
class Tick:
    key: str
    label: str
    hint: str
    amount: int = 0
    divisor: int = 1
    origin: Origin = "text"
    critical: int = rolls.CRITICAL
    daily: bool = False

    @property
    def figure(self) -> str:
        return (
            f"÷ {self.divisor}" if self.divisor > 1 else signed(self.amount) if self.amount else ""
        )


@dataclass(frozen=True)
class Check:
    """A roll to be made. `tags` are modifier targets beyond those that its traits imply."""

    title: str
    traits: tuple[str, ...]
    tags: tuple[str, ...] = ()
    terms: tuple[Term, ...] = ()
    ticks: tuple[Tick, ...] = ()
    again: int = 10
    needed: int = 1
    """The successes that the odds are given for."""
    painless: bool = False
    """Wounds do not hinder it."""


def _skill(book: OrpheusBook, check: Check) -> Trait | None:
    for id in check.traits:
        if skill := book.catalogue.find(COMPETENCES, id):
            return skill
    return None


def _tags(scene: OrpheusScene, check: Check) -> set[str]:
    book, tags = scene.book, {"jets", *check.tags, *[f"jets_{id}" for id in check.traits]}
    if skill := _skill(book, check):
        tags.add(_GROUPS[skill.group])
    else:
        # Calme is a social attribute, but keeping one's head is no social roll.
        tags |= {_GROUPS[book.get(ATTRIBUTS, id).group] for id in check.traits if id != "calme"}
    if "jets_sociaux" in tags and "intimidation" not in check.traits:
        tags.add("jets_sociaux_hors_intimidation")
    if set(check.traits) == {"astuce", "calme"}:
        tags.add("perception")
    return tags


def effects(scene: OrpheusScene, check: Check) -> list[Effect]:
    return aimed_at(situation.effects(scene), _tags(scene, check))


def base(scene: OrpheusScene, check: Check, ticked: Container[str] = ()) -> Value:
    """The traits as they stand, each with its breakdown if something changed it."""
    values = [situation.trait(scene, id, ticked) for id in check.traits]
    terms = [Term(v.label, v.total, text=v.formula if len(v.terms) > 1 else "") for v in values]
    return Value.of(check.title, terms)


def halved(traits: Value, active: list[Effect]) -> Value:
    return divided(traits, active, {effect.modifier.target for effect in active})


def automatic(scene: OrpheusScene, check: Check, active: list[Effect]) -> list[Term]:
    """Each term's `text` says where it comes from."""
    sheet, book, terms = scene.sheet, scene.book, list(check.terms)
    skill = _skill(book, check)
    if skill and not sheet.competence(skill.id) and not situation.trait(scene, skill.id).total:
        penalty = -3 if skill.group == "mental" else -1
        terms.append(Term("Sans formation", penalty, text=f"Aucun point en {skill.name}"))
    terms += _caps(scene, check)
    if _hindered(check):
        track = derived.track(sheet, book)
        boxes = f"Santé : {min(track.marked, track.boxes)} cases cochées sur {track.boxes}"
        wounds = list(derived.wound_terms(sheet, book))
        if track.penalty:  # It is then the first of them.
            wounds[0] = replace(wounds[0], text=boxes)
        terms += wounds
    if sheet.rancoeur_excess >= 0:
        terms.append(Term("Rancœur", -1, text="Son niveau atteint celui de la Vitalité"))
    return terms + [e.term for e in active if e.amount and not e.modifier.when]


def _caps(scene: OrpheusScene, check: Check) -> list[Term]:
    return [] if HORREUR in check.tags else matter.caps(scene, check.traits)


def _cap_ticks(scene: OrpheusScene, check: Check) -> list[Tick]:
    lost = -sum(term.amount for term in _caps(scene, check))
    if not lost:
        return []
    return [Tick("entre_esprits", "Entre esprits", "La limite ne vaut que sur la matière", lost)]


def obstacle(scene: OrpheusScene, check: Check) -> str:
    """Why this roll can do nothing to the physical world, if so."""
    if HORREUR in check.tags or "jets_physiques" not in _tags(scene, check):
        return ""
    return matter.obstacle(scene)


def again(scene: OrpheusScene, check: Check) -> int:
    watchful = derived.level(scene.sheet, "observateur_attentif")
    if watchful and "perception" in _tags(scene, check):
        return min(check.again, 8 if watchful >= 3 else 9)
    return check.again


def ticks(scene: OrpheusScene, check: Check) -> list[Tick]:
    found = [*_specialities(scene, check), *check.ticks]
    found += [
        Tick(e.key, e.source, e.modifier.when, e.amount, e.modifier.divisor, e.origin)
        for e in effects(scene, check)
        if e.modifier.when
    ]
    found += _trait_ticks(scene, check) + _reliefs(scene, check) + _cap_ticks(scene, check)
    return found + _talents(scene, check) + _nature(scene, _tags(scene, check))


def _trait_ticks(scene: OrpheusScene, check: Check) -> list[Tick]:
    """The conditional modifiers of the rolled traits themselves, each for what it would change."""
    targets, skill = set(check.traits), _skill(scene.book, check)
    if skill and skill.group == "mental":
        targets.add("competences_mentales")
    found = []
    for one in conditional(situation.effects(scene), targets):
        gain = base(scene, check, {one.key}).total - base(scene, check).total
        found.append(Tick(one.key, one.source, one.modifier.when, gain, origin=one.origin))
    return found


def _reliefs(scene: OrpheusScene, check: Check) -> list[Tick]:
    """What eases the wound penalty only in some situations."""
    sheet, book = scene.sheet, scene.book
    penalty = -derived.wound_penalty(sheet, book)
    if not penalty or not _hindered(check):
        return []
    return [
        Tick(one.key, one.source, one.modifier.when, min(one.amount, penalty), origin=one.origin)
        for one in conditional(derived.effects(sheet, book), {"blessures"})
    ]


def _hindered(check: Check) -> bool:
    return "endurance" not in check.traits and not check.painless


def doomed(scene: OrpheusScene, check: Check) -> bool:
    """A social roll that the character's looks ruin, if it is aimed at the living."""
    look = appearance(scene)
    return bool(look and look.hopeless) and "jets_sociaux" in _tags(scene, check)


def _names(pick: Pick, speciality: Speciality) -> bool:
    return fold(speciality.label) in fold(pick.label)


def _specialities(scene: OrpheusScene, check: Check) -> list[Tick]:
    sheet, skill = scene.sheet, _skill(scene.book, check)
    if skill is None:
        return []
    own = [one for one in sheet.specialites if one.competence == skill.id]
    expert = [pick for pick in sheet.atouts if pick.id == "domaine_d_expertise"]
    found = []
    for one in own:
        doubled = any(_names(pick, one) for pick in expert)
        hint = f"Spécialité {of(skill.name)}" + (", domaine d’expertise" if doubled else "")
        found.append(Tick(slug(f"specialite {one.label}")[:80], one.label, hint, 1 + doubled))
    for n, pick in enumerate(sheet.atouts):
        if pick in expert and own and not any(_names(pick, one) for one in sheet.specialites):
            found.append(Tick(f"expertise_{n}", "Domaine d’expertise", pick.label, 1))
        lent = pick.id == "specialite_interdisciplinaire" and sheet.competence(skill.id)
        if lent and not any(_names(pick, one) for one in own):
            hint = "Spécialité interdisciplinaire"
            found.append(Tick(f"interdisciplinaire_{n}", pick.label or hint, hint, 1))
    return found


def _talents(scene: OrpheusScene, check: Check) -> list[Tick]:
    """The atouts whose effect is no plain number."""
    sheet, found = scene.sheet, []
    if "conduite" in check.traits:
        if derived.level(sheet, "pilote_hors_pair"):
            calme = derived.attributes(sheet, scene.book)["calme"].total
            found.append(Tick("pilote", "Pilote hors pair", "Sans rien faire d’autre", calme))
        if dots := sheet.competence("conduite"):
            found.append(Tick("engin", "Avion ou bateau", "Sans la spécialité", -dots - 1))
    if derived.level(sheet, "limier") and "jets_physiques" in _tags(scene, check):
        third = rolls.CRITICAL - rolls.STEP
        found.append(Tick("limier", "Limier", "En poursuite : critique à 3 succès", critical=third))
    rested = derived.level(sheet, derived.MEDITATION) >= 2 and "meditation" not in sheet.usages
    if rested and set(check.traits) == {"determination", "calme"}:
        hint = "Après avoir médité, une fois par jour"
        found.append(Tick("meditation", "Méditation", hint, 3, daily=True))
    return found


def _nature(scene: OrpheusScene, tags: set[str]) -> list[Tick]:
    """What Rancœur, a manifestation or a bond with a ghost brings."""
    sheet, social = scene.sheet, "jets_sociaux" in tags
    excess, look = sheet.rancoeur_excess, appearance(scene)
    penalty = look.social if look else 0
    possible = [
        (excess >= 0, Tick("reflexe", "Action réflexe", "La Rancœur ne la ralentit pas", 1)),
        (excess >= 1, Tick("spectre", "Contre un Spectre", "Rancœur : jet de Volonté raté", -2)),
        (excess >= 2 and social, Tick("ple", "Face à une PLE", "Rancœur", -2)),
        (
            social and sheet.scene.lien,
            Tick("lien", "Fantôme lié", "Le chagrin aime la compagnie", sheet.scene.lien),
        ),
        (
            social and penalty,
            Tick("aspect", "Face à un vivant", look.label if look else "", penalty),
        ),
        (
            sheet.scene.manifestation == 1
            and "jets_physiques" in tags
            and not matter.obstacle(scene),
            Tick("matiere", "Agir sur la matière", "Manifestation à 1 Vitalité", divisor=2),
        ),
    ]
    return [tick for applies, tick in possible if applies]
