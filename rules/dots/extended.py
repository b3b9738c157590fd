"""Extended rolls: successes add up towards a target. Each game brings its own dice."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from rules.actions import Actions, Args
from rules.dots.base import DotScene
from rules.dots.favourites import Which
from rules.dots.state import Favourite, Task, listed, replaced, without
from rules.errors import Refusal
from rules.forms import Form, Number, Part, Text
from rules.rolls import Offer
from rules.state import Id, Int, Label
from rules.text import count

actions = Actions()
_INTERVALS = ("1 tour", "1 minute", "10 minutes", "30 minutes", "1 heure", "1 jour")


class Goal(Args):
    objectif: Annotated[Int, Field(title="Succès à réunir", ge=1, le=999)] = 5
    intervalle: Annotated[Label, Field(title="Durée d’un jet")] = "10 minutes"


class Step(Args):
    """One more roll. Each game's action for it is named `poursuivre`."""

    ref: Id = ""


def plan_form(traits: Sequence[Part]) -> Form:
    parts = [
        Text("nom", "Tâche", "Par exemple : Fouiller les archives"),
        *traits,
        Number("objectif", "Succès à réunir", low=1, high=999),
        Text("intervalle", "Durée d’un jet", suggestions=_INTERVALS),
    ]
    return Form("Nouveau jet étendu", parts, "Commencer", preview=False)


def begin(scene: DotScene, roll: Favourite, goal: Goal) -> str:
    task = Task.parse(roll.dump() | {"objectif": goal.objectif, "intervalle": goal.intervalle})
    scene.update(etendus=(*scene.sheet.etendus, task))
    return f"{scene.name} entreprend : {task.nom}"


def unfinished(scene: DotScene, args: Step) -> bool:
    return not listed(scene.sheet.etendus, args.ref).done


def under_way(scene: DotScene, args: Step) -> Task:
    task = listed(scene.sheet.etendus, args.ref)
    if task.done:
        raise Refusal(f"{task.nom} : l’objectif est déjà atteint.")
    return task


def progress(task: Task) -> str:
    """« 3 succès sur 5 en 2 jets (10 minutes par jet) »."""
    rolls = f" en {count(task.jets, 'jet')}" if task.jets else ""
    pace = f" ({task.intervalle} par jet)" if task.intervalle else ""
    return f"{task.succes} succès sur {task.objectif}{rolls}{pace}"


def advance(scene: DotScene, task: Task, successes: int) -> Task:
    task = task.but(succes=task.succes + successes, jets=task.jets + 1)
    scene.update(etendus=replaced(scene.sheet.etendus, task))
    return task


def slip_text(task: Task) -> str:
    return progress(task) + (" : c’est fait." if task.done else ".")


def follow(scene: DotScene, task: Task, roll: str, verdict: str) -> str:
    """Offer the next roll, and return the journal's sentence for this one."""
    if task.done:
        return f"{scene.name} achève « {task.nom} » : {verdict}"
    again = Offer(label="Continuer", action="poursuivre", args={"ref": task.ref}, ask=True)
    scene.propose(task.nom, [again], text=f"{progress(task)}.", roll=roll)
    return f"{scene.name} poursuit « {task.nom} » : {verdict}"


@actions.add("clore")
def close(scene: DotScene, args: Which) -> str:
    task = listed(scene.sheet.etendus, args.ref)
    scene.update(etendus=without(scene.sheet.etendus, task.ref))
    return f"{scene.name} {'range' if task.done else 'abandonne'} « {task.nom} »"
