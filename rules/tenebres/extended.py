"""Extended rolls, whose successes add up towards a target. Meditation is one of them."""

from rules.actions import Actions
from rules.dots import extended
from rules.dots.extended import close, progress  # noqa: F401 (release 1's paths)
from rules.errors import Refusal
from rules.forms import Form, Hidden, Notice
from rules.rolls import Offer
from rules.state import Id
from rules.tenebres import derived, dice, pools
from rules.tenebres.entries import Again
from rules.tenebres.pools import Pool, PoolArgs
from rules.tenebres.rolls import AGAIN, Named
from rules.tenebres.state import Task, TenebresScene

actions = Actions(extended.actions)
MEDITATION_TARGET = 4


class Plan(extended.Goal, Named):
    attribut: Id = "intelligence"
    second: Id = "investigation"


def _plan_form(scene: TenebresScene, args: Plan) -> Form:
    return extended.plan_form(pools.pickers(scene))


@actions.add("etendu", form=_plan_form)
def begin(scene: TenebresScene, args: Plan) -> str:
    return extended.begin(scene, args.favourite(scene), args)


class Push(extended.Step, PoolArgs):
    relance: Again = 10


def _task_pool(scene: TenebresScene, args: Push) -> tuple[Task, Pool]:
    task = extended.under_way(scene, args)
    return task, pools.gather(scene, args, task.attribut, task.other, again=args.relance)


def _push_form(scene: TenebresScene, args: Push) -> Form:
    task, pool = _task_pool(scene, args)
    return pool.card(task.nom, [Hidden("ref"), Notice(f"{progress(task)}.")], [AGAIN])


@actions.add("poursuivre", form=_push_form, topic="jet", applies=extended.unfinished)
def push(scene: TenebresScene, args: Push) -> str:
    task, pool = _task_pool(scene, args)
    outcome = pool.roll(scene)
    task = extended.advance(scene, task, outcome.successes)
    roll = pool.show(scene, task.nom, outcome, extended.slip_text(task))
    return extended.follow(scene, task, roll, outcome.verdict)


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
