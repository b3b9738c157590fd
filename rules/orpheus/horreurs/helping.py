"""Help with a Horreur. It waits on the sheet of the one who is helped, until their next Horreur."""

from rules.actions import Actions, Args
from rules.errors import Refusal
from rules.forms import Fixed, Form, Notice, Part
from rules.orpheus import derived
from rules.orpheus.entries import Horreur
from rules.orpheus.parts import Help
from rules.orpheus.play import fields
from rules.orpheus.state import OrpheusScene, set_moment
from rules.state import Id
from rules.text import count, of, signed, to
from rules.values import Term

actions = Actions()


def notices(scene: OrpheusScene) -> list[Part]:
    """What helping will bring."""
    rulings = scene.rulings
    text = "Vos points s’ajoutent à ceux de sa prochaine Horreur."
    if not rulings.aide_ajoute_points:
        text = "Vos points ne s’ajoutent pas aux siens."
    bonus = f"Son jet gagne {signed(rulings.bonus_aide)}."
    return [
        Notice(text, origin=rulings.origin("aide_ajoute_points")),
        Notice(bonus, origin=rulings.origin("bonus_aide")),
    ]


def give(scene: OrpheusScene, other: OrpheusScene, entry: Horreur, points: int) -> None:
    moment = other.sheet.scene
    if any(one.membre == scene.id for one in moment.aides):
        raise Refusal(f"Vous aidez déjà {other.name}.")
    if moment.nexus and moment.nexus.membre == scene.id:
        raise Refusal("Qui sert de nexus ne fait rien d’autre.")
    if moment.nexus and len(moment.aides) >= moment.nexus.points:
        raise Refusal(f"Ce nexus ne réunit que {count(moment.nexus.points, 'aide')}.")
    if moment.aides and not moment.nexus:
        raise Refusal(f"Une seule personne peut aider {other.name}, et c’est déjà fait.")
    given = Help(membre=scene.id, source=f"{entry.name} {of(scene.name)}", points=points)
    set_moment(other, aides=(*moment.aides, given))
    other.note(f"Aide pour sa prochaine Horreur : {given.source}")


def points(scene: OrpheusScene) -> int:
    if not scene.rulings.aide_ajoute_points:
        return 0
    return sum(one.points for one in scene.sheet.scene.aides)


def terms(scene: OrpheusScene) -> list[Term]:
    """What the helpers add to the roll."""
    bonus, origin = scene.rulings.bonus_aide, scene.rulings.origin("bonus_aide")
    return [Term("Aide", bonus, origin, one.source) for one in scene.sheet.scene.aides if bonus]


def received(scene: OrpheusScene) -> list[Part]:
    if not points(scene):
        return []
    origin = scene.rulings.origin("aide_ajoute_points")
    return [
        Fixed("Points apportés", one.source, signed(one.points), origin)
        for one in scene.sheet.scene.aides
    ]


def use_up(scene: OrpheusScene) -> None:
    set_moment(scene, aides=(), nexus=None)


class Focus(Args):
    cible: Id = ""


def _capacity(scene: OrpheusScene) -> int:
    """Two helpers at level 3, three at 4 and four at 5."""
    level = derived.level(scene.sheet, "nexus")
    if not level:
        raise Refusal("Il faut l’atout Nexus.")
    return max(2, level - 1)


def _nexus_form(scene: OrpheusScene, args: Focus) -> Form:
    text = (
        f"Sa prochaine Horreur pourra recevoir {count(_capacity(scene), 'aide')}. "
        "Vous ne faites rien d’autre d’ici là."
    )
    return Form("Servir de nexus", [fields.allies(scene), Notice(text)], "Servir de nexus")


@actions.add("servir_de_nexus", form=_nexus_form)
def serve_as_nexus(scene: OrpheusScene, args: Focus) -> str:
    capacity, other = _capacity(scene), fields.ally(scene, args.cible)
    moment = other.sheet.scene
    if moment.nexus:
        raise Refusal(f"Quelqu’un sert déjà de nexus {to(other.name)}.")
    if any(one.membre == scene.id for one in moment.aides):
        raise Refusal(f"Vous aidez déjà {other.name}, et un nexus ne fait rien d’autre.")
    set_moment(other, nexus=Help(membre=scene.id, source=scene.name, points=capacity))
    scene.announce()
    return f"{scene.name} sert de nexus {to(other.name)}"
