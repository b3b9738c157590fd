"""What waits on the GM's screen, where a whisper takes one card however many are to read it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from rules.text import listing
from sheets.play.dock import ShownPrompt


@dataclass(frozen=True)
class SentWhisper:
    text: str
    copies: list[ShownPrompt] = field(default_factory=list)
    """Those that are still unread, newest first."""

    @property
    def ids(self) -> list[str]:
        return [copy.id for copy in reversed(self.copies)]

    @property
    def readers(self) -> str:
        return listing(dict.fromkeys(copy.about for copy in reversed(self.copies)))


def gathered(newest_first: Iterable[ShownPrompt]) -> list[ShownPrompt | SentWhisper]:
    cards: list[ShownPrompt | SentWhisper] = []
    whispers: dict[str, SentWhisper] = {}
    for shown in newest_first:
        if not (shown.unread and shown.prompt.whispered):
            cards.append(shown)
            continue
        text = shown.prompt.text
        if text not in whispers:
            whispers[text] = SentWhisper(text)
            cards.append(whispers[text])
        whispers[text].copies.append(shown)
    return cards
