"""Sparing a page a second copy of itself.

A page fetches itself once its stream is open, in case something changed in between. It mostly has
not: the page sends the fingerprint that it came with, and the update is empty if that still holds.
"""

import hashlib
import re

from django import template
from django.template.context import RequestContext
from django.utils.html import format_html

register = template.Library()
HEADER = "X-Tablee-Fingerprint"

_TOKEN = re.compile(r'name="csrfmiddlewaretoken" value="\w*"')
"""It is masked anew for each request."""
_ON_A_VISIT = re.compile(r"<!--visit-->.*?<!--/visit-->", re.DOTALL)
"""No update holds this part."""


def _fingerprint(context: RequestContext, content: str) -> str:
    words = _TOKEN.sub("", _ON_A_VISIT.sub("", content))
    definition = context["game"].definition
    if definition:  # An update also brings these, outside its content.
        words += f"{definition.palette} {definition.frieze}"
    return hashlib.sha256(words.encode()).hexdigest()[:32]


@register.simple_block_tag(takes_context=True)
def fingerprinted(context: RequestContext, content: str) -> str:
    """A light page's live region. Any redraw drops the fingerprint, which would no longer hold."""
    if not context.get("light"):
        return content
    mark = _fingerprint(context, content)
    return format_html('{}<template data-fingerprint="{}"></template>', content, mark)


@register.simple_block_tag(takes_context=True)
def unless_held(context: RequestContext, content: str) -> str | None:
    """An update's live region, or None if the page already shows just that."""
    if not context.get("light"):
        return content
    held = context.request.headers.get(HEADER)
    if held and held == _fingerprint(context, content):
        return None
    return content
