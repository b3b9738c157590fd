"""What the play page and the GM's card show of a character."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

from rules.catalogue import Entry
from rules.dots.entries import ATOUTS
from rules.dots.picks import pick_name
from rules.orpheus import alerts, checks, derived
from rules.orpheus.bonuses import Check
from rules.orpheus.crucible.state import degree
from rules.orpheus.entries import ARMES, CAPACITES, HORREURS, SOUILLURES
from rules.orpheus.parts import Round
from rules.orpheus.play import atouts, attacks, powers, rolling, volonte
from rules.orpheus.play import gear as items
from rules.orpheus.reserves import VITALITE, VOLONTE
from rules.orpheus.state import BEATS_PER_XP, OrpheusScene, in_fight
from rules.text import count

Context = dict[str, Any]
_UNTIL_THE_END = "Jusqu’à la fin de la scène"


@dataclass(frozen=True)
class Control:
    """A button, or with `asks` a link to a dialog. `path` follows the sheet's `actions_url`."""

    label: str
    path: str
    asks: bool


@dataclass(frozen=True)
class Line:
    """A catalogue entry with what can be done with it now."""

    kind: str
    entry: Entry
    name: str
    caption: str
    control: Control | None
    state: str = ""
    """Names what is under way, such as a manifested Souillure."""


def _control(scene: OrpheusScene, label: str, action: str, /, **args: str) -> Control:
    return _made(label, action, scene.game.all_actions[action].form is not None, **args)


@lru_cache(maxsize=1024)
def _made(label: str, action: str, asks: bool, /, **args: str) -> Control:
    return Control(label, f"{action}/" + (f"?{urlencode(args)}" if args else ""), asks)


def trackers(scene: OrpheusScene) -> Context:
    sheet, book = scene.sheet, scene.book
    points, niveau = VITALITE.state(scene)
    will, will_niveau = VOLONTE.state(scene)
    apparent, lumineux = VITALITE.apparent(scene), bool(derived.level(sheet, "lumineux"))
    return {
        "vitalite": points,
        "vitalite_niveau": niveau,
        "vitalite_pooled": VITALITE.pooled(scene),
        "volonte": will,
        "volonte_niveau": will_niveau,
        "volonte_caption": "commune, " * VOLONTE.pooled(scene) + f"sur {will_niveau}",
        "track": derived.track(sheet, book),
        "penalty": derived.wound_penalty(sheet, book),
        "visibility": alerts.visibility(apparent, lumineux=lumineux) if sheet.projete else None,
        "beats": sheet.beats % BEATS_PER_XP,
    }


def abilities(scene: OrpheusScene) -> Context:
    sheet, book = scene.sheet, scene.book
    horreurs = [book.get(HORREURS, id) for id in sheet.horreurs]
    return {
        "alerts": alerts.alerts(scene, brief=True),
        "favourites": [
            {
                "favourite": one,
                "formula": rolling.formula(scene, one.traits),
                "bonus": checks.bonus(scene, Check(one.nom, one.traits)).total,
            }
            for one in sheet.favoris
        ],
        "attacks": [
            {
                "way": way,
                "formula": rolling.formula(scene, way.traits),
                "bonus": checks.bonus(
                    scene, attacks.check_for(scene, attacks.Attack(arme=way.id))
                ).total,
                "rounds": items.rounds_left(way.item, way.weapon) if way.item and way.weapon else 0,
            }
            for way in attacks.means(sheet, book)
        ],
        "combat": _combat(scene),
        "horreurs": [
            Line(
                HORREURS.id,
                h,
                h.name,
                h.text,
                _control(scene, "Employer", "employer_horreur", id=h.id),
            )
            for h in horreurs
        ],
        "souillures": [_souillure(scene, id) for id in sheet.souillures],
        "resolve": _resolve(scene),
        "usable": _usable(scene),
        "capacites": [_ability(scene, one.id) for one in book.all(CAPACITES)],
    }


def gear(scene: OrpheusScene) -> list[Context]:
    found = []
    for item in scene.sheet.equipement:
        weapon = scene.book.get(ARMES, item.arme) if item.arme else None
        line: Context = {"item": item, "name": items.item_name(item, scene.book), "weapon": weapon}
        if weapon:
            line |= {"profile": items.profile(weapon), "rounds": items.rounds_left(item, weapon)}
        found.append(line)
    return found


def _offered(scene: OrpheusScene, *possible: tuple[object, str, str]) -> list[Control]:
    return [_control(scene, label, action) for applies, label, action in possible if applies]


def _combat(scene: OrpheusScene) -> list[Control]:
    sheet, book = scene.sheet, scene.book
    return _offered(
        scene,
        (True, "Subir une attaque", "subir_attaque"),
        (True, "Défense −1", "attaque_recue"),
        (True, "Soigner", "soigner"),
        (sheet.tour != Round() and not in_fight(scene), "Nouveau tour", "nouveau_tour"),
        (derived.abattu(sheet, book) and "fuite" not in sheet.usages, "Fuir ou se rendre", "fuir"),
        (derived.dying(sheet, book) and sheet.letal, "Une minute passe", "agonie"),
    )


def _resolve(scene: OrpheusScene) -> list[Control]:
    """The ways to spend or regain Volonté and Vitalité that have no button of their own."""
    anchors = [
        _control(scene, label, "jouer_ancre", ancre=anchor)
        for anchor, label in (("vertu", "Suivre sa vertu"), ("vice", "Céder à son vice"))
        if volonte.anchor_use(scene, anchor)[0] not in scene.sheet.usages
    ]
    return [
        _control(scene, "Dépenser 1 Volonté", "depenser_volonte"),
        *anchors,
        *_offered(
            scene,
            (True, "Pari permanent", "pari_permanent"),
            (
                degree(scene, "don_volonte") and not VOLONTE.pooled(scene),
                "Donner de la Volonté",
                "donner_volonte",
            ),
            (degree(scene, "pret"), "Prêter un trait", "preter"),
            (degree(scene, "puits"), "Communier", "communier"),
            (not scene.at_table, "Faire passer le temps", "temps_seul"),
        ),
    ]


def _souillure(scene: OrpheusScene, id: str) -> Line:
    sheet, entry = scene.sheet, scene.book.get(SOUILLURES, id)
    shown = any(one.id == id for one in sheet.manifestees)
    caption = f"{entry.text} {entry.drawback}" if shown else entry.text
    if entry.doses:
        caption += (
            f" {count(max(0, entry.doses - sheet.doses.get(id, 0)), 'dose')} sur {entry.doses}."
        )
    label, action = ("Résorber", "resorber") if shown else ("Manifester", "manifester_souillure")
    control = _control(scene, label, action, id=id)
    return Line(SOUILLURES.id, entry, entry.name, caption, control, "Manifestée" * shown)


def _usable(scene: OrpheusScene) -> list[Line]:
    sheet, lines = scene.sheet, []
    for pick in sheet.atouts:
        atout, key = scene.book.get(ATOUTS, pick.id), atouts.usage_key(pick)
        control: Control | None = None
        if atout.id in atouts.OWN_ACTIONS:
            caption, control = atout.text, _control(scene, "Utiliser", atouts.OWN_ACTIONS[atout.id])
        elif not atout.usage:
            continue
        elif key not in sheet.usages:
            caption = f"Une fois par {atouts.PERIODS[atout.usage]}."
            control = _control(scene, "Utiliser", "utiliser_atout", id=pick.id, label=pick.label)
        else:
            caption = f"A déjà servi ; revient en fin de {atouts.PERIODS[atout.usage]}."
            if atout.id == "allies" and (level := pick.niveau - sheet.faveurs.get(key, 0)) > 0:
                caption = f"Faveur gratuite déjà prise ; niveau {level} pour ce chapitre."
                control = _control(scene, "Insister", "faveur", id=pick.id, label=pick.label)
        lines.append(Line(ATOUTS.id, atout, pick_name(atout, pick.label), caption, control))
    return lines


def _ability(scene: OrpheusScene, id: str) -> Line:
    sheet, entry = scene.sheet, scene.book.get(CAPACITES, id)
    action, args = powers.ability_action(id)
    control: Control | None = _control(scene, "Employer", action, **args)
    caption, state = f"{entry.cost} Vitalité" if entry.cost else "", ""
    if id == "seconde_vue":
        caption = "1 Volonté, pour la scène"
        if sheet.projete or sheet.scene.seconde_vue:
            caption = "Tant que dure la projection" if sheet.projete else _UNTIL_THE_END
            state, control = "Ouverte", None
    elif id in ("incorporel", "manifestation") and not sheet.projete:
        caption, control = "Hors de son corps seulement", None
    elif id == "incorporel":
        price = "Volonté" if scene.rulings.cout_intangible == "volonte" else "Vitalité"
        caption = f"1 {price}, pour la scène"
        if sheet.scene.intangible:
            caption, state, control = _UNTIL_THE_END, "En cours", None
    elif id == "manifestation":
        caption = "De 0 Vitalité à tout ce qu’il reste"
        if sheet.scene.manifestation is not None:
            caption, state = f"Pour {sheet.scene.manifestation} Vitalité", "En cours"
            control = _control(scene, "Disparaître", "disparaitre")
    elif id == "vol_de_vie":
        caption = "Détermination + Calme, en opposition"
    return Line(CAPACITES.id, entry, entry.name, caption, control, state)
