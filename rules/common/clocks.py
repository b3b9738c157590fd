"""Clocks that the GM draws for the whole table to see, in any game."""

from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import Field

from rules.actions import Actions, Args, Shift
from rules.blocks.state import MAX_CLOCKS, MAX_SEGMENTS, Clock
from rules.draft import new_id
from rules.errors import Refusal
from rules.forms import Button, Form, Hidden, Notice, Number, Text
from rules.scene import Scene
from rules.state import Id, Int, Label

actions = Actions()
AnyScene = Scene[Any, Any]


class Drawing(Args):
    """Without `horloge`, a new one. What is left out stays as it is."""

    horloge: Id = ""
    nom: Annotated[Label, Field(title="Nom")] = ""
    taille: Annotated[Int | None, Field(title="Segments", ge=1, le=MAX_SEGMENTS)] = None
    remplis: Annotated[Int | None, Field(title="Segments remplis", ge=0)] = None
    retirer: bool = False


class Ticking(Shift):
    horloge: Id


def _clock(scene: AnyScene, ref: str) -> Clock:
    for clock in scene.table.clocks:
        if clock.ref == ref:
            return clock
    raise Refusal("Cette horloge n’existe plus.")


def _share(scene: AnyScene, clocks: Iterable[Clock]) -> None:
    scene.share(scene.table.but(clocks=tuple(clocks)))


def _replace(scene: AnyScene, clock: Clock) -> str:
    _share(scene, (clock if one.ref == clock.ref else one for one in scene.table.clocks))
    return f"Horloge : {clock.name}"


def _form(scene: AnyScene, args: Drawing) -> Form:
    name, size = Text("nom", "Nom"), Number("taille", "Segments", low=1, high=MAX_SEGMENTS, start=4)
    if not args.horloge:
        seen = Notice("Tous les joueurs la verront, sur leur fiche.")
        return Form("Nouvelle horloge", [name, size, seen], "Créer l’horloge", preview=False)
    clock = _clock(scene, args.horloge)
    return Form(
        clock.name,
        [Hidden("horloge"), name, size, Number("remplis", "Segments remplis", high=MAX_SEGMENTS)],
        buttons=[
            Button("Enregistrer", {}),
            Button("Vider", {"remplis": 0}),
            Button("Retirer", {"retirer": 1}),
        ],
        start={"nom": clock.name, "taille": clock.size, "remplis": clock.filled},
    )


@actions.add("horloge", form=_form, on="table", topic="table")
def draw(scene: AnyScene, args: Drawing) -> str:
    if not args.horloge:
        return _create(scene, args)
    clock = _clock(scene, args.horloge)
    if args.retirer:
        _share(scene, (one for one in scene.table.clocks if one.ref != clock.ref))
        return f"Horloge retirée : {clock.name}"
    size = args.taille or clock.size
    filled = clock.filled if args.remplis is None else args.remplis
    return _replace(
        scene, clock.but(name=args.nom or clock.name, size=size, filled=min(filled, size))
    )


def _create(scene: AnyScene, args: Drawing) -> str:
    if not args.nom:
        raise Refusal("Donnez un nom à cette horloge.")
    if len(scene.table.clocks) >= MAX_CLOCKS:
        raise Refusal(f"Une table a {MAX_CLOCKS} horloges au plus : retirez-en une.")
    size = args.taille or 4
    clock = Clock(
        ref=new_id("clock"), name=args.nom, size=size, filled=min(args.remplis or 0, size)
    )
    _share(scene, (*scene.table.clocks, clock))
    return f"Nouvelle horloge : {clock.name}"


@actions.add("horloge_avancer", on="table", topic="compteur")
def tick(scene: AnyScene, args: Ticking) -> str:
    clock = _clock(scene, args.horloge)
    filled = max(0, min(clock.size, clock.filled + args.de))
    if args.de and filled == clock.filled:
        raise Refusal(f"« {clock.name} » est déjà {'pleine' if filled else 'vide'}.")
    return _replace(scene, clock.but(filled=filled))
