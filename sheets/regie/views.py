import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST, require_safe

from config import hosts, networks
from config.runs import Addresses
from rules.errors import Refusal
from rules.text import slug
from sheets.accounts.models import User
from sheets.common.codes import Link, link_to
from sheets.common.errors import error
from sheets.demo import seeding
from sheets.demo import views as demo_views
from sheets.operations import database, passwords
from sheets.operations.backups.apart import save_apart
from sheets.regie import daily, moves, phones, server
from sheets.regie.access import guarded
from sheets.seating.views import account
from sheets.tables.models import Table

_TABLES_SHOWN = 6
_NO_DEMO = "La démo n’est pas proposée sur un serveur public, où ses tables resteraient."
_NO_STOP = (
    "Avec --workers ou --reload, Tablée s’arrête là où on l’a lancée : "
    "par Ctrl-C, ou par son gestionnaire de services."
)


@guarded
@require_safe
def page(request: HttpRequest) -> HttpResponse:
    context = _playing(request) | _phones() | _copies()
    context["accounts"] = passwords.accounts().order_by("username").only("name")
    context["no_stop"] = "" if server.current else _NO_STOP
    context["restore_command"] = _restore_command()
    context["public"] = bool(settings.SITE_URL)
    return render(request, "regie/page.html", context)


def _playing(request: HttpRequest) -> dict[str, Any]:
    """The demo's users and guests have no password, and could not come back to a table."""
    user = request.user
    context: dict[str, Any] = {"no_demo": _NO_DEMO if settings.SITE_URL else ""}
    if isinstance(user, User) and passwords.accounts().filter(pk=user.pk).exists():
        led = Table.objects.filter(memberships__user=user, memberships__is_gm=True)
        context |= {"has_account": True, "tables": led.order_by("-created")[:_TABLES_SHOWN]}
    elif isinstance(user, User) and user.username == seeding.username(seeding.GM):
        context["demo_player"] = link_to(request, demo_views.link("joueur"))
    return context


def _phones() -> dict[str, Any]:
    addresses, address, obstacle = Addresses.read(), phones.address(), phones.obstacle()
    choices = [] if obstacle else phones.choices()
    others = [network for network in choices if network.address != address]
    context: dict[str, Any] = {"obstacle": obstacle, "networks": others}
    if address:
        context["site"] = Link(f"{settings.LAN_URL}/")
        context["lost"] = not networks.is_ours(address)
        if addresses.has_moved:
            context["former"] = addresses.former
        if moves.unseats_guests(addresses):
            context["unseated"] = moves.tables_with_guests()
    elif settings.SITE_URL:
        context["site"] = Link(f"{settings.SITE_URL}/")
    elif addresses.phones and choices:
        context["last"] = hosts.of(addresses.phones)
        context["will_move"] = context["last"] != choices[0].address
    return context


def _copies() -> dict[str, Any]:
    source = database.sqlite_file()
    if source is None:
        return {}
    return {
        "database": source,
        "folder": re.split(r"(?<=[/\\])", str(daily.folder(source))),  # It may wrap there.
        "copies": daily.copies(source),
        "kept": daily.KEPT,
        "failure": daily.failure,
    }


def _restore_command() -> str:
    """A launcher's `tablee` is not on the PATH, and stops working once its folder has moved."""
    program = sys.executable
    if " " in program:
        program = f'"{program}"'
    return f"{program} -P -m config restore "


@guarded
def sign_up(request: HttpRequest) -> HttpResponse:
    """Under the régie's own address, since sign-up elsewhere may be by invitation only."""
    return account.sign_up(request)


@guarded
@require_POST
def demo(request: HttpRequest) -> HttpResponse:
    if settings.SITE_URL:
        return _refused(request, _NO_DEMO)
    seeding.seed()
    account.open_session(request, seeding.demo_user(seeding.GM))
    messages.success(request, f"Vous êtes {seeding.GM}, MJ de la démo. Ouvrez une table.")
    return redirect("home")


@guarded
@require_POST
def open_to_phones(request: HttpRequest) -> HttpResponse:
    try:
        phones.open_at(request.POST.get("adresse", ""))
    except Refusal as refusal:
        return _refused(request, str(refusal))
    return redirect("regie")


@guarded
@require_POST
def close_to_phones(request: HttpRequest) -> HttpResponse:
    try:
        phones.close()
    except Refusal as refusal:
        return _refused(request, str(refusal))
    messages.success(request, "Tablée est fermée aux téléphones.")
    return redirect("regie")


@guarded
@require_safe
def backup(request: HttpRequest) -> HttpResponse:
    name = f"tablee-{timezone.localtime():%Y-%m-%d-%H%M}.zip"
    with TemporaryDirectory(prefix="tablee-") as folder:
        try:
            save_apart(Path(folder, name))
        except Refusal as refusal:
            return error(request, 500, "Pas de sauvegarde", str(refusal))
        response = HttpResponse(Path(folder, name).read_bytes(), content_type="application/zip")
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response


@guarded
def password_link(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":  # Back, or a reload.
        return redirect("regie")
    owner = passwords.accounts().filter(pk=slug(request.POST.get("compte", ""))).first()
    if owner is None:
        return _refused(request, "Choisissez un compte dans la liste.")
    path = passwords.reset_path(owner)
    context = {"owner": owner, "path": path, "link": link_to(request, path)}
    return render(request, "regie/password.html", context)


@guarded
@require_POST
def stop(request: HttpRequest) -> HttpResponse:
    if server.current is None:
        return _refused(request, _NO_STOP)
    response = render(request, "regie/stopped.html")
    server.current.stop()
    return response


def _refused(request: HttpRequest, cause: str) -> HttpResponse:
    messages.error(request, cause)
    return redirect("regie")
