"""The shared screen. Its link is its only key: no view here reads who is signed in."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from sheets.campaign.models import ScreenLink


@login_not_required
@require_safe
def page(request: HttpRequest, token: str) -> HttpResponse:
    link = get_object_or_404(ScreenLink, token=token)
    return HttpResponse(render_to_string("room/screen.html", {"table": link.table}))
