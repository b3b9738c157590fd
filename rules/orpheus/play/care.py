"""First aid, prolonged care and the hospital."""

from typing import Annotated, Literal

from pydantic import Field

from rules.actions import Actions
from rules.errors import Refusal
from rules.forms import Choice, Form, Option, Part
from rules.orpheus import checks, derived
from rules.orpheus.bonuses import Check
from rules.orpheus.play import fields
from rules.orpheus.state import OrpheusScene, set_clocks
from rules.orpheus.trackers import set_wounds
from rules.state import Id
from rules.wounds import Severity

actions = Actions()
_CARES = (
    Option(
        "premiers",
        "Premiers soins",
        "Jet étendu. Le premier succès stabilise ; chacun des suivants efface un contondant.",
    ),
    Option("prolonges", "Soins prolongés", "Les mêmes effets, avec du temps et de l’Intelligence."),
    Option(
        "intensifs",
        "Soins intensifs",
        "À l’hôpital. Les succès s’accumulent : "
        "10 ramènent un aggravé à létal, puis 5 un létal à contondant.",
    ),
)
_DOWNGRADES: tuple[tuple[Severity, Severity, int], ...] = (
    ("aggrave", "letal", 10),
    ("letal", "contondant", 5),
)
_SOMEONE = "autre"


class Care(checks.RollArgs):
    cible: Id = ""
    soins: Annotated[Literal["premiers", "prolonges", "intensifs"], Field(title="Soins")] = (
        "premiers"
    )

    def check(self) -> Check:
        title = next(one.label for one in _CARES if one.value == self.soins)
        return Check(
            title, ("dexterite" if self.soins == "premiers" else "intelligence", "medecine")
        )


def _form(scene: OrpheusScene, args: Care) -> Form:
    patients = [Option(one.id, one.name) for one in (scene, *scene.allies())]
    parts: list[Part] = [
        fields.pick_one("cible", "Qui ?", [*patients, Option(_SOMEONE, "Quelqu’un d’autre")]),
        Choice("soins", "Soins", options=_CARES, style="list"),
    ]
    return checks.form(scene, args.check(), args, parts)


@actions.add("soigner", form=_form, topic="jet")
def care(scene: OrpheusScene, args: Care) -> str:
    if not args.cible:
        raise Refusal("Choisissez qui reçoit les soins.")
    patient = None
    if args.cible != _SOMEONE:
        patient = scene if args.cible == scene.id else scene.ally(args.cible)
    outcome = checks.roll(scene, args.check(), args)
    sentence = checks.show(scene, args.check(), outcome, f"Pour {patient.name}." if patient else "")
    if patient and outcome.successes and not derived.dead(patient.sheet, patient.book):
        if derived.dying(patient.sheet, patient.book):
            patient.update(stabilise=True)
            patient.note("État stabilisé")
        if args.soins == "intensifs":
            _intensive(patient, outcome.successes)
        else:
            _tend(patient, outcome.successes)
    return sentence


def _tend(patient: OrpheusScene, successes: int) -> None:
    """An extended roll: only its very first success goes to stabilising."""
    sheet, track = patient.sheet, derived.track(patient.sheet, patient.book)
    if track.marked and not sheet.horloges.secouru:
        set_clocks(patient, secouru=True)
        successes -= 1
    ordinary = max(0, sheet.contondant - sheet.absorbe)
    if sheet.absorbe and successes > ordinary:
        patient.note("La Rancœur absorbée ne guérit qu’avec le temps, un point par jour")
    set_wounds(patient, track.healed("contondant", min(successes, ordinary)))


def _intensive(patient: OrpheusScene, successes: int) -> None:
    track, total = (
        derived.track(patient.sheet, patient.book),
        patient.sheet.horloges.soins + successes,
    )
    for worse, better, needed in _DOWNGRADES:
        steps = min(track.count(worse), total // needed)
        track, total = track.shifted(**{worse: -steps, better: steps}), total - steps * needed
        if track.count(worse):
            patient.note(f"Soins intensifs : {total} succès sur {needed}")
            break
    else:
        total = 0
    set_wounds(patient, track)
    set_clocks(patient, soins=total)
