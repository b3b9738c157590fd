"""Finding a browser's sign-in among its cookies, and renewing it while it is in use."""

from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends import db
from django.contrib.sessions.middleware import SessionMiddleware
from django.contrib.sessions.models import Session
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from sheets.accounts import backends
from sheets.accounts.models import User
from sheets.common.pages import wants_fragment

_RENEWED_AFTER = timedelta(days=1)
_FIRST_BACKEND = "django.contrib.auth.backends.ModelBackend"
"""The one that release 1's sign-ins name."""


class SessionStore(db.SessionStore):
    """Django signs a session with its class's name, which must therefore stay the same."""

    opened = ""
    """The key under which it was found in the database, if it has been."""
    ends: datetime | None = None

    def load(self) -> dict[str, Any]:
        data = super().load()
        if data.get(BACKEND_SESSION_KEY) == _FIRST_BACKEND:
            data[BACKEND_SESSION_KEY] = backends.NAME
        return data

    def _get_session_from_db(self) -> Session | None:
        # In SQL, for the same reason as `Accounts.get_user`.
        query = "SELECT * FROM django_session WHERE session_key = %s"
        for row in Session.objects.raw(query, [self.session_key]):
            if row.expire_date > timezone.now():
                self.opened, self.ends = row.session_key, row.expire_date
                return row
        self._session_key = None
        return None


def first_open(keys: list[str]) -> SessionStore:
    """The last key is only looked up if the view asks who is there."""
    for key in keys[:-1]:
        session = SessionStore(key)
        if SESSION_KEY in session or session.opened:
            session.accessed = False
            return session
    return SessionStore(keys[-1] if keys else None)


def close_others(session: SessionStore, keys: list[str]) -> None:
    """After a sign-out, another of the browser's cookies must not sign it in again."""
    if len(keys) > 1 and session.opened and session.opened != session.session_key:
        Session.objects.filter(pk__in=keys).delete()


def suspended(request: HttpRequest) -> User | None:
    """Whose sign-in this browser still holds. A guest has no password with which to find out."""
    session = request.session
    if request.user.is_authenticated or SESSION_KEY not in session:
        return None
    user = User.objects.filter(pk=session[SESSION_KEY], is_active=False).first()
    if user and user.get_session_auth_hash() == session.get(HASH_SESSION_KEY):
        return user
    return None


def context(request: HttpRequest) -> dict[str, Any]:
    """Only a template that names it asks."""
    return {"suspended": partial(suspended, request)}


class Sessions(SessionMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        """`OwnCookies` has chosen the session."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session = request.session
        assert isinstance(session, SessionStore)
        if session.opened and session.is_empty():
            # It has just ended. Django only deletes the cookie if it sees one.
            request.COOKIES[settings.SESSION_COOKIE_NAME] = session.opened
        response = super().process_response(request, response)
        if _is_visit(request, response) and not session.modified:
            # A full disk must not keep anyone from reading.
            with suppress(OperationalError):
                _renew(request, response, session)
        return response


def _is_visit(request: HttpRequest, response: HttpResponse) -> bool:
    """A whole page that sets a cookie anyway: not a tap, a stream or the shared screen."""
    is_page = request.method == "GET" and not wants_fragment(request)
    return is_page and settings.CSRF_COOKIE_NAME in response.cookies


def _renew(request: HttpRequest, response: HttpResponse, session: SessionStore) -> None:
    if session.ends is None or SESSION_KEY not in session:
        return
    ends = timezone.now() + timedelta(seconds=settings.SESSION_COOKIE_AGE)
    if session.ends < ends - _RENEWED_AFTER:
        # Only the date: another tab may be changing the rest, or signing out.
        Session.objects.filter(pk=session.opened).update(expire_date=ends)
    elif request.COOKIES.get(settings.SESSION_COOKIE_NAME) == session.opened:
        return
    response.set_cookie(
        settings.SESSION_COOKIE_NAME,
        session.opened,
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
