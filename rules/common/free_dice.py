"""Any dice, in any game. The formula language is loaded with the first such roll."""

from typing import Annotated, Any

from pydantic import Field

from rules.actions import Actions, Args
from rules.errors import Refusal
from rules.forms import Choice, Form, Notice, Number, Option, Text, Throw
from rules.scene import Scene
from rules.state import Int, Label, Line

actions = Actions()
AnyScene = Scene[Any, Any]
DICE = ("d4", "d6", "d8", "d10", "d12", "d20", "d100")


class FreeDice(Args):
    """A `formule` replaces the dice that were tapped."""

    de: Annotated[Label, Field(title="Dé", pattern=r"^d([0-9]{1,4}|F)$")] = "d6"
    nombre: Annotated[Int, Field(title="Nombre de dés", ge=1, le=100)] = 1
    bonus: Annotated[Int, Field(title="Bonus", ge=-99, le=99)] = 0
    formule: Annotated[Line, Field(title="Formule")] = ""
    motif: Annotated[Label, Field(title="Motif")] = ""

    @property
    def formula(self) -> str:
        bonus = f"{self.bonus:+}" if self.bonus else ""
        return self.formule or f"{self.nombre}{self.de}{bonus}"


def _form(scene: AnyScene, args: FreeDice) -> Form:
    from rules.blocks import free_rolls

    tapped = [
        Choice("de", "Dé", options=[Option(die, die) for die in DICE]),
        Number("nombre", "Nombre de dés", low=1, high=100),
        Number("bonus", "Bonus", low=-99, high=99),
    ]
    hint = "Comme 4dF, 4d6kh3 ou 6d10!cs>=8."
    if scene.id:
        hint += " Elle lit les noms de la fiche."
    if args.formule:
        hint = "Elle remplace les dés choisis plus haut."
    try:
        card = free_rolls.card(scene, args.formula)
        problem = []
    except Refusal as refusal:
        card, problem = Throw("?"), [Notice(str(refusal), "bad")]
    written = Text("formule", "Ou une formule", hint)
    return Form(
        "Dés libres",
        [*tapped, written, *problem, Text("motif", "Pour quoi ? (facultatif)")],
        throw=card,
    )


@actions.add("des_libres", form=_form, topic="jet")
@actions.add("des_libres_table", form=_form, on="table", topic="jet")
def roll(scene: AnyScene, args: FreeDice) -> str:
    from rules.blocks import free_rolls

    slip = free_rolls.slip(scene, args.formula, args.motif)
    scene.show(slip)
    return f"{scene.name} lance {slip.title} : {slip.headline}"
