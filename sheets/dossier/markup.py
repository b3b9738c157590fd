"""A page's text, as one reader may have it. Nothing else should read `Page.text` for a player.

The text is Markdown, with secret passages (`passages.py`) and four kinds of address of its own:
`[Le plan](page:ID)`, `[Odile](pnj:ID)`, `[Le bassin](rencontre:ID)` and `![Légende](image:ID)`.
A link to something that the reader does not know is replaced by `MASK`, words included, since its
words are most often that thing's name.

Give `onlooker(table)` as the seat to get what every player may read. A page that the seat may not
read comes out empty. To read several pages, keep one `Reader`.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token

from rules.cast import is_known, whole_cast
from rules.records import Encounter
from rules.text import typeset
from sheets.access.pages import readable_pages
from sheets.access.seats import Seat, onlooker
from sheets.campaign.models import Page, Picture
from sheets.dossier.passages import Passage, public_source, split
from sheets.dossier.weight import is_too_heavy

MASK = "[…]"
PictureUrl = Callable[[str], str]

_ADDRESS = re.compile(r"\b(page|pnj|rencontre|image):([a-z0-9]{14})\b")
_EXTERNAL = re.compile(r"https?://|mailto:", re.IGNORECASE)
# No code either: a link inside it would stay text, and give away the name that it bears.
_MARKDOWN = MarkdownIt("commonmark", {"html": False, "breaks": True, "xhtmlOut": False})
_MARKDOWN.enable(["table", "strikethrough"]).disable(["code", "fence", "backticks"])


def html(
    seat: Seat, page: Page, picture_url: PictureUrl | None = None, *, links: bool = True
) -> SafeString:
    """`picture_url` turns a picture's id into its address. Without `links`, nothing is a link.

    Put it in an element of class `page-text`, which `static/css/dossier.css` styles.
    """
    return Reader(seat).read(page, picture_url, links=links).html


def plain_text(seat: Seat, page: Page) -> str:
    """One line to a paragraph, without the title. A picture gives its caption. Not escaped."""
    return Reader(seat).read(page).text


def picture_ids(seat: Seat, page: Page) -> list[str]:
    """The pictures that this reader may see on this page, in order. Serve them no other."""
    return Reader(seat).read(page).pictures


def rewrite_ids(text: str, ids: Mapping[str, str]) -> str:
    """For a copy: `ids` maps old ids of pages, NPCs, encounters and pictures to the new ones.

    An id that it lacks stays, and leads nowhere at another table.
    """
    return _ADDRESS.sub(lambda found: f"{found[1]}:{ids.get(found[2], found[2])}", text)


@dataclass(frozen=True)
class Target:
    name: str
    url: str
    public: bool
    """Every player knows it."""


@dataclass
class Reading:
    html: SafeString = field(default_factory=SafeString)
    text: str = ""
    pictures: list[str] = field(default_factory=list)
    cited: set[str] = field(default_factory=set)
    """The addresses that its links lead to, such as `page:ID`."""
    masks: bool = False
    """For the GM: outside its passages, it names something that some players do not know."""


class Reader:
    """What one seat knows, loaded once and only when a text asks for it."""

    def __init__(self, seat: Seat, *, handout: bool = False) -> None:
        """As a `handout`, the GM's pages read as they would once shown to all."""
        self.seat = seat
        self.sees_secrets = seat.is_gm and not handout
        self._url = seat.place.get_absolute_url()

    @cached_property
    def pages(self) -> dict[str, Target]:
        public = set(readable_pages(onlooker(self.seat.place)).values_list("pk", flat=True))
        return {
            f"page:{id}": Target(title, f"{self._url}dossier/{id}/", id in public)
            for id, title in readable_pages(self.seat).values_list("pk", "title")
        }

    @cached_property
    def npcs(self) -> dict[str, Target]:
        found = {}
        for id, npc in whole_cast(self.seat.scene).items():
            if self.seat.is_gm:
                found[f"pnj:{id}"] = Target(npc.name, f"{self._url}pnj/{id}/", is_known(npc))
            elif is_known(npc):
                found[f"pnj:{id}"] = Target(npc.name, f"{self._url}pnj/#role-{id}", True)
        return found

    @cached_property
    def encounters(self) -> dict[str, Target]:
        if not self.seat.is_gm:
            return {}
        return {
            f"rencontre:{id}": Target(one.name, f"{self._url}pnj/#plan-{id}", False)
            for id, one in self.seat.scene.all(Encounter).items()
        }

    @cached_property
    def pictures(self) -> set[tuple[str, str]]:
        """By page and id: knowing the id of another page's picture must not be enough to see it."""
        return set(Picture.objects.filter(page__table=self.seat.place).values_list("page", "pk"))

    def target(self, address: str) -> Target | None:
        if address.startswith("page:"):
            return self.pages.get(address)
        if address.startswith("pnj:"):
            return self.npcs.get(address)
        return self.encounters.get(address)

    def passages(self, page: Page) -> list[Passage]:
        if f"page:{page.pk}" not in self.pages:
            return []
        if page.of_group:
            return [Passage(page.text)]  # Players edit its source: nothing in it can be secret.
        if self.sees_secrets:
            return split(page.text)
        return [Passage(public_source(page.text))]

    def read(
        self, page: Page, picture_url: PictureUrl | None = None, *, links: bool = True
    ) -> Reading:
        def served(id: str) -> str:
            return f"{self._url}dossier/{page.pk}/images/{id}/"

        return _Typesetter(self, page, picture_url or served, links).run()


@dataclass
class _Typesetter:
    """One pass over one page's tokens."""

    reader: Reader
    page: Page
    picture_url: PictureUrl
    links: bool
    reading: Reading = field(default_factory=Reading)
    in_secret: bool = False

    def run(self) -> Reading:
        passages = self.reader.passages(self.page)
        if is_too_heavy(passages):
            # Not its bare source, where a link would give away the name that it bears.
            return Reading(render_to_string("dossier/_too_heavy.html"))
        lines = []
        for passage in passages:
            self.in_secret = passage.secret
            tokens = _MARKDOWN.parse(passage.source)
            for token in tokens:
                token.attrs.pop("style", None)  # A table's alignment, which the CSP refuses.
                if token.type in ("heading_open", "heading_close"):
                    token.tag = "h3" if token.tag in ("h1", "h2") else "h4"  # Under the title.
                if token.type == "inline":
                    token.children = self._inline(token.children or [])
                    lines.append(_words(token.children))
            body = mark_safe(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))
            if passage.secret:
                body = render_to_string("dossier/_passage.html", {"body": body, "passage": passage})
            self.reading.html += body
        self.reading.text = "\n".join(line for line in lines if line).replace("\u00a0", " ")
        return self.reading

    def _inline(self, tokens: list[Token]) -> list[Token]:
        done: list[Token] = []
        rest = iter(tokens)
        for token in rest:
            if token.type == "link_open":
                label, depth = [], 1
                for inner in rest:
                    depth += {"link_open": 1, "link_close": -1}.get(inner.type, 0)
                    if depth == 0:
                        break
                    label.append(inner)
                done += self._link(str(token.attrs["href"]), label)
            elif token.type == "image":
                done.append(self._picture(token))
            else:
                token.content = typeset(token.content)
                done.append(token)
        return done

    def _link(self, address: str, label: list[Token]) -> list[Token]:
        if _EXTERNAL.match(address):
            tag = format_html('<a href="{}" target="_blank" rel="noopener noreferrer">', address)
            return self._linked(tag, self._inline(label))
        target = self.reader.target(address)
        for_gm = self.reader.seat.is_gm
        if target is not None and (target.public or self.reader.sees_secrets or not for_gm):
            self.reading.cited.add(address)
            look = "cited"
            if for_gm and not (target.public or self.in_secret or self.page.of_group):
                look, self.reading.masks = "cited unknown", True
            words = self._inline(label) or [_text(target.name)]
            return self._linked(format_html('<a class="{}" href="{}">', look, target.url), words)
        if self.reader.sees_secrets or self.page.of_group:
            return self._inline(label)
        return [_text(MASK)]

    def _linked(self, tag: str, words: list[Token]) -> list[Token]:
        if not self.links:
            return words
        return [_markup(tag), *words, _markup("</a>")]

    def _picture(self, token: Token) -> Token:
        kind, _, id = str(token.attrs["src"]).partition(":")
        if kind != "image" or (self.page.pk, id) not in self.reader.pictures:
            # Its caption goes too: after « Attention ! », a link reads as an image.
            return _text(MASK)
        # A caption is only words, so a picture inside it is not one that the reader sees.
        inner = _Typesetter(self.reader, self.page, self.picture_url, links=False)
        caption = _words(inner._inline(token.children or []))
        if id not in self.reading.pictures:
            self.reading.pictures.append(id)
        context = {"src": self.picture_url(id), "caption": caption, "zooms": self.links}
        return _markup(render_to_string("dossier/_picture.html", context).strip(), caption)


def _text(content: str) -> Token:
    return Token("text", "", 0, content=content)


def _markup(content: str, words: str = "") -> Token:
    """HTML of our own. The parser never makes such a token, since its HTML is off."""
    return Token("html_inline", "", 0, content=content, meta={"words": words})


def _words(tokens: list[Token]) -> str:
    words = []
    for token in tokens:
        if token.type == "text":
            words.append(token.content)
        elif token.type in ("softbreak", "hardbreak"):
            words.append("\n")
        else:
            words.append(token.meta.get("words", ""))
    return "".join(words).strip()
