"""The play page's lists of what a character can use."""

from dataclasses import dataclass

from rules.catalogue import Entry
from rules.dots.entries import ATOUTS
from rules.dots.picks import pick_name
from rules.memory import steady
from rules.orpheus.entries import CAPACITES, HORREURS, SOUILLURES, Souillure
from rules.orpheus.play import atouts, named_rolls, victims
from rules.orpheus.play.powers import ability_action
from rules.orpheus.state import OrpheusBook, OrpheusSheet
from rules.text import count
from sheets.games.orpheus.controls import Control, control_for

_UNTIL_THE_END = "Jusqu’à la fin de la scène"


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
    uses: tuple[Control, ...] = ()
    """Further buttons, on a row of their own."""


@dataclass(frozen=True, eq=False)
class Powers:
    horreurs: list[Line]
    souillures: list[Line]
    usable: list[Line]
    capacites: list[Line]


@steady
def powers(sheet: OrpheusSheet, book: OrpheusBook) -> Powers:
    return Powers(
        [_horreur(sheet, book, id) for id in sheet.horreurs],
        [_souillure(sheet, book, id) for id in sheet.souillures],
        _usable(sheet, book),
        [_ability(sheet, book, one.id) for one in book.all(CAPACITES)],
    )


def _horreur(sheet: OrpheusSheet, book: OrpheusBook, id: str) -> Line:
    entry, control = book.get(HORREURS, id), control_for("Employer", "employer_horreur", id=id)
    states = [
        f"En cours, {count(one.points, 'point')}" for one in sheet.scene.horreurs if one.id == id
    ]
    if sheet.scene.aides:
        states.append(count(len(sheet.scene.aides), "aide"))
    return Line(HORREURS.id, entry, entry.name, entry.text, control, " · ".join(states))


def _souillure(sheet: OrpheusSheet, book: OrpheusBook, id: str) -> Line:
    entry = book.get(SOUILLURES, id)
    shown = any(one.id == id for one in sheet.manifestees)
    caption = f"{entry.text} {entry.drawback}" if shown else entry.text
    if entry.doses:
        caption += (
            f" {count(max(0, entry.doses - sheet.doses.get(id, 0)), 'dose')} sur {entry.doses}."
        )
    label, action = ("Résorber", "resorber") if shown else ("Manifester", "manifester_souillure")
    control = control_for(label, action, id=id)
    if not shown:
        return Line(SOUILLURES.id, entry, entry.name, caption, control)
    return Line(SOUILLURES.id, entry, entry.name, caption, control, "Manifestée", _uses(entry))


def _uses(entry: Souillure) -> tuple[Control, ...]:
    uses = []
    if entry.attack:
        uses.append(control_for("Attaquer", "attaquer", arme=entry.id))
    if entry.id in named_rolls.SOUILLURE_ROLLS:
        label = named_rolls.SOUILLURE_ROLLS[entry.id].label
        uses.append(control_for(label, "jet_souillure", id=entry.id))
    for harm in victims.HARMS.get(entry.id, ()):
        uses.append(control_for(harm.label, "infliger_souillure", id=entry.id, effet=harm.id))
    return tuple(uses)


def _usable(sheet: OrpheusSheet, book: OrpheusBook) -> list[Line]:
    lines = []
    for pick in sheet.atouts:
        atout, key = book.get(ATOUTS, pick.id), atouts.usage_key(pick)
        control: Control | None = None
        if atout.id in atouts.OWN_ACTIONS:
            caption, control = atout.text, control_for("Utiliser", atouts.OWN_ACTIONS[atout.id])
        elif atout.id in named_rolls.ATOUT_ROLLS and not atout.usage:
            label = named_rolls.ATOUT_ROLLS[atout.id].label
            caption = atout.text
            control = control_for(label, "jet_atout", id=pick.id, label=pick.label)
        elif not atout.usage:
            continue
        elif key not in sheet.usages:
            caption = f"Une fois par {atouts.PERIODS[atout.usage]}."
            control = control_for("Utiliser", "utiliser_atout", id=pick.id, label=pick.label)
        else:
            caption = f"A déjà servi ; revient en fin de {atouts.PERIODS[atout.usage]}."
            if atout.id == "allies" and (level := pick.niveau - sheet.faveurs.get(key, 0)) > 0:
                caption = f"Faveur gratuite déjà prise ; niveau {level} pour ce chapitre."
                control = control_for("Insister", "faveur", id=pick.id, label=pick.label)
        lines.append(Line(ATOUTS.id, atout, pick_name(atout, pick.label), caption, control))
    return lines


def _ability(sheet: OrpheusSheet, book: OrpheusBook, id: str) -> Line:
    entry = book.get(CAPACITES, id)
    action, args = ability_action(id)
    control: Control | None = control_for("Employer", action, **args)
    caption, state = f"{entry.cost} Vitalité" if entry.cost else "", ""
    if id == "seconde_vue":
        caption = "1 Volonté, pour la scène"
        if sheet.projete or sheet.scene.seconde_vue:
            caption = "Tant que dure la projection" if sheet.projete else _UNTIL_THE_END
            state, control = "Ouverte", control_for("Jauger", "jauger")
    elif id in ("incorporel", "manifestation") and not sheet.projete:
        caption, control = "Hors de son corps seulement", None
    elif id == "incorporel":
        price = "Volonté" if book.rulings.cout_intangible == "volonte" else "Vitalité"
        caption = f"1 {price}, pour la scène"
        if sheet.scene.intangible:
            caption, state, control = _UNTIL_THE_END, "En cours", None
    elif id == "manifestation":
        caption = "Gratuite, ou plus nette en dépensant de la Vitalité"
        if sheet.scene.manifestation is not None:
            caption, state = f"Pour {sheet.scene.manifestation} Vitalité", "En cours"
            control = control_for("Disparaître", "disparaitre")
    elif id == "vol_de_vie":
        caption = "Détermination + Calme, en opposition"
    return Line(CAPACITES.id, entry, entry.name, caption, control, state)
