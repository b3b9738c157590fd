"""A link to hand to another device, and its QR code."""

from dataclasses import dataclass

import segno
from django.http import HttpRequest
from django.utils.safestring import SafeString, mark_safe

from sheets.common.addresses import local_only, public_url


@dataclass(frozen=True)
class Link:
    url: str
    local_only: bool = False
    """No phone could follow it, so its code is not to be shown."""

    @property
    def qr(self) -> SafeString:
        code = segno.make(self.url, error="m")
        return mark_safe(code.svg_inline(omitsize=True, svgclass=None, lineclass=None, border=3))


def link_to(request: HttpRequest, path: str) -> Link:
    return Link(public_url(request, path), local_only(request))
