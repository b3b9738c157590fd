"""A line of the story, which any member of the table adds to its journal."""

from typing import Annotated, Any

from pydantic import Field

from rules.actions import Actions, Args
from rules.errors import Refusal
from rules.forms import Form, Text
from rules.scene import Scene
from rules.state import Line

actions = Actions()
ACTION = "recit_noter"
PREFIX = "Événement : "
"""So that no line can pass for something that the rules did."""


class Noting(Args):
    texte: Annotated[Line, Field(title="Événement")] = ""


def _form(scene: Scene[Any, Any], args: Noting) -> Form:
    hint = "En une ligne. Toute la table la lit, et elle entre dans le résumé de la séance."
    parts = [Text("texte", "Que s’est-il passé ?", hint)]
    return Form("Noter un événement", parts, "Noter", preview=False)


@actions.add(ACTION, form=_form, on="table", who="member", topic="recit")
def note(scene: Scene[Any, Any], args: Noting) -> str:
    if not args.texte:
        raise Refusal("Écrivez ce qui s’est passé.")
    scene.announce()
    return PREFIX + args.texte
