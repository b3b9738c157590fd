import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import Any
from weakref import WeakKeyDictionary

from asgiref.sync import iscoroutinefunction, markcoroutinefunction
from django.conf import settings
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils.decorators import sync_and_async_middleware
from whitenoise.middleware import WhiteNoiseMiddleware

from sheets.common.pages import from_script, is_update

POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
_COURTESY = 8  # In seconds. A page gives up on a request after 10.


class StaticFiles(WhiteNoiseMiddleware):  # type: ignore[misc]
    """WhiteNoise without its blocking iterator, which Django warns about under ASGI."""

    async_capable = True

    def __init__(self, get_response: Callable[[HttpRequest], Any]) -> None:
        super().__init__(get_response)
        self._async = iscoroutinefunction(get_response)
        if self._async:
            markcoroutinefunction(self)

    def __call__(self, request: HttpRequest) -> Any:
        find = self.find_file if self.autorefresh else self.files.get
        if (file := find(request.path_info)) is None:
            return self.get_response(request)
        found = file.get_response(request.method, request.META)
        response = HttpResponse(status=int(found.status), headers=dict(found.headers))
        if found.file:
            with found.file as content:
                response.content = content.read()
        return _ready(response) if self._async else response


async def _ready(response: HttpResponse) -> HttpResponse:
    return response


@sync_and_async_middleware
def page_headers(get_response: Callable[[HttpRequest], Any]) -> Callable[[HttpRequest], Any]:
    def add(response: HttpResponseBase) -> HttpResponseBase:
        response.setdefault("Content-Security-Policy", POLICY)
        # A page and its fragment share an address, and either may hold secrets.
        response.setdefault("Cache-Control", "private, no-store")
        return response

    async def later(response: Awaitable[HttpResponseBase]) -> HttpResponseBase:
        return add(await response)

    if iscoroutinefunction(get_response):
        return markcoroutinefunction(lambda request: later(get_response(request)))
    return lambda request: add(get_response(request))


@sync_and_async_middleware
def take_turns(get_response: Callable[[HttpRequest], Any]) -> Callable[[HttpRequest], Any]:
    """A crowd waits in order here, rather than time out on the database's lock or pool.

    Updates go one at a time, and so give way to what people are doing, for a few seconds at most.
    One that has waited brings several changes at once.

    PDFs are made one at a time too. Those that wait do so here, where they take nobody's place.
    """
    if not iscoroutinefunction(get_response):
        return get_response
    doors: WeakKeyDictionary[object, tuple[asyncio.Semaphore, asyncio.Lock, asyncio.Lock]]
    doors = WeakKeyDictionary()

    async def admit(request: HttpRequest) -> Any:
        if (loop := asyncio.get_running_loop()) not in doors:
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
