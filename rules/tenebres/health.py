"""Santé: wounds that push one another along the track, and natural healing."""

from collections.abc import Callable, Mapping
from math import prod
from typing import Annotated, Literal

from pydantic import Field

from rules.actions import Actions, Args
from rules.common.relay import tell
from rules.dots.trackers import Wounds, wound_form
from rules.errors import Refusal
from rules.forms import Form, Notice, Number, Toggle
from rules.modifiers import aimed_at
from rules.state import Int
from rules.tenebres import conditions, derived, pools
from rules.tenebres.entries import ARMURES
from rules.tenebres.pools import Pool
from rules.tenebres.rulings import TenebresRulings
from rules.tenebres.state import TenebresBook, TenebresScene, TenebresSheet
from rules.text import count, of
from rules.wounds import SEVERITIES, Severity, Track, wounds

actions = Actions()
DAY = 24 * 60
LONGEST_REST = 99_999
"""The most minutes that a tally holds, about 69 days."""


def wounded(track: Track, severity: Severity, amount: int = 1) -> Track:
    """Nothing is upgraded until the track is full."""
    for _ in range(amount):
        if dead(track):
            break
        if not track.full:
            track = track.shifted(**{severity: 1})
        elif track.contondant:
            track = track.shifted(contondant=-1, **{_worse(severity): 1})
        else:
            track = track.shifted(letal=-1, aggrave=1)
    return track


def _worse(severity: Severity) -> str:
    """What takes a contondant's place on a full track."""
    return "aggrave" if severity == "aggrave" else "letal"


def dead(track: Track) -> bool:
    return track.aggrave >= track.boxes


def dying(track: Track) -> bool:
    """The last box holds a létal."""
    return track.letal + track.aggrave >= track.boxes and not dead(track)


def bleeding(sheet: TenebresSheet, book: TenebresBook) -> bool:
    return dying(derived.track(sheet, book)) and not sheet.stabilise


def store(scene: TenebresScene, track: Track) -> None:
    """Write the wounds, and forget the rest and care that went to those that are gone."""
    sheet = scene.sheet
    rested = {kind: time for kind, time in sheet.convalescence.items() if track.count(kind)}
    tallies = {key: n for key, n in sheet.progres.items() if track.marked or key == "meditation"}
    stable = sheet.stabilise and dying(track)
    scene.update(**track.counts(), convalescence=rested, progres=tallies, stabilise=stable)


class Wound(Wounds):
    balle: bool = False


def _bulletproof(scene: TenebresScene) -> bool:
    return bool(scene.sheet.armure) and scene.book.get(ARMURES, scene.sheet.armure).pare_balles


def _wound_form(scene: TenebresScene, args: Wound) -> Form:
    if not _bulletproof(scene):
        return wound_form("Subir des dégâts", args.nombre)
    origin = scene.book.get(ARMURES, scene.sheet.armure).origin
    vest = Toggle("balle", "Par balle", "L’armure change les létaux en contondants.", origin=origin)
    return wound_form("Subir des dégâts", args.nombre, vest)


def tell_taken(target: TenebresScene) -> None:
    """End the slip of the attack whose damage this action accepts, if it is one."""
    if target.answered:
        tell(target, target.answered.roll, f"{target.name} encaisse le coup")


def _alive(scene: TenebresScene, args: Wound) -> bool:
    return not dead(derived.track(scene.sheet, scene.book))


@actions.add(
    "blesser",
    form=_wound_form,
    topic="compteur",
    group="Infliger des dégâts",
    applies=_alive,
    wounds=True,
)
def wound(scene: TenebresScene, args: Wound) -> str:
    sentence = suffer(scene, args)
    tell_taken(scene)
    return sentence


def suffer(scene: TenebresScene, args: Wound) -> str:
    stopped = args.balle and args.type == "letal" and _bulletproof(scene)
    severity: Severity = "contondant" if stopped else args.type
    before = derived.track(scene.sheet, scene.book)
    if dead(before):
        raise Refusal("Toutes les cases de Santé sont déjà aggravées.")
    scene.update(stabilise=False)
    store(scene, wounded(before, severity, args.nombre))
    return f"{scene.name} subit {wounds(args.nombre, severity)}"


class Worsen(Args):
    type: Annotated[Literal["letal", "aggrave"], Field(title="Type de dégâts")]


@actions.add("aggraver", topic="compteur")
def worsen(scene: TenebresScene, args: Worsen) -> str:
    """A tap on a marked box: that wound becomes one degree worse, and takes no other box."""
    lesser: Severity = "contondant" if args.type == "letal" else "letal"
    before = derived.track(scene.sheet, scene.book)
    if not before.count(lesser):
        raise Refusal(f"La fiche ne porte aucun {SEVERITIES[lesser][0]} à aggraver.")
    store(scene, before.shifted(**{lesser: -1, args.type: 1}))
    return f"Une blessure {of(scene.name)} s’aggrave"


def usual_healing_time(rulings: TenebresRulings, severity: Severity) -> int:
    """Minutes for one wound."""
    return {
        "contondant": rulings.minutes_contondant,
        "letal": rulings.jours_letal * DAY,
        "aggrave": rulings.jours_aggrave * DAY,
    }[severity]


def healing_time(sheet: TenebresSheet, book: TenebresBook, severity: Severity) -> int:
    """The same for this character. No one is there to tick a condition while time passes."""
    modifiers = [one.modifier for one in aimed_at(derived.effects(sheet, book), {"guerison"})]
    divisor = prod(one.divisor for one in modifiers if not one.when)
    return -(-usual_healing_time(book.rulings, severity) // divisor)


def duration(minutes: int) -> str:
    """« 1 jour 12 h », « 15 min »."""
    days, hours, rest = minutes // DAY, minutes % DAY // 60, minutes % 60
    parts = ((days, count(days, "jour")), (hours, f"{hours} h"), (rest, f"{rest} min"))
    return " ".join(text for amount, text in parts if amount)


def next_healing(sheet: TenebresSheet, book: TenebresBook) -> str:
    track = derived.track(sheet, book)
    if not track.lightest or dead(track) or bleeding(sheet, book):
        return ""
    left = healing_time(sheet, book, track.lightest) - sheet.convalescence.get(track.lightest, 0)
    sources = derived.sources(sheet, book, "guerison")
    return f"{wounds(1, track.lightest)} guérit dans {duration(max(1, left))}{sources}"


def mended(
    track: Track, rested: Mapping[Severity, int], minutes: int, time: Callable[[Severity], int]
) -> tuple[Track, dict[Severity, int]]:
    """Heal one wound after the other, from the right. Also returns the rest that is left over."""
    left = dict(rested)
    while minutes and track.lightest:
        kind = track.lightest
        done = left.pop(kind, 0)
        needed = max(0, time(kind) - done)
        if minutes < needed:
            left[kind] = min(LONGEST_REST, done + minutes)
            break
        minutes, track = minutes - needed, track.healed(kind)
    return track, left


def recover(scene: TenebresScene, minutes: int) -> None:
    sheet, book = scene.sheet, scene.book
    track = derived.track(sheet, book)
    if dead(track) or not minutes or not track.marked:
        return
    if bleeding(sheet, book):
        scene.note("Rien ne guérit tant que l’hémorragie n’est pas arrêtée")
        return
    minutes += min(minutes, sheet.delais.get("holistique", 0) * 60)
    track, rested = mended(
        track, sheet.convalescence, minutes, lambda kind: healing_time(sheet, book, kind)
    )
    scene.update(convalescence=rested)
    store(scene, track)


class Rest(Args):
    minutes: Annotated[Int, Field(title="Minutes", ge=1, le=240)] = 15


def _rest_form(scene: TenebresScene, args: Rest) -> Form:
    hint = next_healing(scene.sheet, scene.book)
    return Form("Souffler un moment", [Number("minutes", "Minutes", hint, 1, 240)], "Souffler")


@actions.add("souffler", form=_rest_form, topic="temps", group="Souffler un moment")
def rest(scene: TenebresScene, args: Rest) -> str:
    recover(scene, args.minutes)
    return f"{scene.name} souffle pendant {duration(args.minutes)}"


def _stamina(scene: TenebresScene) -> Pool:
    return pools.plain("Vigueur", [derived.attributes(scene.sheet, scene.book)["vigueur"]])


def fainting(track: Track, rulings: TenebresRulings) -> bool:
    return rulings.jet_evanouissement and track.full and not dying(track) and not dead(track)


def fainting_rule(scene: TenebresScene) -> Notice:
    origin = scene.rulings.origin("jet_evanouissement")
    return Notice("À refaire à chaque tour, sans malus de blessure.", origin=origin)


def resist_fainting(scene: TenebresScene, pool: Pool) -> str:
    outcome = pool.roll(scene)
    verdict = "tient debout" if outcome.successes else "perd connaissance"
    conditions.change(scene, evanoui=not outcome.successes)
    pool.show(scene, "Ne pas perdre connaissance", outcome, f"{scene.name} {verdict}.")
    return f"{scene.name} {verdict}"


def _stay_awake_form(scene: TenebresScene, args: Args) -> Form:
    return _stamina(scene).card("Ne pas perdre connaissance", [fainting_rule(scene)])


@actions.add("tenir", form=_stay_awake_form, topic="jet")
def stay_awake(scene: TenebresScene, args: Args) -> str:
    return resist_fainting(scene, _stamina(scene))
