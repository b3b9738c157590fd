"""The names that a spreadsheet's cells may use: traits, modifiers' targets and other entries."""

import re
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from rules.book import Book
from rules.errors import Refusal
from rules.files.figures import Traits
from rules.text import is_slug, listing, nearest, one_line, shorten, slug

if TYPE_CHECKING:
    from rules.game import AnyGame

ROLLS = re.compile(r"(?:jets?|tests?) (?:de |d[’'])|dés ?: ?", re.IGNORECASE)
"""What comes before a trait's name, in a target that adds to its rolls."""


_SYMBOLS = re.compile(r"[^\w\s’'‘`´.,:()/«»\"‐‑–-]+|\.{2,}")


def quoted(text: str) -> str:
    return f"« {shorten(one_line(text))} »"


class Names:
    """One list of names. With no `labels`, it lets every word through for `save_entries`."""

    def __init__(
        self,
        labels: Mapping[str, str] | None = None,
        aliases: Mapping[str, Iterable[str]] | None = None,
        short: Iterable[str] = (),
        coming: Mapping[str, str] | None = None,
    ) -> None:
        """`coming` has the names of the entries that the same file brings, by slug."""
        self.open = labels is None
        self.labels, self.coming = labels or {}, coming or {}
        aliases = aliases or {}
        names = {id: (label, *aliases.get(id, ())) for id, label in self.labels.items()}
        self._traits = Traits(names, tuple(short))
        self._by_label = {slug(label): label for label in self.labels.values()}

    def knows(self, word: str) -> bool:
        return slug(word) in self.coming or bool(self._traits.candidates(word))

    def id(self, word: str) -> str:
        """Its id, or the word itself where only saving the entries can tell."""
        key = slug(word)
        if word in self.labels:
            return word
        if self.open:
            return word
        # A slug drops symbols, so that « Boxe ⬢⬢⬢ » would lose its rating without a word.
        spelt = self.coming.get(key, "") + self._by_label.get(key, "")
        for symbols in _SYMBOLS.findall(word):
            if symbols not in spelt and self.knows(word):
                raise Refusal(f"dans {quoted(word)}, {quoted(symbols)} est en trop.")
        if key in self.coming:
            return word
        found = self._traits.candidates(word)
        if len(found) == 1:
            return found[0]
        # Two things of one name, or an id that an entry kept after its owner was removed.
        if key in self._by_label or (is_slug(word) and "_" in word):
            return word
        if slug(ROLLS.sub("", word, count=1)) in self.coming:
            return word
        if found:
            choices = listing((self.labels[id] for id in found[:5]), "ou")
            raise Refusal(f"{quoted(word)} peut désigner {choices}.")
        longer = [label for label in self._by_label if label.startswith(f"{key}_")]
        near = nearest(word, longer or self._by_label)
        hint = f" Le plus proche : « {self._by_label[near]} »." if near else ""
        raise Refusal(f"{quoted(word)} est inconnu à cette table.{hint}")


class Vocabulary:
    """Without a game and its book, names are not looked up."""

    def __init__(
        self,
        game: "AnyGame | None" = None,
        book: Book[Any] | None = None,
        coming: Iterable[str] = (),
    ) -> None:
        self.traits = self.targets = Names()
        self.attributes: set[str] = set()
        self.families: dict[str, str] = {}
        """The group of each trait that is always rated, such as an attribute or a skill."""
        self._book = book if game else None
        self._coming = {slug(name): name for name in coming}
        self._entries: dict[str, Names] = {}
        if game and book:
            self._learn(game, book)

    def _learn(self, game: "AnyGame", book: Book[Any]) -> None:
        aliases: dict[str, list[str]] = {}
        bought = set()
        for kind in book.catalogue.kinds.values():
            for entry in book.catalogue.all(kind, hidden=True):
                aliases.setdefault(entry.id, []).extend(entry.aliases)
                if not kind.house:
                    self.attributes.add(entry.id)
                if hasattr(entry, "requires"):
                    bought.add(entry.id)
        facts = game.facts(game.new_sheet(book), book)
        labels = {id: fact.label for id, fact in facts.items()}
        self.traits = Names(labels, aliases, self.attributes, self._coming)
        self.families = {
            id: fact.group for id, fact in facts.items() if not fact.flag and id not in bought
        }
        targets = game.targets(book)
        shown = game.target_labels(book)
        others = {
            id: [*aliases.get(id, ()), ROLLS.sub("", label, count=1), str(shown.get(id, label))]
            for id, label in targets.items()
        }
        # « Jets de Sports » must not compete with « Sports » for the word « Sport ».
        named = {slug(label) for label in targets.values()}
        others = {id: [w for w in words if slug(w) not in named] for id, words in others.items()}
        self.targets = Names(targets, others, {*self.attributes, "initiative"}, self._coming)
        if book.catalogue.changeable:  # A definition may derive values from any of its fields.
            self.attributes = set(facts)

    def entries(self, kind_id: str) -> Names:
        if self._book is None:
            return Names()
        if kind_id not in self._entries:
            catalogue = self._book.catalogue
            found = catalogue.all(catalogue.kind(kind_id), hidden=True)
            labels = {entry.id: entry.name for entry in found}
            aliases = {entry.id: entry.aliases for entry in found}
            self._entries[kind_id] = Names(labels, aliases, self.attributes, self._coming)
        return self._entries[kind_id]


OPEN = Vocabulary()
