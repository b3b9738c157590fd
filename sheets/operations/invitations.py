from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve
from django.utils.deprecation import MiddlewareMixin

from sheets.common.addresses import local_url
from sheets.common.errors import error
from sheets.common.intents import param
from sheets.tables.models import Invitation


class InviteOnly(MiddlewareMixin):
    """Keeps sign-up for those who are on their way to a table that invited them."""

    def __init__(self, get_response: Any) -> None:
        if not settings.INVITE_ONLY:
            raise MiddlewareNotUsed
        super().__init__(get_response)

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        assert request.resolver_match is not None
        if request.resolver_match.view_name != "sign-up" or _invited(request):
            return None
        text = "Ici, un compte se crée depuis le lien d’une table. Demandez ce lien à votre MJ."
        return error(request, 403, "Sur invitation", text)


def _invited(request: HttpRequest) -> bool:
    try:
        match = resolve(urlsplit(local_url(request, param(request, "next"))).path)
    except Resolver404:
        return False
    return match.view_name == "join" and Invitation.objects.filter(**match.kwargs).exists()
