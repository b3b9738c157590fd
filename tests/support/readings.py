"""Reading a simulated table the way a screen would."""

from rules.records import Npc


def totals(sim, id):
    scene = sim.scene(id)
    return {key: value.total for key, value in sim.game.derived(scene.sheet, scene.book).items()}


def gauges(sim, id):
    scene = sim.scene(id)
    return {gauge.id: gauge.value for gauge in sim.game.gauges(scene.sheet, scene.book)}


def problems(sim, id):
    scene = sim.scene(id)
    return [problem.message for problem in sim.game.problems(scene.sheet, scene.book)]


def alerts(sim, id):
    return [alert.title for alert in sim.game.alerts(sim.scene(id))]


def offers(sim, id):
    return [offer.label for prompt in sim.prompts(id).values() for offer in prompt.offers]


def new_npc(sim, profile, name, *, visible=True, **stats):
    numbers = {f"{profile}_{id}": value for id, value in stats.items()}
    sim.act("pnj_creer", profil=profile, nom=name, visible=visible, **numbers)
    return list(sim.world.all(Npc))[-1]
