"""`{% part %}…{% endpart %}` marks an element that the reply to a tap may leave out.

The reply then holds an empty `data-unchanged` element with the same tag and id, and the browser
keeps the one that it has. `{% part follows="letal aggrave" %}` is drawn again when the tap has
changed one of those fields. The page's `tapped` holds the fields that it has changed.
"""

import re

from django.template import Context, Library, Node, NodeList, TemplateSyntaxError
from django.template.base import Parser, TextNode, Token
from django.utils.html import format_html

register = Library()
_TAG = re.compile(r'part(?: follows="([\w ]+)")?')
_OPENING = re.compile(r'\s*<(\w+)[^>]* id="([\w-]+)"')


class _Part(Node):
    def __init__(self, nodelist: NodeList, follows: set[str], placeholder: str) -> None:
        self.nodelist, self.follows, self.placeholder = nodelist, follows, placeholder

    def render(self, context: Context) -> str:
        tapped = context.get("tapped")
        if tapped and self.follows.isdisjoint(tapped):
            return self.placeholder
        return self.nodelist.render(context)


@register.tag
def part(parser: Parser, token: Token) -> Node:
    arguments = _TAG.fullmatch(token.contents)
    if arguments is None:
        raise TemplateSyntaxError('part takes nothing, or follows="field other_field".')
    nodelist = parser.parse(("endpart",))
    parser.delete_first_token()
    opening = None
    if nodelist and isinstance(nodelist[0], TextNode):
        opening = _OPENING.match(nodelist[0].s)
    if opening is None:
        raise TemplateSyntaxError("part holds one element, whose id comes before any variable.")
    # The browser matches elements by their tag as well as their id.
    placeholder = format_html('<{0} id="{1}" data-unchanged></{0}>', *opening.groups())
    return _Part(nodelist, set((arguments[1] or "").split()), placeholder)


@register.filter
def spares(tapped: tuple[str, ...], follows: tuple[str, ...]) -> bool:
    """The same test, for an element whose id and `follows` are variables."""
    return set(follows).isdisjoint(tapped)
