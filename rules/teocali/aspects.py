"""Aspects going up and down: crises, damage, rest and care, tabous; and the reserve of Oa."""

from typing import Annotated

from pydantic import Field

from rules.actions import Actions, Args, Shift
from rules.bonuses import marked
from rules.common.relay import tell_target
from rules.errors import Refusal
from rules.forms import Choice, Form, Notice, Option, Part, Toggle
from rules.state import Id, Int
from rules.teocali.entries import ARMES, ASPECTS, EVENEMENTS, GRACES, Evenement
from rules.teocali.rulings import ASPECT_NAMES, RANKS, TeocaliRulings
from rules.teocali.state import MAX_ASPECT, TeocaliScene
from rules.text import count, listing, of
from rules.time import Span

actions = Actions()


def move(scene: TeocaliScene, aspect: str, amount: int) -> None:
    """A gain stops at the starting value. A loss stops at 0; going past it starts the crise."""
    sheet, aspect = scene.sheet, scene.book.get(ASPECTS, aspect).id
    ceiling, wanted = sheet.ceiling(aspect), sheet.current(aspect) + amount
    reached = max(0, min(ceiling, wanted))
    if reached != sheet.current(aspect):
        scene.update(pertes=sheet.pertes | {aspect: ceiling - reached})
    if wanted < 0 and aspect in sheet.crises:
        scene.note(f"La crise {of(ASPECT_NAMES[aspect])} se prolonge")
    elif wanted < 0:
        scene.update(crises=(*sheet.crises, aspect))
    elif amount > 0 and scene.rulings.fin_de_crise == "remontee":
        scene.update(crises=[id for id in sheet.crises if id != aspect])


def way_out(rulings: TeocaliRulings) -> str:
    rising = rulings.fin_de_crise == "remontee"
    text = "Un point regagné y met fin." if rising else "Le MJ seul y met fin."
    return marked(text, rulings.origin("fin_de_crise"))


class AspectShift(Shift):
    id: Id


def _moved(scene: TeocaliScene, amount: int, label: str) -> str:
    return f"{scene.name} {'regagne' if amount > 0 else 'perd'} {abs(amount)} {label}"


@actions.add("aspect", topic="compteur")
def shift_aspect(scene: TeocaliScene, args: AspectShift) -> str:
    aspect = scene.book.get(ASPECTS, args.id)
    if scene.sheet.current(aspect.id) + args.de > (ceiling := scene.sheet.ceiling(aspect.id)):
        raise Refusal(
            f"{aspect.name} ne dépasse pas sa valeur de départ, {ceiling}, sauf si le MJ "
            "récompense un acte héroïque."
        )
    left = scene.sheet.current(aspect.id)
    move(scene, aspect.id, args.de)
    if left + args.de < 0:
        if left:
            return f"{_moved(scene, -left, aspect.name)}, et c’est la crise"
        return f"{scene.name} n’a plus rien à perdre en {aspect.name} : c’est la crise"
    return _moved(scene, args.de, aspect.name)


@actions.add("oa", topic="compteur")
def shift_oa(scene: TeocaliScene, args: Shift) -> str:
    sheet = scene.sheet
    if sheet.oa_left + args.de < 0:
        raise Refusal(f"Il ne reste que {count(sheet.oa_left, 'point')} d’Oa.")
    if sheet.oa_left + args.de > sheet.oa:
        raise Refusal(f"La réserve d’Oa est de {sheet.oa} : l’agrandir est une progression.")
    scene.update(oa_depense=sheet.oa - sheet.oa_left - args.de)
    return _moved(scene, args.de, "Oa")


class Crisis(Args):
    id: Id


@actions.add("fin_de_crise", who="gm")
def end_crisis(scene: TeocaliScene, args: Crisis) -> str:
    aspect = scene.book.get(ASPECTS, args.id)
    if aspect.id not in scene.sheet.crises:
        raise Refusal(f"Aucune crise {of(aspect.name)} n’est en cours.")
    scene.update(crises=[id for id in scene.sheet.crises if id != aspect.id])
    return f"{scene.name} surmonte une crise"


class Damage(Args):
    source: Annotated[str, Field(max_length=100)] = "libre"
    points: Annotated[Int, Field(title="Dégâts", ge=1, le=50)] = 1


def _sources(scene: TeocaliScene) -> dict[str, tuple[str, int]]:
    weapons = {f"arme_{one.id}": (one.name, one.letalite) for one in scene.book.all(ARMES)}
    return weapons | {
        f"grace_{one.id}": (one.name, one.puissance) for one in scene.book.all(GRACES)
    }


def damage_choice(chosen: int, hint: str = "") -> Choice:
    """Any amount in one tap. They go past 10, which no Aspect or Capacité exceeds."""
    amounts = sorted({*range(1, MAX_ASPECT + 3), chosen})
    return Choice("points", "Dégâts", hint, [Option(str(n), str(n)) for n in amounts])


def _damage_form(scene: TeocaliScene, args: Damage) -> Form:
    options = [Option(id, f"{name} ({n})") for id, (name, n) in _sources(scene).items()]
    parts: list[Part] = []
    if options:
        parts.append(
            Choice("source", "Cause", options=[Option("libre", "Autre"), *options], style="menu")
        )
    if args.source == "libre":
        hint = "La létalité de l’arme, la puissance de la Grâce ou la marge d’échec."
        parts.append(damage_choice(args.points, hint))
    return Form("Subir des dégâts", parts, "Encaisser")


@actions.add("degats", form=_damage_form, topic="compteur", group="Dégâts")
def take_damage(scene: TeocaliScene, args: Damage) -> str:
    sources = _sources(scene) | {"libre": ("", args.points)}
    if args.source not in sources:
        raise Refusal("Cette arme ou cette Grâce n’est plus au catalogue.")
    points = sources[args.source][1]
    move(scene, "corps", -points)
    sentence = f"{scene.name} subit {count(points, 'dégât')}"
    if scene.answered:
        tell_target(scene, scene.answered.roll, sentence)
    return sentence


class Event(Args):
    id: Id = "repos"
    points: Annotated[Int, Field(title="Points", ge=1, le=20)] | None = None


def effect(event: Evenement) -> str:
    """« Corps et Sens +1 », « Sens −1 à −3 »."""
    sign = "−" if event.perte else "+"
    amounts = dict.fromkeys(f"{sign}{points}" for points in (event.minimum, event.maximum))
    return f"{listing(ASPECT_NAMES.get(id, id) for id in event.aspects)} {' à '.join(amounts)}"


def _happen(scene: TeocaliScene, event: Evenement, points: int) -> None:
    for aspect in event.aspects:
        move(scene, aspect, -points if event.perte else points)


def _event_form(scene: TeocaliScene, args: Event) -> Form:
    options = [
        Option(one.id, one.name, effect(one), origin=one.origin)
        for one in scene.book.all(EVENEMENTS)
    ]
    parts: list[Part] = [Choice("id", "Ce qui arrive", options=options, style="list")]
    if not options:
        return Form(
            "Gain ou perte", [Notice("La table masque tous les gains et toutes les pertes.")]
        )
    event = scene.book.catalogue.find(EVENEMENTS, args.id)
    if event and event.minimum < event.maximum:
        amounts = [Option(str(n), str(n)) for n in range(event.minimum, event.maximum + 1)]
        parts.append(Choice("points", f"{event.name} : combien de points ?", options=amounts))
    return Form("Gain ou perte", parts, start={"id": ""})


@actions.add(
    "evenement", form=_event_form, topic="compteur", group="Repos, soins, fatigue, horreur"
)
def undergo(scene: TeocaliScene, args: Event) -> str:
    if not args.id:
        raise Refusal("Choisissez ce qui arrive.")
    event = scene.book.offered(EVENEMENTS, args.id)
    points = args.points if args.points and event.minimum < event.maximum else event.minimum
    if not event.minimum <= points <= event.maximum:
        raise Refusal(f"{event.name} : de {event.minimum} à {event.maximum} points, pas {points}.")
    before = scene.sheet
    _happen(scene, event, points)
    if scene.sheet == before and not event.perte:
        scene.note("Rien à regagner")
    return f"{scene.name} : {event.name}"


def pass_time(scene: TeocaliScene, span: Span) -> None:
    if not span.nights:
        return
    for event in scene.book.all(EVENEMENTS):
        if event.nightly:
            _happen(scene, event, event.minimum * span.nights)
    regained = scene.rulings.oa_par_nuit * span.nights
    scene.update(oa_depense=max(0, scene.sheet.oa_depense - regained))


def tabou_names(rulings: TeocaliRulings) -> list[str]:
    return [getattr(rulings, f"tabou_{rank}") for rank in range(1, len(RANKS) + 1)]


def tabous(rulings: TeocaliRulings) -> list[Option]:
    """Each tabou, by rank, with what it costs."""
    return [
        Option(
            str(rank),
            name or f"{ordinal} tabou",
            f"{ordinal} tabou" if name else "À nommer dans les règles",
            f"−{len(RANKS) + 1 - rank}",
            # With no name, only the cost shows, and that is the book's.
            origin=rulings.origin(f"tabou_{rank}") if name else "text",
        )
        for rank, (ordinal, name) in enumerate(zip(RANKS, tabou_names(rulings), strict=True), 1)
    ]


class Tabou(Args):
    rang: Annotated[Int, Field(title="Rang du tabou", ge=1, le=len(RANKS))] = 1
    temoin: bool = False


def _tabou_form(scene: TeocaliScene, args: Tabou) -> Form:
    options = tabous(scene.rulings)
    parts: list[Part] = [
        Choice("rang", "Le tabou, et son prix en Âme", options=options, style="list"),
        Toggle(
            "temoin",
            "Devant témoin",
            "Coûte autant de Respect que d’Âme",
            options[args.rang - 1].figure,
        ),
    ]
    return Form("Briser un tabou", parts, "Briser")


@actions.add("tabou", form=_tabou_form, group="Tabou brisé")
def break_tabou(scene: TeocaliScene, args: Tabou) -> str:
    for aspect in ("ame", "respect") if args.temoin else ("ame",):
        move(scene, aspect, args.rang - len(RANKS) - 1)
    scene.note(tabous(scene.rulings)[args.rang - 1].label)
    return f"{scene.name} brise un tabou {'devant' if args.temoin else 'sans'} témoin"
