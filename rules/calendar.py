"""The table's date and time in the story, on our calendar or as a count of days."""

from datetime import date
from typing import Annotated, Self

from pydantic import Field

from rules.state import Label, State

MONTHS = (
    "janvier",
    "février",
    "mars",
    "avril",
    "mai",
    "juin",
    "juillet",
    "août",
    "septembre",
    "octobre",
    "novembre",
    "décembre",
)
HOUR = 60
DAY = 24 * HOUR
LAST_DAY = date.max.toordinal()


class StoryDate(State):
    day: Annotated[int, Field(ge=1, le=LAST_DAY)]
    """Its number if `counted`, and otherwise its Gregorian ordinal."""
    minute: Annotated[int, Field(ge=0, lt=DAY)] = 0
    counted: bool = False
    era: Label = ""
    """What follows a counted day, as in « Jour 12 du siège »."""

    def later(self, minutes: int) -> Self:
        """It stops on the calendar's last day, so that time can always pass."""
        days, minute = divmod(self.minute + minutes, DAY)
        return self.but(day=min(self.day + days, LAST_DAY), minute=minute)

    @property
    def hour(self) -> str:
        hours, minutes = divmod(self.minute, HOUR)
        return f"{hours} h {minutes:02}" if minutes else f"{hours} h"

    def __str__(self) -> str:
        if self.counted:
            return f"Jour {self.day} {self.era}".strip() + f", {self.hour}"
        day = date.fromordinal(self.day)
        number = "1er" if day.day == 1 else day.day
        return f"{number} {MONTHS[day.month - 1]} {day.year}, {self.hour}"
