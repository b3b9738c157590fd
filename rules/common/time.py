"""Letting time pass for the whole table, as one entry."""

from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from rules.actions import Actions, Args
from rules.common import dating, initiative
from rules.errors import Refusal
from rules.forms import Choice, Form, Hidden, Notice, Number, Option, Part, Toggle
from rules.records import Sheet
from rules.rolls import Prompt
from rules.scene import Scene
from rules.state import Count
from rules.text import count
from rules.time import Span, Unit

actions = Actions()
AnyScene = Scene[Sheet, Any]
UNITS: dict[Unit, str] = {
    "scene": "Fin de scène",
    "heures": "Des heures",
    "nuit": "Une nuit",
    "jours": "Des jours",
    "seance": "Fin de séance",
    "chapitre": "Fin de chapitre",
}
_COUNTED = {"heures": ("heure", "Heures"), "jours": ("jour", "Jours")}
_MOST = 365
_ALREADY = "La séance {} est déjà terminée, et nul n’a lancé les dés depuis."


class Pass(Args):
    unite: Annotated[Unit, Field(title="Durée")] = "scene"
    nombre: Annotated[Count, Field(title="Nombre", ge=1, le=_MOST)] = 1
    xp: Annotated[Count, Field(title="XP pour chaque personnage", le=100)] = 0
    seance: Count | None = None
    """The game that the form was opened in, so that a second tap does not end the next one."""
    encore: bool = True
    """False where the form asked whether to count one more game, and the GM did not say so."""

    def span(self, scene: AnyScene) -> Span:
        span = Span(self.unite, self.nombre if self.unite in _COUNTED else 1)
        return replace(span, award=self.xp) if span.ends_game and scene.game.awards_xp else span


def _form(scene: AnyScene, args: Pass) -> Form:
    options = [Option(unit, label) for unit, label in UNITS.items()]
    parts: list[Part] = [Hidden("seance"), Choice("unite", "Durée", options=options)]
    if args.unite in _COUNTED:
        parts.append(Number("nombre", _COUNTED[args.unite][1], low=1, high=_MOST))
    span = args.span(scene)
    if span.ends_game and scene.game.awards_xp:
        parts.append(Number("xp", "XP pour chaque personnage", high=100))
    if args.unite == "chapitre":
        parts.append(Notice("La fin du chapitre termine aussi la séance."))
    if scene.table.round:
        parts.append(Notice("Le combat en cours prend fin.", "warn"))
    seance = args.seance or scene.table.seance
    if _doubtful(scene, span):
        parts.append(Notice(_ALREADY.format(seance - 1), "warn"))
        parts.append(Toggle("encore", f"Compter tout de même la séance {seance}"))
    submit = (
        f"Terminer la séance {seance}"
        if span.ends_game and not scene.id
        else "Faire passer le temps"
    )
    return Form("Faire passer le temps", parts, submit, start={"seance": seance, "encore": False})


def _doubtful(scene: AnyScene, span: Span) -> bool:
    return span.ends_game and scene.at_table and scene.game.seance_just_ended(scene)


@actions.add("temps", form=_form, on="table", topic="temps")
def pass_time(scene: AnyScene, args: Pass) -> str:
    span, seance = args.span(scene), scene.table.seance
    if span.ends_game and args.seance not in (None, seance):
        raise Refusal(f"La séance {args.seance} n’est plus celle en cours : rien n’a été compté.")
    if not args.encore and _doubtful(scene, span):
        raise Refusal(f"{_ALREADY.format(seance - 1)} Cochez la case pour en compter une autre.")
    initiative.close(scene)
    _withdraw_fleeting(scene)
    for one in scene.everyone():
        if one.sheet.stage == "play":
            scene.game.pass_time(one, replace(span, award=0) if one.sheet.npc else span)
    scene.game.pass_table_time(scene, span)
    dating.advance(scene, span)
    scene.announce()
    if not span.ends_game:
        return _elapsed(span)
    scene.share(scene.table.but(seance=seance + 1))
    sentence = f"Fin de la séance {seance}" + " et du chapitre" * (span.unit == "chapitre")
    return f"{sentence} : {span.award} XP par personnage" if span.award else sentence


@actions.add("temps_seul", form=_form, topic="temps")
def pass_own_time(scene: AnyScene, args: Pass) -> str:
    if scene.at_table:
        raise Refusal("À une table, c’est le MJ qui fait passer le temps.")
    span = args.span(scene)
    _withdraw_fleeting(scene)
    scene.game.pass_time(scene, span)
    return UNITS[span.unit] if span.ends_game else _elapsed(span)


def _withdraw_fleeting(scene: AnyScene) -> None:
    for id, prompt in scene.all(Prompt).items():
        if prompt.fleeting and not prompt.dismissed:
            scene.withdraw(id)


def _elapsed(span: Span) -> str:
    if span.unit not in _COUNTED:
        return "La nuit passe" if span.unit == "nuit" else "Fin de la scène"
    if span.amount == 1:
        return "Une heure passe" if span.unit == "heures" else "Un jour passe"
    return f"{count(span.amount, _COUNTED[span.unit][0])} passent"
