from typing import Any

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from sheets.common.errors import error


class UntrustedProxyNotice(MiddlewareMixin):
    """Behind a proxy that is not believed, the redirect to HTTPS would loop with no explanation."""

    def __init__(self, get_response: Any) -> None:
        if not settings.SECURE_SSL_REDIRECT:
            raise MiddlewareNotUsed
        super().__init__(get_response)

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if request.is_secure() or request.headers.get("X-Forwarded-Proto") != "https":
            return None
        text = f"Son adresse, {request.META.get('REMOTE_ADDR')}, manque dans TABLEE_PROXIES."
        return error(request, 400, "Serveur mandataire inconnu", text)
