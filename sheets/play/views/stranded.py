"""A guest makes characters only at their table. This is what one without a seat is told."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from sheets.accounts.models import User, user_of
from sheets.journal import departures


def is_stranded(user: User) -> bool:
    return user.is_guest and not user.memberships.exists()


def stranded_page(request: HttpRequest) -> HttpResponse:
    context = {"departures": departures.recent().filter(user=user_of(request))}
    status = 422 if request.method == "POST" else 200
    return render(request, "seating/stranded.html", context, status=status)
