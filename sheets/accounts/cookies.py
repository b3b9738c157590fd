"""Keeping this instance's cookies apart, since a browser sends a host's cookies to all its ports.

Django sees its usual names. The browser holds `NAME_KEY_PORT`, where KEY comes from the secret key.
The plain name, which is release 1's and the one that scripts use, is still read. It is also
written, but never while it holds somebody else's value.
"""

from collections.abc import Callable
from http.cookies import Morsel

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.http.response import HttpResponseBase
from django.utils.crypto import salted_hmac

from sheets.accounts import sessions

_MOST_SESSIONS = 4


class OwnCookies:
    """It comes before the middleware of sessions, CSRF and messages."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response
        self.instance = salted_hmac("tablee.cookies", "", algorithm="sha256").hexdigest()[:8]

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        port = split_domain_port(request.META.get("HTTP_HOST", ""))[1]
        jar = _Jar(request.COOKIES, self.instance, port)
        session, csrf = settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME
        seen = {
            session: jar.own(session),
            csrf: jar.own(csrf) or jar.sent.get(csrf, ""),
            CookieStorage.cookie_name: jar.own(CookieStorage.cookie_name),
        }
        request.COOKIES = {name: value for name, value in (jar.sent | seen).items() if value}
        _accept_any_token(request, jar.sent, seen[csrf])

        keys = jar.session_keys()
        request.session = store = sessions.first_open(keys)
        response = self.get_response(request)
        sessions.close_others(store, keys)

        ours = {session: (seen[session], store.opened), csrf: (seen[csrf],)}
        for name in seen.keys() & response.cookies.keys():
            cookie = response.cookies[name]
            response.cookies[jar.name(name)] = _renamed(cookie, jar.name(name))
            plain = jar.sent.get(name, "")
            may_write = name in ours and (not plain or plain in ours[name])
            # A script may read its CSRF token from any reply, so that one is always repeated.
            if not may_write or (name == session and plain == cookie.value):
                del response.cookies[name]
        return response


class _Jar:
    def __init__(self, sent: dict[str, str], instance: str, port: str) -> None:
        self.sent, self.instance, self.port = sent, instance, port

    def name(self, plain: str) -> str:
        return f"{plain}_{self.instance}_{self.port}"

    def own(self, plain: str) -> str:
        return self.sent.get(self.name(plain), "")

    def session_keys(self) -> list[str]:
        """Best first. The same data may have been served on another port, or restored there."""
        plain = settings.SESSION_COOKIE_NAME
        prefix = f"{plain}_{self.instance}_"
        elsewhere = [value for name, value in self.sent.items() if name.startswith(prefix)]
        keys = [self.own(plain), self.sent.get(plain, ""), *reversed(elsewhere)]
        return list(dict.fromkeys(filter(None, keys)))[:_MOST_SESSIONS]


def _accept_any_token(request: HttpRequest, sent: dict[str, str], secret: str) -> None:
    """A page's script sends the CSRF cookie that it finds, which may be another instance's.

    Being able to read any of them proves the same thing: that the page is of this host.
    """
    token = request.META.get(settings.CSRF_HEADER_NAME)
    tokens = [value for name, value in sent.items() if name.startswith(settings.CSRF_COOKIE_NAME)]
    if token and token in tokens:
        request.COOKIES[settings.CSRF_COOKIE_NAME] = secret or token
        request.META[settings.CSRF_HEADER_NAME] = secret or token


def _renamed(cookie: "Morsel[str]", name: str) -> "Morsel[str]":
    twin = cookie.copy()
    twin.set(name, cookie.value, cookie.coded_value)
    return twin
