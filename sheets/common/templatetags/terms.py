"""Words that open their help on a tap. Without a `help_url`, they are plain text."""

from urllib.parse import quote

from django.template import Context, Library
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString, mark_safe

from rules.catalogue import Entry
from rules.text import slug
from sheets.common.templatetags.marks import icon

register = Library()


def _link(context: Context, label: str, key: str) -> SafeString:
    # Not `format_html`, which takes several times as long. The key is a slug, or is quoted.
    text, url = conditional_escape(label), context.get("help_url")
    if not url:
        return text
    return mark_safe(f'<a class="term" href="{url}{key}">{text}</a>')


@register.simple_tag(takes_context=True)
def term(context: Context, label: str, lesson: str = "") -> SafeString:
    """A word of the rules. Its lesson is found by that word, unless another one is given."""
    return _link(context, label, slug(lesson or label))


@register.simple_tag(takes_context=True)
def entry_term(context: Context, entry: Entry, kind: str = "", name: str = "") -> SafeString:
    """An entry of the catalogue. Without `kind`, the first kind that has its id is meant."""
    return _link(context, name or entry.name, quote(f"{kind}.{entry.id}"))


@register.simple_tag(takes_context=True)
def term_button(context: Context, label: str, key: str) -> str:
    """Help beside a control, whose own label must not take the tap."""
    url = context.get("help_url")
    if not url:
        return ""
    return mark_safe(
        f'<a class="term mark" href="{url}{quote(key)}">{icon("help")}'
        f'<span class="sr">Aide : {conditional_escape(label)}</span></a>'
    )
