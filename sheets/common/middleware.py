import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from asgiref.sync import iscoroutinefunction
from django.conf import settings
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase

from sheets.common.assets import StaticFiles as StaticFiles  # Settings may name it here.
from sheets.common.pages import from_script, is_update

Request = TypeVar("Request", bound=HttpRequest)
Handler = Callable[[HttpRequest], HttpResponseBase]

POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
_COURTESY = 8  # In seconds. A page gives up on a request after 10.


def page_headers(get_response: Handler) -> Handler:
    def add(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        response.setdefault("Content-Security-Policy", POLICY)
        # A page and its fragment share an address, and either may hold secrets.
        response.setdefault("Cache-Control", "private, no-store")
        # A page that has stayed open through an upgrade learns of it here.
        response["X-Tablee-Build"] = str(settings.BUILD)
        return response

    return add


def take_turns(get_response: Callable[[Request], Any]) -> Callable[[Request], Any]:
    """A crowd waits in order here, rather than time out on the database's lock or pool.

    Updates go one at a time, and so give way to what people are doing, for a few seconds at most.
    One that has waited brings several changes at once.

    PDFs are made one at a time too. Those that wait do so here, where they take nobody's place.
    """
    if not iscoroutinefunction(get_response):
        return get_response  # Listed in `MIDDLEWARE`, it would wait inside a thread.
    doors: WeakKeyDictionary[object, tuple[asyncio.Semaphore, asyncio.Lock, asyncio.Lock]]
    doors = WeakKeyDictionary()

    async def admit(request: Request) -> Any:
        loop = asyncio.get_running_loop()
        if loop not in doors:
            doors[loop] = (
                asyncio.Semaphore(settings.REQUESTS_AT_ONCE),
                asyncio.Lock(),
                asyncio.Lock(),
            )
        door, updates, printer = doors[loop]
        async with AsyncExitStack() as turn:
            if is_update(request):
                await turn.enter_async_context(_politely(updates))
            elif request.path.endswith(".pdf"):
                await turn.enter_async_context(printer)
            await turn.enter_async_context(door)
            return await get_response(request)

    return admit


@asynccontextmanager
async def _politely(lock: asyncio.Lock) -> AsyncIterator[None]:
    async with AsyncExitStack() as held:
        with suppress(TimeoutError):
            async with asyncio.timeout(_COURTESY):
                await held.enter_async_context(lock)
        yield


class SignInRequired(LoginRequiredMiddleware):
    """Every view needs a user unless it says otherwise. A queue only speaks for its own user."""

    def process_view(self, request: HttpRequest, view: Any, args: Any, kwargs: Any) -> Any:
        if from_script(request) and request.headers["X-Tablee-User"] != (request.user.pk or ""):
            return HttpResponse(status=401)
        return super().process_view(request, view, args, kwargs)
