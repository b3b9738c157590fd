from typing import Any

from django.template import Context, Library
from django.utils.safestring import SafeString

from sheets.common.addresses import address

register = Library()
register.simple_tag(address)


@register.simple_tag(takes_context=True)
def draw(context: Context, template: str, values: dict[str, Any]) -> SafeString:
    """Like `include`, with a whole dictionary of context, such as one character's on a card."""
    assert context.template is not None
    with context.update(values):
        return context.template.engine.get_template(template).render(context)
