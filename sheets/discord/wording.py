"""What each message says. It quotes only what every player reads on their own pages."""

from datetime import timedelta

from django.utils import timezone
from django.utils.html import linebreaks

from rules.formulas.chance import FATE
from rules.records import TableState
from rules.rolls import Die, Roll
from rules.text import of, shorten
from sheets.campaign.models import Dispatch, Seance
from sheets.discord import prose
from sheets.discord.markdown import ROOM, escape, pack, styled

MOST_PARTS = 5
_MOST_ENDINGS = 20
_LATE = timedelta(minutes=5)


def roll(rolled: Roll) -> str:
    """Without the slip's `lines`, which come from the sheet."""
    slip = rolled.slip
    heading = [styled(rolled.roller, "**"), escape(shorten(slip.title, 150))]
    dice = " ".join(map(_die, slip.dice[:60]))
    if len(slip.dice) > 60:
        dice += " …"
    figures = [dice, escape(shorten(slip.sum, 200)), "dés réels" if rolled.typed else ""]
    lines = [
        " · ".join(filter(None, heading)),
        styled(shorten(slip.headline, 150), "**"),
        " · ".join(filter(None, figures)),
        *(escape(shorten(ending, 200)) for ending in slip.endings[-_MOST_ENDINGS:]),
        escape(shorten(slip.text, 500)),
    ]
    first, *rest = pack(lines, ROOM - 150)  # Striking it out lengthens each line.
    return f"{first}\n…" if rest else first


def _die(die: Die) -> str:
    if die.sides == FATE:
        return f"`{'−0+'[die.face + 1]}`"
    if die.mark == "minus":
        return f"`−{die.face}`"
    if die.mark == "hit":
        return f"**`{die.face}`**"
    return f"`{die.face}`"


def turn(table: TableState) -> str:
    name = next((one.name for one in table.order if one.ref == table.turn), "")
    if not name:
        # Players also see an order end when only hidden NPCs are left in it.
        return "**Fin du combat**"
    return f"**Tour {table.round}** · Au tour {escape(of(name))}"


def page(title: str, html: str) -> list[str]:
    return _parts([styled(title, "**"), *prose.lines(html)], "le Dossier")


def summary(seance: Seance) -> list[str]:
    title = " · ".join(filter(None, [f"Séance {seance.number}", seance.title]))
    body = prose.lines(linebreaks(seance.text, autoescape=True))
    return _parts([styled(title, "**"), *body], "le journal")


def _parts(lines: list[str], where: str) -> list[str]:
    parts = pack(lines, ROOM - 50)
    if len(parts) > MOST_PARTS:
        parts[MOST_PARTS - 1] += f"\n_La suite est dans {where} de la table._"
    return parts[:MOST_PARTS]


def test(table_name: str) -> str:
    return f"Message d’essai de Tablée : ce salon suit la table {styled(table_name, '**')}."


def as_it_leaves(dispatch: Dispatch) -> str:
    if dispatch.struck:
        lines = [f"~~{line}~~" for line in dispatch.content.split("\n")]
        return "\n".join([*lines, "_Jet annulé._"])
    if not dispatch.posted and dispatch.created < timezone.now() - _LATE:
        # Discord shows this date in each reader's own time zone.
        return f"-# Envoi différé, du <t:{int(dispatch.created.timestamp())}:f>\n{dispatch.content}"
    return dispatch.content
