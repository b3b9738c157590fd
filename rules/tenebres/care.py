"""Care, which gathers successes on the patient's sheet, and the exhortation that restores Volonté.

The carer may not read that sheet: what the care does is noted there, and never in a refusal.
"""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from rules import holds
from rules.actions import Actions, Args
from rules.errors import Refusal
from rules.forms import Checks, Choice, Form, Notice, Number, Option
from rules.records import Npc
from rules.rolls import Offer
from rules.state import Id, Int, Short
from rules.tenebres import derived, dice, figurants, health, pools, targets, volonte
from rules.tenebres.entries import ATOUTS
from rules.tenebres.extended import gathered
from rules.tenebres.pools import Pool, PoolArgs
from rules.tenebres.state import TenebresScene
from rules.wounds import SEVERITIES, Severity, Track, wounds

actions = Actions()

Care = Literal["secours", "hopital", "letal", "aggrave", "holistique"]
CARES: dict[Care, tuple[str, str]] = {
    "secours": (
        "Premiers secours",
        "Un jet par minute. Un succès arrête une hémorragie ; autant de succès que de cases "
        "cochées effacent un contondant, une fois par jour.",
    ),
    "hopital": (
        "Soins à l’hôpital",
        "Un jet par heure. Autant de succès que de cases cochées effacent un contondant, une fois "
        "par jour.",
    ),
    "letal": (
        "Réduire un létal",
        "À l’hôpital, un jet par heure : 5 succès en font un contondant.",
    ),
    "aggrave": (
        "Réduire un aggravé",
        "À l’hôpital, un jet par heure : 10 succès en font un létal.",
    ),
    "holistique": (
        "Soins holistiques",
        "Un jet par jour et par patient : un succès double la vitesse de guérison ce jour-là.",
    ),
}
_LESSENED: dict[str, tuple[Severity, Severity, int]] = {
    "letal": ("letal", "contondant", 5),
    "aggrave": ("aggrave", "letal", 10),
}
_STRANGER = "autre"
_ONESELF = "soi"


def _once_a_day(scene: TenebresScene, key: str) -> None:
    scene.update(delais=scene.sheet.delais | {key: 24})


def _erased(track: Track) -> tuple[Severity, None, int]:
    return "contondant", None, track.marked


def _treat(patient: TenebresScene, care: Care, successes: int) -> str:
    """Apply one roll's successes, and say what came of them."""
    npc = patient.find(Npc, patient.id)
    if npc:
        if care != "secours" or not successes or not figurants.bleeding(npc):
            return "Soins à reporter à la main"
        figurants.stabilise(patient)
        return "Premiers secours reçus"
    sheet, track = patient.sheet, derived.track(patient.sheet, patient.book)
    if not track.marked or health.dead(track):
        return "Il n’y a rien à soigner"
    if care == "holistique":
        if "essai_holistique" in sheet.delais:
            return "Des soins holistiques ont déjà été tentés aujourd’hui"
        _once_a_day(patient, "essai_holistique")
        if successes:
            _once_a_day(patient, "holistique")
        return "Guérison deux fois plus rapide pendant un jour" if successes else "Sans effet"
    if health.bleeding(sheet, patient.book):
        if care != "secours" or not successes:
            return "L’hémorragie continue : il faut un succès aux premiers secours"
        patient.update(stabilise=True)
        patient.note("L’hémorragie est arrêtée")
    kind, left, target = _LESSENED.get(care) or _erased(track)
    if not track.count(kind):
        return f"Aucun {SEVERITIES[kind][0]} à traiter"
    if care in sheet.delais:
        return "Ces soins ont déjà fait leur effet aujourd’hui"
    if not gathered(patient, care, successes, target):
        return (
            f"{CARES[care][0]} : {dice.successes(patient.sheet.progres.get(care, 0))} sur {target}"
        )
    if left:
        health.store(patient, track.shifted(**{kind: -1, left: 1}))
        return f"{wounds(1, kind)} devient {wounds(1, left)}"
    health.store(patient, track.healed(kind))
    _once_a_day(patient, care)
    return f"{wounds(1, kind)} effacé"


def _care_choice(holistic: bool) -> Choice:
    options = [
        Option(id, name, text)
        for id, (name, text) in CARES.items()
        if holistic or id != "holistique"
    ]
    return Choice("soin", "Soins", options=options, style="menu")


class Tend(PoolArgs):
    soin: Annotated[Care, Field(title="Soins")] = "secours"
    patient: Id = ""
    """Release 1 sends it empty for oneself, which is not the same as leaving it out."""

    def chosen(self, scene: TenebresScene) -> TenebresScene | None:
        """None for someone whom Tablée does not know."""
        if "patient" not in self.model_fields_set and scene.allies():
            raise Refusal("Choisissez qui reçoit les soins.")
        if self.patient == _STRANGER:
            return None
        if self.patient in ("", _ONESELF):
            return scene
        return next((one for one in _npcs(scene) if one.id == self.patient), None) or scene.ally(
            self.patient
        )


def _npcs(scene: TenebresScene) -> list[TenebresScene]:
    return [one for one in holds.opponents(scene) if targets.is_npc(one)]


def _tend_pool(scene: TenebresScene, args: Tend) -> Pool:
    if args.soin == "holistique" and not derived.able(scene.sheet, scene.book, "holistique"):
        raise Refusal("Ces soins demandent l’atout Conscience holistique.")
    first = "dexterite" if args.soin == "secours" else "intelligence"
    return pools.gather(scene, args, first, "medecine")


def _tend_form(scene: TenebresScene, args: Tend) -> Form:
    patients = [Option(_ONESELF, scene.name), *(Option(one.id, one.name) for one in scene.allies())]
    patients += [Option(one.id, one.name) for one in _npcs(scene)]
    before = [
        Choice(
            "patient", "Patient", options=[*patients, Option(_STRANGER, "Un PNJ")], style="list"
        ),
        _care_choice(derived.able(scene.sheet, scene.book, "holistique")),
    ]
    card = _tend_pool(scene, args).card("Soigner", before)
    return card if scene.allies() else replace(card, start={"patient": _ONESELF})


def _patient_is_there(scene: TenebresScene, args: Tend) -> bool:
    others = [one.id for one in (*scene.allies(), *_npcs(scene))]
    return args.patient in ("", _ONESELF, _STRANGER, *others)


@actions.add("soigner", form=_tend_form, topic="jet", applies=_patient_is_there)
def tend(scene: TenebresScene, args: Tend) -> str:
    pool, patient = _tend_pool(scene, args), args.chosen(scene)
    outcome = pool.roll(scene)
    roll = pool.show(scene, CARES[args.soin][0], outcome)
    if patient:
        patient.note(_treat(patient, args.soin, outcome.successes))
    if args.soin != "holistique":
        same = {"soin": args.soin, "patient": args.patient or _ONESELF}
        again = Offer(label="Continuer les soins", action="soigner", initial=same, ask=True)
        scene.propose(CARES[args.soin][0], [again], roll=roll)
    whom = "se soigne" if patient is scene else f"soigne {patient.name if patient else 'un PNJ'}"
    return f"{scene.name} {whom} : {outcome.verdict}"


class Receive(Args):
    soin: Annotated[Care, Field(title="Soins")] = "secours"
    succes: Annotated[Int, Field(title="Succès", ge=0, le=99)] = 1


def _receive_form(scene: TenebresScene, args: Receive) -> Form:
    number = Number("succes", "Succès de la personne qui soigne")
    return Form("Recevoir des soins", [_care_choice(True), number])


@actions.add("recevoir_soins", form=_receive_form, group="Soins d’un PNJ")
def receive(scene: TenebresScene, args: Receive) -> str:
    scene.note(_treat(scene, args.soin, args.succes))
    return f"{scene.name} reçoit des soins : {dice.successes(args.succes)}"


class Inspire(PoolArgs):
    absents: Annotated[tuple[Id, ...], Short] = ()


def _inspire_pool(scene: TenebresScene, args: Inspire) -> Pool:
    if not derived.able(scene.sheet, scene.book, "inspiration"):
        raise Refusal("Il faut l’atout Inspirateur pour cela.")
    return pools.gather(scene, args, "presence", "persuasion")


def _inspire_form(scene: TenebresScene, args: Inspire) -> Form:
    allies = [Option(one.id, one.name) for one in scene.allies()]
    away = [Checks("absents", "Trop loin, ou n’aidant pas", options=allies)] if allies else []
    rule = Notice("Un succès rend 1 Volonté à ceux qui vous aident et vous entendent.")
    return _inspire_pool(scene, args).card("Exhorter", [rule, *away])


@actions.add("inspirer", form=_inspire_form, topic="jet")
def inspire(scene: TenebresScene, args: Inspire) -> str:
    pool = _inspire_pool(scene, args)
    for atout in (scene.book.get(ATOUTS, pick.id) for pick in scene.sheet.atouts):
        if atout.usage and any(one.target == "inspiration" for one in atout.modifiers):
            volonte.use(scene, atout.id, atout.name, atout.usage)
            break
    outcome = pool.roll(scene)
    pool.show(scene, "Exhortation", outcome)
    for ally in scene.allies() if outcome.successes else ():
        fresh = ally.id not in args.absents and "inspiration" not in ally.sheet.delais
        if fresh and volonte.regain(ally, 1):
            _once_a_day(ally, "inspiration")
    return f"{scene.name} exhorte les siens : {outcome.verdict}"
