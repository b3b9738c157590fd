"""Controls that send intents. Each reads `actions_url`, its subject's address, from the context.

All buttons submit the page's one `#act` form, so they work before any script has loaded.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

from django.template import Context, Library
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from rules.draft import new_id
from rules.tactics import Vital
from rules.text import signed
from rules.wounds import SEVERITIES, Track
from sheets.common.templatetags.keeping import never_keep
from sheets.common.templatetags.marks import icon, pip, symbol

register = Library()
_WORSE = {None: "contondant", "contondant": "letal", "letal": "aggrave"}


def _url(base: str, action: str, args: dict[str, Any]) -> str:
    """`prompt`, `offer` and `next` are the core's."""
    names = {"prompt": "_prompt", "offer": "_offer", "next": "_next"}
    query = {names.get(name, name): value for name, value in args.items() if value is not None}
    return f"{base}{action}/" + (f"?{urlencode(query, doseq=True)}" if query else "")


def _url_in(context: Context, action: str, args: dict[str, Any]) -> str:
    """`once=True` adds a key from the server."""
    if args.pop("once", False):
        never_keep(context)
        args["_key"] = new_id()
    return _url(context["actions_url"], action, args)


def _submit(url: str) -> SafeString:
    return format_html('form="act" formaction="{}"', url)


@register.simple_tag(takes_context=True)
def action_url(context: Context, action: str, /, **args: Any) -> str:
    return _url_in(context, action, args)


@register.simple_tag(takes_context=True)
def do(context: Context, action: str, /, **args: Any) -> SafeString:
    """The attributes of a `<button>` that performs an action at once."""
    return _submit(_url_in(context, action, args))


@register.simple_tag(takes_context=True)
def ask(context: Context, action: str, /, **args: Any) -> SafeString:
    """The attributes of an `<a>` that opens an action's form."""
    return format_html('href="{}" data-dialog', _url_in(context, action, args))


@register.filter
def on_keypad(url: str) -> str:
    """A roll's address, for a dialog that opens on the keypad for real dice."""
    return f"{url}{'&' if '?' in url else '?'}_typed=1"


@register.simple_tag(takes_context=True)
def stepper(context: Context, action: str, label: str, **args: Any) -> SafeString:
    """− and +, which send `de`. While they wait, the tracker's `.fig` shows by how much."""
    return _stepper(context["actions_url"], action, label, tuple(args.items()))


@register.simple_tag(takes_context=True)
def vital_stepper(context: Context, vital: Vital) -> SafeString:
    return _stepper(context["actions_url"], vital.action, vital.label, vital.args)


@lru_cache(maxsize=4096)
def _stepper(base: str, action: str, label: str, args: tuple[tuple[str, Any], ...]) -> SafeString:
    buttons = (
        format_html(
            '<button {} data-by="{}" aria-label="{} {} 1">{}</button>',
            _submit(_url(base, action, {**dict(args), "de": by})),
            by,
            label,
            word,
            icon(name),
        )
        for by, word, name in ((-1, "moins", "minus"), (1, "plus", "plus"))
    )
    return mark_safe(f'<span class="step">{"".join(buttons)}</span>')


@register.simple_tag(takes_context=True)
def dots(
    context: Context,
    action: str,
    name: str,
    value: int,
    top: int = 5,
    low: int = 0,
    levels: Sequence[int] = (),
    free: int = 0,
    **args: Any,
) -> SafeString:
    """A rating to set, sent as `niveau`. Tapping the last full dot steps down, as far as `low`."""
    legal = list(levels) or list(range(1, top + 1))
    buttons, previous = [], 0
    for level in legal:
        lowers = level == value and level > low
        target = max(previous, low) if lowers else level
        states = [
            "off" if place > value else "over" if place > value - free else "on"
            for place in range(previous + 1, level + 1)
        ]
        buttons.append(
            format_html(
                '<button {} aria-label="{} {}" aria-pressed="{}"{}>{}</button>',
                _submit(_url_in(context, action, {**args, "niveau": target})),
                name,
                level,
                "true" if level <= value else "false",
                format_html(' title="Redescendre à {}"', target) if lowers else "",
                mark_safe("".join(pip("disc", state) for state in states)),
            )
        )
        previous = level
    return format_html(
        '<span class="dots" role="group" aria-label="{} : {} sur {}">{}</span>',
        name,
        value,
        legal[-1],
        mark_safe("".join(buttons)),
    )


@register.simple_tag(takes_context=True)
def boxes(context: Context, track: Track, worsen: str = "blesser") -> SafeString:
    """A Santé track. A tap marks a box one degree worse, and clears an aggravé."""
    return _boxes(context["actions_url"], track, worsen)


@lru_cache(maxsize=2048)
def _boxes(base: str, track: Track, worsen: str) -> SafeString:
    drawn = []
    for place, mark in enumerate(track.marks[:60], 1):
        penalty = track.penalty_at(place) if place <= track.boxes else 0
        if mark == "aggrave":
            url, does = _url(base, "guerir", {"type": mark}), "guérir"
        else:
            url = _url(base, worsen if mark else "blesser", {"type": _WORSE[mark]})
            does = "aggraver" if mark else "cocher"
        classes = {
            "pen": penalty,
            "hit": penalty and place == min(track.marked, track.boxes),
            "out": place > track.boxes,
        }
        drawn.append(
            format_html(
                '<span class="box {}"><button {} aria-label="Case {} : {}, {}">{}</button>'
                "<i>{}</i></span>",
                " ".join(name for name, applies in classes.items() if applies),
                _submit(url),
                place,
                SEVERITIES[mark][0] if mark else "vide",
                does,
                symbol(f"wound-{mark}", mark) if mark else "",
                signed(penalty) if penalty else "",
            )
        )
    return format_html(
        '<span class="boxes" role="group" aria-label="Santé, {} cases : {}">{}</span>',
        track.boxes,
        track.describe(),
        mark_safe("".join(drawn)),
    )
