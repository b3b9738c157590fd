"""The field in which a power's Vitalité is chosen, with who will notice it."""

from typing import Annotated

from pydantic import Field

from rules.forms import Notice, Number, Part
from rules.orpheus.reserves import VITALITE
from rules.orpheus.state import OrpheusScene, in_fight
from rules.state import Int

Points = Annotated[Int, Field(title="Vitalité dépensée", ge=0, le=99)]


def spending(scene: OrpheusScene, points: int, hint: str) -> list[Part]:
    parts: list[Part] = [Number("points", "Vitalité dépensée", hint, 0, VITALITE.points(scene))]
    total = points + (scene.sheet.tour.depense if in_fight(scene) else 0)
    if total >= 3:
        text = (
            "Les Spectres viendront voir." if total >= 5 else "Les morts des environs le sentiront."
        )
        parts.append(Notice(f"{total} points en un tour. {text}", "bad" if total >= 5 else "warn"))
    return parts
