"""What a character can attack with, and what the text leaves unsaid of each way."""

from dataclasses import dataclass

from rules.forms import Notice, Part
from rules.memory import steady
from rules.orpheus import derived, martyr
from rules.orpheus.entries import ARMES, SOUILLURES, Horreur, Souillure, Weapon
from rules.orpheus.parts import Item
from rules.orpheus.play import gear, victims
from rules.orpheus.play.strikes import Strike
from rules.orpheus.state import (
    OrpheusBook,
    OrpheusScene,
    OrpheusSheet,
)
from rules.wounds import SEVERITIES


@dataclass(frozen=True)
class Means:
    """One way to attack. `id` is an item's `ref`, a Souillure's id, `poings` or `lancer`."""

    id: str
    name: str
    traits: tuple[str, str]
    strike: Strike
    item: Item | None = None
    weapon: Weapon | None = None
    souillure: Souillure | None = None
    horreur: Horreur | None = None

    @property
    def ranged(self) -> bool:
        return self.traits[0] == "dexterite"

    @property
    def halves_size(self) -> bool:
        return bool(self.weapon and self.weapon.stuns)


def _is_taser(weapon: Weapon) -> bool:
    """The book's own. The rulings leave alone an entry that the GM has rewritten."""
    return weapon.id == "taser" and weapon.origin == "text"


def _is_punch(entry: Souillure) -> bool:
    return entry.id == "poings_marteaux" and entry.origin == "text"


def _is_spray(entry: Souillure) -> bool:
    return entry.attack == "tir" and entry.origin == "text"


def _souillure_strike(entry: Souillure, book: OrpheusBook) -> Strike:
    strike = Strike(degats=entry.damage, type=entry.severity, ectoplasmique=True, fixe=entry.flat)
    if entry.id == "dard":
        return strike.but(venin=True)
    if _is_punch(entry):
        return strike.but(type=book.rulings.degats_sans_arme)
    if _is_spray(entry):
        return strike.but(arme_a_feu=not book.rulings.defense_crachats)
    return strike


def horreur_strike(entry: Horreur, points: int) -> Strike:
    return Strike(
        degats=entry.damage_at(points), type=entry.severity or "letal", ectoplasmique=True
    )


@steady
def means(sheet: OrpheusSheet, book: OrpheusBook) -> list[Means]:
    """Manifested Souillures, then weapons, drawn ones first."""
    found = []

    def traits(skill: str) -> tuple[str, str]:
        return "dexterite" if skill == "tir" else "force", skill

    for entry in (book.get(SOUILLURES, one.id) for one in sheet.manifestees):
        if entry.attack:
            strike = _souillure_strike(entry, book)
            if entry.id == martyr.ID:
                last = martyr.blow(sheet, book)
                strike = strike.but(degats=last.degats, type=last.type, fixe=last.fixe)
            found.append(Means(entry.id, entry.name, traits(entry.attack), strike, souillure=entry))
    for horreur, points in derived.sustained(sheet, book):
        if horreur.weapon:
            used = (horreur.attribute or "force", horreur.skill or "armes")
            strike = horreur_strike(horreur, points)
            found.append(Means(horreur.id, horreur.name, used, strike, horreur=horreur))
    for item in sorted(
        (one for one in sheet.equipement if one.arme), key=lambda one: not one.degainee
    ):
        weapon = book.get(ARMES, item.arme)
        flat = weapon.flat and (book.rulings.taser_fixe or not _is_taser(weapon))
        strike = Strike(
            degats=weapon.damage, arme_a_feu=weapon.firearm, perce=weapon.pierce, fixe=flat
        )
        found.append(
            Means(item.ref, gear.item_name(item, book), traits(weapon.skill), strike, item, weapon)
        )
    bare = Strike.parse({"type": book.rulings.degats_sans_arme})
    return [
        *found,
        Means("poings", "Mains nues", traits("bagarre"), bare.but(ectoplasmique=sheet.projete)),
        Means("lancer", "Objet lancé", ("dexterite", "sports"), bare),
    ]


def guesses(scene: OrpheusScene, way: Means) -> list[Part]:
    """What the text does not say of this attack."""
    if way.horreur:
        return [Notice(f"Dégâts {SEVERITIES[way.strike.type][1]}.", origin=way.horreur.origin)]
    strike, origin = way.strike, scene.rulings.origin
    if way.weapon:
        text = "Les succès s’ajoutent aux dégâts."
        if strike.fixe:
            text = "Les succès n’ajoutent rien aux dégâts."
        return [Notice(text, origin=origin("taser_fixe"))] if _is_taser(way.weapon) else []
    if way.souillure is None or _is_punch(way.souillure):
        return [Notice(f"Dégâts {SEVERITIES[strike.type][1]}.", origin=origin("degats_sans_arme"))]
    if strike.venin:
        return [victims.ruling_notice(scene, "venin_dard")]
    if way.souillure.id == martyr.ID:
        dealt = f"bonus de {strike.degats}, dégâts {SEVERITIES[strike.type][1]}"
        if scene.sheet.scene.dernier_coup:
            return [Notice(f"Le dernier coup reçu : {dealt}.")]
        return [Notice(f"Aucun coup en mémoire : {dealt}.", origin=origin("degats_sans_arme"))]
    if not _is_spray(way.souillure):
        return []
    text = "La Défense compte, comme contre un lancer."
    if strike.arme_a_feu:
        text = "La Défense n’y peut rien, comme contre un tir."
    return [Notice(text, origin=origin("defense_crachats"))]
