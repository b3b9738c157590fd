"""Spending Volonté outside a roll, and the ways to earn some back."""

from typing import Annotated, Literal

from pydantic import Field

from rules.actions import Actions, Args
from rules.errors import Refusal
from rules.forms import Choice, Form, Hidden, Notice, Option, Part, Text
from rules.orpheus import derived, prompts
from rules.orpheus.parts import Period
from rules.orpheus.play import guard, strikes
from rules.orpheus.reserves import VITALITE, VOLONTE
from rules.orpheus.state import OrpheusScene, add_beats, set_moment, set_round
from rules.state import Id, Label, Line
from rules.text import count

actions = Actions()
Use = Literal[
    "vitalite", "blessures", "abattu", "defense", "intangible", "seconde_vue", "condition"
]
_REGAINED = prompts.VITALITE_PER_VOLONTE


def _turns(scene: OrpheusScene, ruling: str) -> int:
    """A duration ruling names an attribute, or one turn."""
    value = derived.attributes(scene.sheet, scene.book).get(ruling)
    return value.total if value else 1


def stand_up(scene: OrpheusScene) -> None:
    """Pay to fight on while Abattu."""
    VOLONTE.pay(scene)
    set_round(scene, sans_abattu=_turns(scene, scene.rulings.duree_abattu))


def _uses(scene: OrpheusScene) -> dict[Use, tuple[str, str, str]]:
    """Each use's label, its hint, and why it would be wasted now."""
    sheet, book, rulings = scene.sheet, scene.book, scene.rulings

    def unless(useful: object, reason: str) -> str:
        return "" if useful else reason

    return {
        "vitalite": (
            f"Regagner {_REGAINED} Vitalité",
            "Sans dépasser votre niveau de Vitalité",
            unless(VITALITE.room(scene), "La Vitalité est déjà à son niveau."),
        ),
        "blessures": (
            "Ignorer ses blessures",
            count(_turns(scene, rulings.duree_blessures), "tour"),
            unless(derived.wound_penalty(sheet, book), "Aucun malus de blessure ne s’applique."),
        ),
        "abattu": (
            "Ignorer Abattu",
            count(_turns(scene, rulings.duree_abattu), "tour"),
            unless(
                derived.abattu(sheet, book) and not sheet.tour.sans_abattu,
                "Rien n’empêche de se battre.",
            ),
        ),
        "defense": (
            "Gagner +2 en Défense",
            "Contre un adversaire, pour ce tour",
            unless(not sheet.tour.garde, "La Défense est déjà renforcée pour le prochain coup."),
        ),
        "intangible": (
            "Devenir intangible",
            "Pour la scène",
            intangible_obstacle(scene)
            or unless(
                rulings.cout_intangible == "volonte", "À cette table, cela coûte 1 Vitalité."
            ),
        ),
        "seconde_vue": (
            "Ouvrir sa Seconde vue",
            "Pour la scène",
            unless(
                not sheet.projete and not sheet.scene.seconde_vue,
                "La Seconde vue est déjà ouverte.",
            ),
        ),
        "condition": ("Ignorer une Condition", "Pour la scène", ""),
    }


class Spend(Args):
    usage: Annotated[Use, Field(title="Usage")] | None = None
    condition: Annotated[Label, Field(title="Condition")] = ""
    adversaire: Id = ""
    """For Défense. With none, it goes to the next one who attacks."""

    def use(self, scene: OrpheusScene) -> Use:
        """For programs written for release 1: the chosen use, or else the first that would help."""
        return self.usage or next(id for id, (*_, wasted) in _uses(scene).items() if not wasted)


def _form(scene: OrpheusScene, args: Spend) -> Form:
    use = args.usage
    options = [
        Option(id, label, hint)
        for id, (label, hint, wasted) in _uses(scene).items()
        if not wasted or id == use
    ]
    parts: list[Part] = [
        Choice("usage", "Pour…", "Pour +3 à un jet, cochez la case de ce jet.", options, "list")
    ]
    if use == "condition":
        parts.append(Text("condition", "Condition"))
    if use == "defense" and (others := strikes.targets(scene)):
        opponents = [Option("", "Le prochain qui attaque"), *others]
        parts.append(Choice("adversaire", "Contre", options=opponents, style="menu"))
    return Form("Dépenser 1 Volonté", parts, "Dépenser")


@actions.add("depenser_volonte", form=_form)
def spend(scene: OrpheusScene, args: Spend) -> str:
    use = args.usage
    if use is None:
        raise Refusal("Choisissez à quoi sert ce point de Volonté.")
    label, _, wasted = _uses(scene)[use]
    if wasted and not prompts.is_owed_hit(scene.answered):
        raise Refusal(wasted)
    if use == "vitalite" and (hit := prompts.pay_hit(scene, "depenser_volonte")):
        return _cover(scene, prompts.owed(hit))
    if use == "abattu":
        stand_up(scene)
    else:
        VOLONTE.pay(scene)
    if use == "vitalite":
        label = f"Regagner {VITALITE.refill(scene, _REGAINED)} Vitalité"
    elif use == "blessures":
        set_round(scene, sans_blessures=_turns(scene, scene.rulings.duree_blessures))
    elif use == "defense":
        if args.adversaire:
            label += f" contre {strikes.aimed(scene, (args.adversaire,))[0].label}"
        guard.take(scene, args.adversaire)
    elif use == "condition":
        set_moment(scene, condition=args.condition or "une Condition")
    elif use != "abattu":
        set_moment(scene, **{use: True})
    return f"{scene.name} dépense 1 Volonté pour {label[0].lower()}{label[1:]}"


def _cover(scene: OrpheusScene, excess: int) -> str:
    """Pay for a hit beyond 0 Vitalité. What Volonté does not cover is still owed."""
    due, paid = prompts.volonte_due(excess), 1
    if scene.answered:  # The sheet's own button says one point, and the prompt's names them all.
        paid = max(1, min(due, VOLONTE.points(scene)))
    VOLONTE.pay(scene, paid)
    sentence = f"{scene.name} dépense {paid} Volonté pour un coup de trop"
    if paid < due:
        left = excess - paid * _REGAINED
        prompts.owe_hit(scene, left)
        return f"{sentence} : il reste {count(left, 'dégât')} à couvrir"
    regained = VITALITE.refill(scene, prompts.vitalite_left(scene, excess))
    if regained:
        return f"{sentence}, et regagne {regained} Vitalité"
    return sentence


def intangible_obstacle(scene: OrpheusScene) -> str:
    if not scene.sheet.projete:
        return "Il faut avoir quitté son corps pour devenir intangible."
    return "Le personnage est déjà intangible pour la scène." * scene.sheet.scene.intangible


@actions.add("intangible")
def fade(scene: OrpheusScene, args: Args) -> str:
    if obstacle := intangible_obstacle(scene):
        raise Refusal(obstacle)
    if scene.rulings.cout_intangible == "volonte":
        VOLONTE.pay(scene)
    else:
        VITALITE.spend(scene, 1)
    set_moment(scene, intangible=True)
    return f"{scene.name} devient intangible"


class Anchor(Args):
    ancre: Annotated[Literal["vertu", "vice"], Field(title="Vertu ou vice")] = "vertu"


def anchor_use(scene: OrpheusScene, anchor: str) -> tuple[str, Period]:
    """The key under which playing it is counted, and when it comes back."""
    doubled = derived.level(scene.sheet, "vertueux" if anchor == "vertu" else "ronge_par_le_vice")
    return (anchor, "scene") if doubled else ("vertu_ou_vice", "seance")


@actions.add("jouer_ancre")
def play_anchor(scene: OrpheusScene, args: Anchor) -> str:
    key, period = anchor_use(scene, args.ancre)
    if key in scene.sheet.usages:
        when = "cette scène" if period == "scene" else "cette séance"
        raise Refusal(f"La vertu ou le vice a déjà rendu de la Volonté dans {when}.")
    VOLONTE.restore(scene, 1)
    scene.update(usages=scene.sheet.usages | {key: period})
    return f"{scene.name} {'suit sa vertu' if args.ancre == 'vertu' else 'cède à son vice'}"


@actions.add("fuir")
def flee(scene: OrpheusScene, args: Args) -> str:
    if not derived.abattu(scene.sheet, scene.book):
        raise Refusal("Fuir ou se rendre ne rapporte que sous l’état Abattu.")
    if "fuite" in scene.sheet.usages:
        raise Refusal("Le personnage a déjà quitté ce combat.")
    VOLONTE.refill(scene, 1)
    scene.update(usages=scene.sheet.usages | {"fuite": "scene"})
    prompts.offer_beat(scene, "Fuite ou reddition")
    scene.announce()
    return f"{scene.name} abandonne le combat"


class Fulfil(Args):
    rang: Annotated[int, Field(ge=0, le=9)] = 0
    suivante: Annotated[Line, Field(title="Nouvelle aspiration")] = ""

    def aspiration(self, scene: OrpheusScene) -> str:
        if not (text := "".join(scene.sheet.aspirations[self.rang : self.rang + 1])):
            raise Refusal("Il n’y a pas d’aspiration à cette place.")
        return text


def _fulfil_form(scene: OrpheusScene, args: Fulfil) -> Form:
    parts: list[Part] = [
        Hidden("rang"),
        Notice(args.aspiration(scene)),
        Text("suivante", "Nouvelle aspiration", "Facultatif : vous pourrez l’écrire plus tard."),
    ]
    return Form("Aspiration accomplie", parts, "Noter un Beat")


@actions.add("aspiration", form=_fulfil_form, topic="progression")
def fulfil(scene: OrpheusScene, args: Fulfil) -> str:
    scene.note(args.aspiration(scene))
    lines = list(scene.sheet.aspirations)
    lines[args.rang] = args.suivante
    scene.update(aspirations=lines)
    add_beats(scene)
    return f"{scene.name} accomplit une aspiration"
