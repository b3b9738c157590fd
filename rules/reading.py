"""A character read from free text, such as a printed stat block."""

from dataclasses import dataclass

from rules.records import Sheet


@dataclass(frozen=True)
class Reading:
    sheet: Sheet
    """At the play stage."""
    ignored: tuple[str, ...] = ()
    """One French sentence for each passage that was not understood."""
    differences: tuple[str, ...] = ()
    """One French sentence for each printed value that is not the one we compute."""
    notes: str = ""
    """The description and the story, with their paragraphs."""
    defaults: tuple[str, ...] = ()
    """One French sentence for each part of the sheet that the text leaves at its starting value."""
    recognised: int = 0
    """How much of the text is in this game's own words. The highest suggests the game."""
    guesses: tuple[str, ...] = ()
    """One French sentence for each thing stored that the text may have meant otherwise."""
