"""What a game of attributes, skills and atouts tells the reader about its own stat blocks."""

from collections.abc import Mapping

from rules.catalogue import Entry, Kind
from rules.statblocks.items import Item
from rules.statblocks.profile import Profile
from rules.statblocks.words import Labels


class Vocabulary:
    """Labels are slugs parted by spaces, under the field that they announce."""

    whose = ""
    """Follows « un profil »: « du Monde des Ténèbres »."""
    names = ""
    """The slugs of the game's own name."""
    kinds: tuple[Kind[Entry], ...] = ()
    """Those that a stat block names, besides attributes, skills and atouts."""
    aliases: Mapping[str, tuple[str, ...]] = {}
    """By id, the names that only stat blocks use."""
    lists: Labels = {}
    """Headings over any number of lines, each given to `read`."""
    phrases: Labels = {}
    """Labels of one value in words, given to `read`."""
    figures: Labels = {}
    """Labels of one figure, given to `read_figure`."""

    def read(self, profile: Profile, field: str, label: str, text: str) -> None:
        raise NotImplementedError

    def read_figure(self, profile: Profile, field: str, item: Item, passage: str) -> None:
        raise NotImplementedError

    def read_unlabelled(self, profile: Profile, text: str) -> bool:
        """Take a line that needs no label to be understood, if it is one."""
        return False

    def add_weapon(self, profile: Profile, weapon: Entry, name: str, passage: str) -> None:
        """`name` is that of its model, if the text gives one."""
        raise NotImplementedError

    def add_gear(self, profile: Profile, name: str) -> None:
        raise NotImplementedError

    def finish(self, profile: Profile) -> None:
        """Add to `profile.defaults` what the text did not give, and settle the last fields."""
