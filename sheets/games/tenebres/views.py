"""What the Monde des Ténèbres templates need, page by page."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from django.utils.functional import SimpleLazyObject

from rules.dots import extended, picks
from rules.dots.base import dot_game
from rules.dots.entries import COMPETENCES
from rules.dots.state import Pick
from rules.modifiers import aimed_at
from rules.tenebres import (
    alerts,
    allies,
    attacks,
    creation,
    defence,
    derived,
    gear,
    health,
    pools,
)
from rules.tenebres.entries import (
    ARMES,
    ARMURES,
    ATOUTS,
    DERANGEMENTS,
    GROUP_ORDER,
    POSTURES,
    VERTUS,
    VICES,
)
from rules.tenebres.morality import sins, trouble_name
from rules.tenebres.state import TenebresScene
from rules.text import shorten
from sheets.characters import dots

Context = dict[str, Any]
_CARD_ACTIONS = [("blesser", "Dégâts"), ("jet", "Jet"), ("etats", "États")]


@dataclass(frozen=True)
class Shortcut:
    """A roll to tap, with its pool as it stands."""

    name: str
    attribut: str
    second: str
    traits: str
    size: int
    bonus: tuple[str, ...]
    ref: str
    allies: Pick | None = None
    """Their call has a card of its own."""


def card_actions(scene: TenebresScene) -> list[tuple[str, str]]:
    return _CARD_ACTIONS


def context(page: str, scene: TenebresScene) -> Context:
    if page == "carte":
        return _trackers(scene) | {"guard": _guard(scene), "card_actions": _CARD_ACTIONS}
    if page == "jeu":
        return _trackers(scene) | _nature(scene) | _play(scene)
    if page == "fiche":
        return _sheet(scene) | _gear(scene) | {"favourites": _favourites(scene)}
    if page == "progression":
        return dots.advancement(scene)
    if page.startswith("creation/"):
        return _sheet(scene) | _choices(scene)
    return {}


def _trackers(scene: TenebresScene) -> Context:
    sheet, book = scene.sheet, scene.book
    volonte, niveau = derived.volonte(sheet, book)
    return {
        "volonte": volonte,
        "volonte_niveau": niveau,
        "track": derived.track(sheet, book),
        "penalty": derived.wound_penalty(sheet, book),
    }


def _guard(scene: TenebresScene) -> Context:
    sheet, book = scene.sheet, scene.book
    return {
        "defense": defence.defence(sheet, book),
        "defense_sources": derived.sources(sheet, book, "defense").removeprefix(" · "),
        "armour_sources": derived.sources(sheet, book, "armure"),
        "bashing_armour": defence.armour(sheet, book, damage="contondant").total,
        "bashing_sources": derived.sources(sheet, book, "armure_contondant"),
        "posture": POSTURES[sheet.posture],
        "armour": defence.armour(sheet, book).total,
        "ballistic": defence.armour(sheet, book, defence.FIREARMS).total,
    }


def _nature(scene: TenebresScene) -> Context:
    sheet, book = scene.sheet, scene.book
    return {
        "vertu": book.get(VERTUS, sheet.vertu) if sheet.vertu else None,
        "vice": book.get(VICES, sheet.vice) if sheet.vice else None,
        "threshold": next(iter(sins(sheet, book)), None),
        "troubles": [
            (one, trouble_name(one, book), book.get(DERANGEMENTS, one.id))
            for one in sheet.derangements
        ],
    }


def _weapons(scene: TenebresScene) -> list[Context]:
    book, found = scene.book, []
    for one in scene.sheet.armes:
        entry = book.get(ARMES, one.id)
        found.append(
            {
                "ref": one.ref,
                "name": gear.weapon_name(one, book),
                "entry": entry,
                "summary": gear.weapon_summary(entry),
                "rounds": gear.rounds(one, book),
            }
        )
    return found


def _rated_weapons(scene: TenebresScene) -> list[Context]:
    return [
        shown | {"size": attacks.plain_pool(scene, one).total}
        for one, shown in zip(scene.sheet.armes, _weapons(scene), strict=True)
    ]


def _gear(scene: TenebresScene) -> Context:
    sheet, book = scene.sheet, scene.book
    armure = book.get(ARMURES, sheet.armure) if sheet.armure else None
    return {
        "weapons": _weapons(scene),
        "armure": armure,
        "armure_summary": gear.armour_summary(armure) if armure else "",
        "items": [
            (one, book.get(COMPETENCES, one.competence).name if one.competence else "")
            for one in sheet.equipement
        ],
    }


def _shortcut(
    scene: TenebresScene,
    name: str,
    first: str,
    second: str,
    bonus: tuple[str, ...] = (),
    ref: str = "",
) -> Shortcut:
    value = pools.before_volonte(scene, pools.PoolArgs(bonus=bonus), first, second).value
    return Shortcut(name, first, second or pools.ALONE, value.label, value.total, bonus, ref)


def _favourites(scene: TenebresScene) -> list[Shortcut]:
    return [_shortcut(scene, f.nom, f.attribut, f.other, ref=f.ref) for f in scene.sheet.favoris]


def _atout_rolls(scene: TenebresScene) -> Iterator[Shortcut]:
    """The rolls that atouts call for, with the atout's own bonus already ticked."""
    for pick in scene.sheet.atouts:
        if (atout := scene.book.get(ATOUTS, pick.id)).attribut:
            name = shorten(picks.pick_name(atout, pick.label), 120)
            bonus = tuple(effect.key for effect in picks.effects([pick], scene.book))
            roll = _shortcut(scene, name, atout.attribut, atout.competence or atout.second, bonus)
            yield replace(roll, allies=pick) if pick.id == allies.ATOUT else roll


def _play(scene: TenebresScene) -> Context:
    sheet, book = scene.sheet, scene.book
    held = [book.get(ATOUTS, id) for id in dict.fromkeys(pick.id for pick in sheet.atouts)]
    track = derived.track(sheet, book)
    return {
        "alerts": alerts.alerts(sheet, book, brief=True),
        "guard": lambda: _guard(scene),
        "armure": book.get(ARMURES, sheet.armure) if sheet.armure else None,
        "weapons": lambda: _rated_weapons(scene),
        "favourites": lambda: [*_favourites(scene), *_atout_rolls(scene)],
        "tasks": [(task, extended.progress(task)) for task in sheet.etendus],
        "healing": SimpleLazyObject(lambda: health.next_healing(sheet, book)),
        "fainting": health.fainting(track, book.rulings) and not sheet.etat.unconscious,
        "dying_or_dead": health.dying(track) or health.dead(track),
        "bleeding": health.dying(track) and not sheet.stabilise,
        "limited": [
            atout
            for atout in held
            if atout.usage and all(one.target != "inspiration" for one in atout.modifiers)
        ],
        "inspiring": next(iter(aimed_at(derived.effects(sheet, book), {"inspiration"})), None),
        "guard_is_conditional": bool(defence.situations(sheet, book, "defense")),
        "fresh_start": derived.able(sheet, book, "rang_libre"),
    }


def _sheet(scene: TenebresScene) -> Context:
    sheet, book = scene.sheet, scene.book
    offered = {
        f"all_{kind.id}": [
            entry
            for entry in book.catalogue.all(kind, hidden=True)
            if not entry.hidden or entry.id == chosen
        ]
        for kind, chosen in ((VERTUS, sheet.vertu), (VICES, sheet.vice))
    }
    return {
        **dots.traits(scene),
        **_nature(scene),
        **offered,
        "held_atouts": dots.atouts(scene, held_only=True),
        "manoeuvres": [one for one in derived.manoeuvres(sheet, book) if one.atout],
        "breath": derived.breath(sheet, book) + derived.sources(sheet, book, "apnee"),
    }


def _choices(scene: TenebresScene) -> Context:
    sheet, book = scene.sheet, scene.book
    shares = {
        field: sorted(
            (creation.priorities(sheet, book, field)[group].total for group in GROUP_ORDER),
            reverse=True,
        )
        for field in creation.RATED
    }
    return {
        "atouts": dots.atouts(scene),
        "shares": shares,
        "shortfalls": dot_game(scene).shortfalls(sheet, book),
        "has_skills": any(sheet.competences.values()),
    }
