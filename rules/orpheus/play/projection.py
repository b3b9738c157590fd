"""Leaving the body and coming back, for each Lament."""

from typing import Annotated, Literal

from pydantic import Field

from rules.actions import Actions, Args
from rules.errors import Refusal
from rules.forms import Choice, Form, Notice, Number, Option, Part, Toggle
from rules.orpheus import checks, derived, surfacing
from rules.orpheus.bonuses import Check
from rules.orpheus.reserves import VOLONTE
from rules.orpheus.state import OrpheusScene, set_clocks, set_moment
from rules.orpheus.trackers import hurt
from rules.state import Int
from rules.values import Term
from rules.wounds import Severity, wounds

actions = Actions()
_THAW_HOURS = 5
_UNDER_STRESS = 4
UPKEEP = {"vitalite": "1 Vitalité", "contondant": "1 contondant"}
_WAYS_OUT = (
    Option("lente", "En prenant son temps", "Quelques minutes, sans jet."),
    Option("volonte", "Par la Volonté", "Une minute, pour 1 Volonté."),
    Option("jet", "En un tour", "Un jet de Calme + Méditation."),
    Option("stress", "En un tour, sous tension", "Le même jet, mais il faut quatre succès."),
)


class Leave(checks.RollArgs):
    methode: Annotated[Literal["lente", "volonte", "jet", "stress"], Field(title="Méthode")] = (
        "lente"
    )


def _meditation(scene: OrpheusScene, args: Leave) -> Check | None:
    if scene.sheet.lament != "skimmer" or args.methode not in ("jet", "stress"):
        return None
    level = derived.level(scene.sheet, derived.MEDITATION)
    serene = level >= 4 and scene.rulings.meditation_sous_stress
    needed = _UNDER_STRESS if args.methode == "stress" and not serene else 1
    return Check(
        "Se projeter", ("calme",), terms=(Term("Méditation", level),), needed=needed, painless=True
    )


def _leave_form(scene: OrpheusScene, args: Leave) -> Form:
    if scene.sheet.lament != "skimmer":
        notice = Notice("Le caisson met cinq heures à endormir le corps.")
        return Form("Se projeter", [notice], "Se projeter", preview=False)
    parts: list[Part] = [Choice("methode", "Comment ?", options=_WAYS_OUT, style="list")]
    if check := _meditation(scene, args):
        if args.methode == "stress" and check.needed < _UNDER_STRESS:
            parts.append(
                Notice(
                    "Avec Méditation 4, un seul succès suffit.",
                    origin=scene.rulings.origin("meditation_sous_stress"),
                )
            )
        return checks.form(scene, check, args, parts)
    return Form("Se projeter", parts, "Se projeter")


@actions.add("projeter", form=_leave_form, group="Se projeter")
def project(scene: OrpheusScene, args: Leave) -> str:
    if scene.sheet.projete:
        raise Refusal(f"{scene.name} a déjà quitté son corps.")
    sentence = f"{scene.name} se projette"
    if check := _meditation(scene, args):
        outcome = checks.roll(scene, check, args)
        done = outcome.successes >= check.needed
        sentence = checks.show(
            scene,
            check,
            outcome,
            "L’esprit se détache." if done else "Le corps ne lâche pas prise.",
        )
        if not done:
            return sentence
    elif args.methode == "volonte" and scene.sheet.lament == "skimmer":
        VOLONTE.pay(scene)
    scene.update(projete=True)
    set_clocks(scene, repos=0)
    return sentence


class Return(Args):
    brutal: bool = False
    """A Skimmer's snap return, or a Sleeper's emergency exit."""
    heures: Annotated[Int, Field(title="Heures de réveil", ge=0, le=_THAW_HOURS)] = _THAW_HOURS


def _price(scene: OrpheusScene, args: Return) -> dict[Severity, int]:
    if scene.sheet.lament == "skimmer":
        hurts = args.brutal or not scene.rulings.retour_lent_gratuit
        return {"letal" if scene.rulings.retour_skimmer == "letal" else "contondant": int(hurts)}
    # The létal comes first, so as not to cover one of the contondants.
    return {
        "letal": int(args.brutal),
        "contondant": _THAW_HOURS - (0 if args.brutal else args.heures),
    }


def _return_form(scene: OrpheusScene, args: Return) -> Form:
    if scene.sheet.lament == "skimmer":
        (severity,) = _price(scene, args)
        slow = "ne coûte rien" if scene.rulings.retour_lent_gratuit else "blesse tout autant"
        parts: list[Part] = [
            Toggle(
                "brutal",
                "Tirer sur la corde",
                "En une action, de n’importe où.",
                wounds(1, severity),
            ),
            Notice(
                f"Rejoindre son corps sans hâte {slow}.",
                origin=scene.rulings.origin("retour_lent_gratuit"),
            ),
        ]
    else:
        parts = [
            Toggle("brutal", "Sortie d’urgence", "En 1d10 minutes : 5 contondants et 1 létal.")
        ]
        if not args.brutal:
            parts.append(
                Number(
                    "heures",
                    "Heures de réveil",
                    "Chaque heure de moins inflige 1 contondant.",
                    0,
                    _THAW_HOURS,
                )
            )
    return Form("Regagner son corps", parts, "Revenir")


@actions.add("revenir", form=_return_form, group="Regagner son corps")
def come_back(scene: OrpheusScene, args: Return) -> str:
    if not scene.sheet.projete:
        raise Refusal(f"{scene.name} est déjà dans son corps.")
    surfacing.end_projection(scene)  # First, since the body has none of their boxes of Santé.
    price = _price(scene, args)
    for severity, amount in price.items():
        hurt(scene, severity, amount)
    scene.update(projete=False)
    set_moment(scene, intangible=False, visible=False, manifestation=None, horreurs=())
    return f"{scene.name} regagne son corps" + ", dans la douleur" * any(price.values())


class Upkeep(Args):
    paiement: Annotated[Literal["vitalite", "contondant"], Field(title="Chaque heure coûte")]


@actions.add("entretien", topic="fiche")
def set_upkeep(scene: OrpheusScene, args: Upkeep) -> str:
    scene.update(entretien=args.paiement)
    return f"{scene.name} paiera chaque heure de projection {UPKEEP[args.paiement]}"
