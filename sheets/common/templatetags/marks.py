"""Drawn marks that only display: icons, pips, origins. Cached, since a page has hundreds."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from django.template import Library
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from rules.forms import Option
from rules.formulas.chance import FATE
from rules.game import AnyGame
from rules.rolls import Die
from rules.rulings import Rulings

register = Library()
_MAX_PIPS = 30
_FEW_DOTS = 7
_WEDGES = 24
_OUTLINES = {4: 4, 6: 6, 8: 8, 10: 10, 12: 12, 20: 20, 100: 10, FATE: 6}
# The cells of a three-by-three grid that each face of a d6 fills.
_SPOTS = {
    1: [4],
    2: [2, 6],
    3: [2, 4, 6],
    4: [0, 2, 6, 8],
    5: [0, 2, 4, 6, 8],
    6: [0, 2, 3, 5, 6, 8],
}
_ORIGINS = {
    "assumed": ("supposé", "Le texte ne le dit pas : c’est une supposition de Tablée."),
    "house": ("maison", "Propre à cette table."),
}


@lru_cache(maxsize=512)
def symbol(name: str, classes: str) -> SafeString:
    link = f"{static('icons.svg')}#{name}"
    return format_html('<svg class="{}" aria-hidden="true"><use href="{}"/></svg>', classes, link)


@register.simple_tag
def icon(name: str, classes: str = "") -> SafeString:
    return symbol(name, f"i {classes}".strip())


@register.simple_tag
@lru_cache(maxsize=2048)
def face(who: Any, size: str = "", hidden: Any = False, fallen: Any = "", aura: Any = "") -> str:
    """A `Face`, in size `xs`, `l` or the usual one. It only decorates: put the name beside it."""
    if not who:
        return ""
    states = {"hid": hidden, "out": fallen, "halo": aura}
    classes = ["mono", who.colour, who.side, size, *(name for name in states if states[name])]
    inside = who.monogram
    if who.picture:
        inside = format_html('<img src="{}" alt="" width="48" height="48">', who.picture)
    names = " ".join(filter(None, classes))
    return format_html('<span class="{}" aria-hidden="true">{}</span>', names, inside)


def pip(shape: str, state: str) -> SafeString:
    """`on`, `off`, `out` (beyond the niveau), `over` (a surplus or a free dot) or `need`."""
    return symbol("pip-ring" if state == "over" else f"pip-{shape}", f"p {state}")


@register.simple_tag
@lru_cache(maxsize=4096)
def pips(
    value: int, maximum: int, shape: str = "disc", slots: int = 0, free: int = 0, need: int = 0
) -> SafeString:
    """`value` out of `maximum`, on `slots` places. The last `free` ones were given."""
    drawn = []
    for place in range(1, min(_MAX_PIPS, max(value, maximum, slots)) + 1):
        if place <= value:
            state = "over" if place > min(maximum, value - free) else "on"
        else:
            state = "need" if place <= need else "off" if place <= maximum else "out"
        drawn.append(pip(shape, state))
    return format_html(
        '<span class="pips {}" role="img" aria-label="{} sur {}">{}</span>',
        shape,
        value,
        maximum,
        mark_safe("".join(drawn)),
    )


@register.simple_tag
@lru_cache(maxsize=1024)
def meter(spent: int, total: int) -> SafeString:
    cells = (
        "over" if place > total else "on" if place <= spent else "off"
        for place in range(1, min(60, max(spent, total)) + 1)
    )
    drawn = "".join(f'<i class="{cell}"></i>' for cell in cells)
    return mark_safe(f'<span class="meter" aria-hidden="true">{drawn}</span>')


@register.simple_tag
@lru_cache(maxsize=512)
def dial(filled: int, size: int) -> SafeString:
    """A clock of `size` wedges, filled from the top."""

    def point(place: int) -> str:
        angle = math.tau * place / size
        return f"{20 + 18 * math.sin(angle):.1f} {20 - 18 * math.cos(angle):.1f}"

    wedges = [f"M20 20L{point(n)}A18 18 0 0 1 {point(n + 1)}z" for n in range(min(size, _WEDGES))]
    if not 1 < size <= _WEDGES:
        wedges, filled = ["M2 20a18 18 0 1 1 36 0 18 18 0 1 1-36 0"], int(0 < size <= filled)
    paths = [
        format_html('<path class="{}" d="{}"/>', "on" if place < filled else "off", wedge)
        for place, wedge in enumerate(wedges)
    ]
    return format_html(
        '<svg class="dial" viewBox="0 0 40 40" aria-hidden="true">{}</svg>',
        mark_safe("".join(paths)),
    )


@register.simple_tag
def rating(chosen: Option | None, options: Iterable[Option]) -> str:
    """The chosen trait's dots, if all in its list are small. None is empty: scales differ."""
    levels = {one.figure: int(one.figure) for one in options if one.figure.isdecimal()}
    if chosen is None or chosen.figure not in levels or max(levels.values()) > _FEW_DOTS:
        return ""
    return pips(levels[chosen.figure], levels[chosen.figure])


@register.simple_tag
def origin(name: str) -> str:
    """Mark what is not the book's."""
    if name not in _ORIGINS:
        return ""
    return format_html('<span class="origin" title="{1}">{0}</span>', *_ORIGINS[name])


@register.simple_tag
def die(rolled: Die) -> SafeString:
    shape = symbol(f"die-{_OUTLINES.get(rolled.sides, 'any')}", "outline")
    if rolled.sides == FATE:
        face = format_html("<b>{}</b>", "−0+"[rolled.face + 1])
    elif rolled.sides == 6 and rolled.face in _SPOTS and rolled.mark != "minus":
        spots = "".join(f"M{11 + 9 * (n % 3)} {11 + 9 * (n // 3)}h0" for n in _SPOTS[rolled.face])
        face = format_html(
            '<svg class="spots" viewBox="0 0 40 40" aria-hidden="true"><path d="{}"/></svg>'
            '<span class="sr">{}</span>',
            spots,
            rolled.face,
        )
    else:
        face = format_html("<b>{}</b>", rolled.face)
    return format_html('<span class="die {}">{}{}</span>', rolled.mark, shape, face)


@register.simple_tag
def theme(game: AnyGame) -> SafeString:
    """The attributes that give an element a game's palette and frieze."""
    definition = game.definition
    if definition is None or definition.extends:
        return format_html('data-game="{}"', game.id)
    return format_html(
        'data-game="{}" data-palette="{}" data-frieze="{}"',
        game.package,
        definition.palette,
        definition.frieze,
    )


@register.filter
def origin_of(rulings: Rulings, id: str) -> str:
    return rulings.origin(id)
