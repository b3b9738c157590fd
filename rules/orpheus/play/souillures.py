"""Bringing a Souillure to the surface, and letting it sink back."""

from dataclasses import replace

from rules.actions import Actions, Args
from rules.dots.entries import ATTRIBUTS
from rules.errors import Refusal
from rules.forms import Button, Choice, Form, Notice, Option, Part, Toggle
from rules.orpheus.entries import SOUILLURES, Souillure
from rules.orpheus.parts import Manifested
from rules.orpheus.play import damage, fields, rancoeur
from rules.orpheus.state import OrpheusScene
from rules.orpheus.surfacing import is_fighting, is_shown
from rules.state import Id
from rules.text import count

actions = Actions()
_MASTERY = 5
"""The niveau of Rancœur from which a Souillure answers at will."""


class Which(Args):
    id: Id = ""


class Manifest(Which):
    plus: Id = "force"
    moins: Id = "dexterite"
    sans_pari: bool = False
    fin: bool = False
    """The same dialog ends a Souillure that is manifested."""


def _entry(scene: OrpheusScene, id: str) -> Souillure:
    return scene.book.get(SOUILLURES, fields.owned(scene, SOUILLURES, id))


def manifested(scene: OrpheusScene, id: str) -> Souillure:
    """One of the sheet's Souillures, refused unless it is out."""
    entry = _entry(scene, id)
    if not is_shown(scene, entry.id):
        raise Refusal(f"{entry.name} n’est pas manifestée.")
    return entry


def _form(scene: OrpheusScene, args: Manifest) -> Form:
    book = scene.book
    options = [
        Option(id, book.get(SOUILLURES, id).name, "Manifestée" * is_shown(scene, id))
        for id in scene.sheet.souillures
    ]
    entry = _entry(scene, args.id)
    parts: list[Part] = [
        fields.among_owned("Souillure", options),
        Notice(_described(scene, entry), origin=entry.origin),
    ]
    form = Form("Souillures", parts, "Manifester")
    if is_shown(scene, entry.id):
        return replace(form, buttons=[Button("Résorber", {"fin": True})])
    if entry.swap:
        physical = [
            Option(one.id, one.name) for one in book.all(ATTRIBUTS) if one.group == "physique"
        ]
        parts += [
            Choice("plus", f"+{entry.swap} en", options=physical),
            Choice("moins", f"−{entry.swap} en", options=physical),
        ]
    if scene.arbiter:
        parts.append(
            Toggle(
                "sans_pari", "Imposée par le MJ", "Sans pari de Rancœur, et sans limite de tours."
            )
        )
    if args.sans_pari:
        return form
    parts += [_duration(scene), *_warnings(scene)]
    return replace(form, throw=rancoeur.wager_card(1))


def _duration(scene: OrpheusScene) -> Notice:
    if is_fighting(scene):
        return Notice("Elle dure ce tour-ci. Chaque autre tour demandera un nouveau pari.")
    end = "la fin de la scène" if scene.rulings.duree_souillure == "scene" else "sa résorption"
    text = f"Hors combat, elle dure jusqu’à {end}."
    return Notice(text, origin=scene.rulings.origin("duree_souillure"))


def _warnings(scene: OrpheusScene) -> list[Part]:
    texts = []
    if not scene.sheet.projete:
        texts.append("Une Souillure déforme l’esprit projeté, pas la chair : voyez avec le MJ.")
    if scene.sheet.rancoeur_niveau < _MASTERY:
        texts.append("Sous le niveau 5 de Rancœur, elle ne vient pas à volonté : voyez avec le MJ.")
    return [Notice(text, "warn") for text in texts]


@actions.add("manifester_souillure", form=_form)
def manifest(scene: OrpheusScene, args: Manifest) -> str:
    entry = _entry(scene, args.id)
    if args.fin:
        return end(scene, args)
    if is_shown(scene, entry.id):
        raise Refusal(f"{entry.name} est déjà manifestée.")
    if args.sans_pari and not scene.arbiter:
        raise Refusal("Seul le MJ impose une Souillure sans pari.")
    shown = Manifested(id=entry.id, imposee=args.sans_pari)
    if entry.swap:
        pair = [scene.book.get(ATTRIBUTS, id) for id in (args.plus, args.moins)]
        if pair[0] == pair[1] or any(one.group != "physique" for one in pair):
            raise Refusal(f"{entry.name} demande deux attributs physiques différents.")
        shown = shown.but(plus=pair[0].id, moins=pair[1].id)
    scene.update(manifestees=(*scene.sheet.manifestees, shown))
    sentence = f"{scene.name} manifeste {entry.name}"
    if args.sans_pari:
        return sentence
    rancoeur.stake(scene, 1)
    return f"{sentence}, {rancoeur.risk(scene, entry.name, 1)}"


class Renew(Which):
    plus: Id = "force"
    moins: Id = "dexterite"


def _has_sunk(scene: OrpheusScene, args: Which) -> bool:
    return args.id in scene.sheet.souillures and not is_shown(scene, args.id)


def _renew_form(scene: OrpheusScene, args: Renew) -> Form:
    title = f"{_entry(scene, args.id).name} : un tour de plus"
    return Form(title, _warnings(scene), "Parier", rancoeur.wager_card(1))


@actions.add("reparier_souillure", form=_renew_form, who="offer", applies=_has_sunk)
def renew(scene: OrpheusScene, args: Renew) -> str:
    return manifest(scene, Manifest(id=args.id, plus=args.plus, moins=args.moins))


@actions.add("laisser_souillure", who="offer", declines=True)
def let_go(scene: OrpheusScene, args: Which) -> str:
    return f"{scene.name} ne parie plus pour {_entry(scene, args.id).name}"


def _still_shown(scene: OrpheusScene, args: Which) -> bool:
    return is_shown(scene, args.id)


@actions.add("resorber", applies=_still_shown)
def end(scene: OrpheusScene, args: Which) -> str:
    entry = manifested(scene, args.id)
    scene.update(manifestees=[one for one in scene.sheet.manifestees if one.id != entry.id])
    return f"{scene.name} résorbe {entry.name}"


@actions.add("saignee_manquee", who="offer", wounds=True)
def fester(scene: OrpheusScene, args: Args) -> str:
    return f"Faute de saignée, {scene.name} encaisse {damage.cut_self(scene, 4)}"


def _due_form(scene: OrpheusScene, args: Which) -> Form:
    options = [
        Option(one.id, one.name, _described(scene, one), origin=one.origin)
        for one in scene.book.all(SOUILLURES)
        if one.id not in scene.sheet.souillures
    ]
    if not options:
        raise Refusal("Cette table ne propose aucune autre Souillure : voyez avec le MJ.")
    return Form(
        f"{count(scene.sheet.souillures_dues, 'Souillure')} à choisir",
        [Choice("id", "Souillure", options=options, style="list")],
        "Prendre",
        preview=False,
    )


def _described(scene: OrpheusScene, entry: Souillure) -> str:
    lines = [entry.text]
    if entry.drawback:
        lines.append(f"Revers : {entry.drawback}")
    if entry.modifiers:
        lines.append(f"Effet : {scene.game.effect_of(entry, scene.book)}.")
    return " ".join(lines)


def _is_due(scene: OrpheusScene, args: Which) -> bool:
    return scene.sheet.souillures_dues > 0


@actions.add("souillure_due", form=_due_form, topic="fiche", applies=_is_due)
def take_due(scene: OrpheusScene, args: Which) -> str:
    sheet = scene.sheet
    if not sheet.souillures_dues:
        raise Refusal("La Rancœur n’impose aucune nouvelle Souillure.")
    if not args.id:
        raise Refusal("Choisissez la Souillure qui apparaît.")
    entry = scene.book.offered(SOUILLURES, args.id)
    if entry.id in sheet.souillures:
        raise Refusal(f"{entry.name} est déjà sur la fiche.")
    scene.update(
        souillures=(*sheet.souillures, entry.id), souillures_subies=sheet.souillures_subies + 1
    )
    return f"La Rancœur marque {scene.name} : {entry.name}"
