"""Setting the table's date and time in the story, and moving it as time passes."""

import re
from datetime import date
from typing import Annotated, Any, Literal

from pydantic import Field

from rules.actions import Actions, Args
from rules.calendar import DAY, HOUR, LAST_DAY, MONTHS, StoryDate
from rules.errors import Refusal
from rules.forms import Button, Choice, Form, Notice, Number, Option, Part, Text
from rules.scene import Scene
from rules.state import Int, Json, Label
from rules.text import of
from rules.time import Span

actions = Actions()
AnyScene = Scene[Any, Any]
_MORNING = 6 * HOUR
_TIME = re.compile(r"([0-9]{1,2}) ?(?:[h:] ?([0-9]{2})?)?", re.IGNORECASE)


class Dating(Args):
    calendrier: Annotated[Literal["date", "jours"], Field(title="Calendrier")] = "date"
    jour: Annotated[Int, Field(title="Jour", ge=1, le=31)] = 1
    mois: Annotated[Int, Field(title="Mois", ge=1, le=12)] = 1
    annee: Annotated[Int, Field(title="Année", ge=1, le=date.max.year)] = 2000
    numero: Annotated[int, Field(title="Numéro du jour", ge=1, le=LAST_DAY)] = 1
    ere: Annotated[Label, Field(title="Suivi de")] = ""
    heure: Annotated[Label, Field(title="Heure")] = "8 h"
    retirer: bool = False

    def story_date(self) -> StoryDate:
        minute = _minute(self.heure)
        if self.calendrier == "jours":
            return StoryDate(day=self.numero, minute=minute, counted=True, era=self.ere)
        try:
            day = date(self.annee, self.mois, self.jour)
        except ValueError:
            month = f"Le mois {of(MONTHS[self.mois - 1])} {self.annee}"
            raise Refusal(f"{month} n’a pas {self.jour} jours.") from None
        return StoryDate(day=day.toordinal(), minute=minute)


def _minute(text: str) -> int:
    written = _TIME.fullmatch({"midi": "12", "minuit": "0"}.get(text.lower(), text))
    if written is None or int(written[1]) > 23 or int(written[2] or 0) >= HOUR:
        raise Refusal("Écrivez l’heure comme « 21 h » ou « 21 h 30 », de 0 h à 23 h 59.")
    return int(written[1]) * HOUR + int(written[2] or 0)


def _fields_of(now: StoryDate) -> Json:
    if now.counted:
        return {"calendrier": "jours", "numero": now.day, "ere": now.era, "heure": now.hour}
    day = date.fromordinal(now.day)
    fields: Json = {"jour": day.day, "mois": day.month, "annee": day.year}
    return fields | {"calendrier": "date", "heure": now.hour}


def _form(scene: AnyScene, args: Dating) -> Form:
    now = scene.table.date
    start = _fields_of(now) if now else {}
    calendar = args.calendrier
    if "calendrier" not in args.model_fields_set:
        calendar = start.get("calendrier", calendar)
    calendars = [Option("date", "Le nôtre"), Option("jours", "Des jours comptés")]
    parts: list[Part] = [Choice("calendrier", "Calendrier", options=calendars)]
    if calendar == "jours":
        parts.append(Number("numero", "Jour", low=1, high=LAST_DAY))
        parts.append(Text("ere", "Suivi de (facultatif)", "« du siège », « de la lune Rousse »…"))
    else:
        months = [Option(str(number), name) for number, name in enumerate(MONTHS, start=1)]
        parts.append(Number("jour", "Jour", low=1, high=31))
        parts.append(Choice("mois", "Mois", options=months, style="menu"))
        parts.append(Number("annee", "Année", low=1, high=date.max.year))
    parts.append(Text("heure", "Heure", "Comme 21 h 30."))
    parts.append(Notice("Les joueurs la voient. Elle avance quand vous faites passer le temps."))
    buttons = []
    if now:
        buttons = [Button("Enregistrer", {}), Button("Retirer la date", {"retirer": 1})]
    return Form(
        "Date et heure en jeu", parts, "Enregistrer", buttons=buttons, preview=False, start=start
    )


@actions.add("recit_dater", form=_form, on="table", topic="temps")
def set_date(scene: AnyScene, args: Dating) -> str:
    # It never refuses for the date that the table had, or it could stand in the way of an undo.
    new = None if args.retirer else args.story_date()
    scene.share(scene.table.but(date=new))
    return f"Date en jeu : {new}" if new else "La table ne tient plus de date"


def advance(scene: AnyScene, span: Span) -> None:
    """A night lasts its eight hours, and longer if that does not reach the morning."""
    now = scene.table.date
    if now is None or not span.hours:
        return
    minutes = span.hours * HOUR
    if span.unit == "nuit" and now.minute >= _MORNING:
        minutes = max(minutes, DAY + _MORNING - now.minute)
    scene.share(scene.table.but(date=now.later(minutes)))
