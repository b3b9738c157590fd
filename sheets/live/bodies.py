"""How large a request's body may be.

Anyone may send a small one. Before reading more, `receiving.py` sends Django the same request with
no body, and the middleware here answers for the real user and route.
No view runs for that question.
"""

from collections.abc import Callable
from dataclasses import dataclass

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.urls import Resolver404, resolve

from rules.files.limits import MAX_BINARY_BYTES, MEGABYTE
from sheets.accounts.models import User
from sheets.common.errors import disk_full, error_in_place
from sheets.common.pages import from_script

SMALL = 64 * 1024
QUESTION = "tablee.body"
"""The key of a `Question` in the ASGI scope, which no client can set."""
ALLOWED_HEADER = "X-Tablee-Allowed"
SENDER_HEADER = "X-Tablee-Sender"

_BESIDE_THE_FILE = MEGABYTE
_ARCHIVE_ROUTE = "import"
FILE_ROUTES = (
    _ARCHIVE_ROUTE,
    "import-content",
    "new-project",
    "portrait",
    "npc-portrait",
    "dossier-upload",
)


@dataclass(frozen=True)
class Question:
    size: int
    """As announced, or as much as has come."""
    disk_full: bool = False
    """It could not be kept, and only the refusal is wanted."""


class BodyLimits:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        question = request.META.get("asgi.scope", {}).get(QUESTION)
        if question is None:
            return self.get_response(request)
        if question.disk_full:
            return disk_full(request)
        return _answer(request, question.size)


def _answer(request: HttpRequest, size: int) -> HttpResponse:
    if from_script(request) and request.headers["X-Tablee-User"] != (request.user.pk or ""):
        return HttpResponse(status=401)  # Long notes then wait for their author's next sign-in.
    if not isinstance(request.user, User):
        text = f"Sans compte, la limite est de {SMALL // 1024} ko. Connectez-vous, puis réessayez."
        return error_in_place(request, 413, "Cet envoi est trop lourd", text)
    largest = _largest_file(request.path_info, request.user)
    allowed = settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0
    if largest:
        allowed = largest + _BESIDE_THE_FILE
    if size <= allowed:
        headers = {ALLOWED_HEADER: allowed, SENDER_HEADER: request.user.pk}
        return HttpResponse(status=204, headers=headers)
    if largest:
        text = f"La limite est ici de {largest // MEGABYTE} Mo : choisissez-en un plus léger."
        return error_in_place(request, 413, "Ce fichier est trop lourd", text)
    text = f"La limite est ici de {allowed // MEGABYTE} Mo : raccourcissez le texte."
    return error_in_place(request, 413, "Cet envoi est trop lourd", text)


def _largest_file(path: str, user: User) -> int:
    """0 for a route that takes none."""
    try:
        route = resolve(path).view_name
    except Resolver404:
        return 0
    if route not in FILE_ROUTES:
        return 0
    most: int = settings.LIMITS.upload_megabytes * MEGABYTE
    if route == _ARCHIVE_ROUTE and not user.is_guest:
        return most
    return min(most, MAX_BINARY_BYTES)
