"""Extended rolls, whose successes add up towards a target. Meditation is one of them."""

from typing import Annotated

from pydantic import Field

from rules.actions import Actions
from rules.dots.favourites import Which
from rules.dots.state import listed, replaced, without
from rules.errors import Refusal
from rules.forms import Form, Hidden, Notice, Number, Text
from rules.rolls import Offer
from rules.state import Id, Int, Label
from rules.tenebres import derived, dice, pools
from rules.tenebres.entries import Again
from rules.tenebres.pools import Pool, PoolArgs
from rules.tenebres.rolls import AGAIN, Named
from rules.tenebres.state import Task, TenebresScene
from rules.text import count

actions = Actions()
MEDITATION_TARGET = 4
_INTERVALS = ("1 tour", "1 minute", "10 minutes", "30 minutes", "1 heure", "1 jour")


class Plan(Named):
    attribut: Id = "intelligence"
    second: Id = "investigation"
    objectif: Annotated[Int, Field(title="Succès à réunir", ge=1, le=999)] = 5
    intervalle: Annotated[Label, Field(title="Durée d’un jet")] = "10 minutes"


def _plan_form(scene: TenebresScene, args: Plan) -> Form:
    parts = [
        Text("nom", "Tâche", "Par exemple : Fouiller les archives"),
        *pools.pickers(scene),
        Number("objectif", "Succès à réunir", low=1, high=999),
        Text("intervalle", "Durée d’un jet", suggestions=_INTERVALS),
    ]
    return Form("Nouveau jet étendu", parts, "Commencer", preview=False)


@actions.add("etendu", form=_plan_form)
def begin(scene: TenebresScene, args: Plan) -> str:
    goal = {"objectif": args.objectif, "intervalle": args.intervalle}
    task = Task.parse(args.favourite(scene).dump() | goal)
    scene.update(etendus=(*scene.sheet.etendus, task))
    return f"{scene.name} entreprend : {task.nom}"


class Push(PoolArgs):
    ref: Id = ""
    relance: Again = 10


def _task_pool(scene: TenebresScene, args: Push) -> tuple[Task, Pool]:
    task = listed(scene.sheet.etendus, args.ref)
    if task.succes >= task.objectif:
        raise Refusal(f"{task.nom} : l’objectif est déjà atteint.")
    return task, pools.gather(scene, args, task.attribut, task.other, again=args.relance)


def progress(task: Task) -> str:
    """« 3 succès sur 5 en 2 jets (10 minutes par jet) »."""
    rolls = f" en {count(task.jets, 'jet')}" if task.jets else ""
    pace = f" ({task.intervalle} par jet)" if task.intervalle else ""
    return f"{dice.successes(task.succes)} sur {task.objectif}{rolls}{pace}"


def _push_form(scene: TenebresScene, args: Push) -> Form:
    task, pool = _task_pool(scene, args)
    return pool.card(task.nom, [Hidden("ref"), Notice(f"{progress(task)}.")], [AGAIN])


def _unfinished(scene: TenebresScene, args: Push) -> bool:
    task = listed(scene.sheet.etendus, args.ref)
    return task.succes < task.objectif


@actions.add("poursuivre", form=_push_form, topic="jet", applies=_unfinished)
def push(scene: TenebresScene, args: Push) -> str:
    task, pool = _task_pool(scene, args)
    outcome = pool.roll(scene)
    task = task.but(succes=task.succes + outcome.successes, jets=task.jets + 1)
    scene.update(etendus=replaced(scene.sheet.etendus, task))
    done = task.succes >= task.objectif
    roll = pool.show(scene, task.nom, outcome, progress(task) + (" : c’est fait." if done else "."))
    if not done:
        again = Offer(label="Continuer", action="poursuivre", args={"ref": task.ref}, ask=True)
        scene.propose(task.nom, [again], text=f"{progress(task)}.", roll=roll)
    return f"{scene.name} {'achève' if done else 'poursuit'} « {task.nom} » : {outcome.verdict}"


@actions.add("clore")
def close(scene: TenebresScene, args: Which) -> str:
    task = listed(scene.sheet.etendus, args.ref)
    scene.update(etendus=without(scene.sheet.etendus, task.ref))
    return f"{scene.name} {'range' if task.succes >= task.objectif else 'abandonne'} « {task.nom} »"


def gathered(scene: TenebresScene, key: str, successes: int, target: int) -> bool:
    """Add successes to one of the sheet's tallies, which starts again once it reaches `target`."""
    tallies = dict(scene.sheet.progres)
    total = tallies.pop(key, 0) + successes
    scene.update(progres=tallies | ({key: total} if 0 < total < target else {}))
    return total >= target


def _meditation(scene: TenebresScene, args: PoolArgs) -> Pool:
    if scene.sheet.medite:
        raise Refusal("La méditation a déjà porté ses fruits.")
    serene = derived.able(scene.sheet, scene.book, "serenite")
    return pools.gather(scene, args, "astuce", "calme", serene=serene)


def _meditation_form(scene: TenebresScene, args: PoolArgs) -> Form:
    so_far = dice.successes(scene.sheet.progres.get("meditation", 0))
    text = (
        f"{so_far} sur {MEDITATION_TARGET}, à raison d’un jet par demi-heure. "
        "À la clé : +1 au prochain jet de dégénérescence, jusqu’au sommeil."
    )
    return _meditation(scene, args).card("Méditer", [Notice(text)])


@actions.add("mediter", form=_meditation_form, topic="jet")
def meditate(scene: TenebresScene, args: PoolArgs) -> str:
    pool = _meditation(scene, args)
    outcome = pool.roll(scene)
    done = gathered(scene, "meditation", outcome.successes, MEDITATION_TARGET)
    scene.update(medite=done)
    text = "L’esprit s’apaise : +1 au prochain jet de dégénérescence." if done else ""
    roll = pool.show(scene, "Méditation", outcome, text)
    if not done:
        again = Offer(label="Continuer", action="mediter", ask=True)
        scene.propose("La méditation n’est pas finie", [again], roll=roll)
    return f"{scene.name} médite : {outcome.verdict}"
