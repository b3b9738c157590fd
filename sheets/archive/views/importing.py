"""`/importer/`: a table's archive, its preview, then the new table. Any other file is a sheet."""

import base64
import binascii
import hashlib
import io
from typing import IO, Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from rules.draft import new_id
from rules.errors import Refusal
from rules.files import portrait
from rules.files.archive import reading
from rules.files.archive.description import Description
from rules.files.archive.members import is_archive
from rules.files.limits import MEGABYTE
from sheets.accounts.models import user_of
from sheets.archive import previews
from sheets.archive.rebuilding import rebuild
from sheets.common.games import packages
from sheets.common.intents import intent_key
from sheets.dossier import limits as dossier
from sheets.exchange.views.imports import import_character
from sheets.quotas import counts, descriptions

_CARRIED = 4 * MEGABYTE
"""Up to this size, the preview's form carries the archive. The browser sends a larger one again."""


def page(request: HttpRequest) -> HttpResponse:
    upload: Any = request.FILES.get("fichier")
    confirming = "empreinte" in request.POST
    if not confirming and not (upload and is_archive(upload.file)):
        return import_character(request)
    try:
        if user_of(request).is_guest:
            raise Refusal(
                "Ce fichier est une archive. Pour en faire une table, choisissez d’abord un mot de "
                "passe, depuis votre compte."
            )
        if confirming:
            return _create(request, upload.file if upload else _carried(request))
        return _preview(request, upload.file)
    except Refusal as refusal:
        return render(request, "archive/import.html", {"error": refusal}, status=422)


def form(request: HttpRequest) -> HttpResponse:
    return render(request, "archive/import.html")


def _prepare_picture(content: bytes) -> bytes:
    return portrait.prepare_picture(content, dossier.PICTURE_SIDE, dossier.PICTURE_BYTES)


def _read(file: IO[bytes]) -> Description:
    table = reading.read(file, _prepare_picture, settings.LIMITS.pages)
    if table.game.package not in packages():
        raise Refusal(f"{table.game.name} n’est pas proposé sur ce serveur.")
    return table


def _digest(file: Any) -> str:
    file.seek(0)
    digest = hashlib.sha256()
    for chunk in iter(lambda: file.read(MEGABYTE), b""):
        digest.update(chunk)
    return digest.hexdigest()


def _preview(request: HttpRequest, file: IO[bytes]) -> HttpResponse:
    counts.check_table(user_of(request))  # Before the file, which is long to read.
    table = _read(file)
    descriptions.check(user_of(request), table)
    context = {"source": table, "sections": previews.sections(table), "key": new_id()}
    context["digest"] = _digest(file)
    if file.tell() <= _CARRIED:
        file.seek(0)
        context["carried"] = base64.urlsafe_b64encode(file.read()).decode()
    return render(request, "archive/preview.html", context)


def _carried(request: HttpRequest) -> IO[bytes]:
    try:
        return io.BytesIO(base64.urlsafe_b64decode(request.POST.get("archive", "")))
    except (binascii.Error, ValueError):
        return io.BytesIO()


def _create(request: HttpRequest, file: IO[bytes]) -> HttpResponse:
    if _digest(file) != request.POST["empreinte"]:
        raise Refusal("Ce n’est plus le fichier de l’aperçu : choisissez de nouveau l’archive.")
    sentence = "La table reprend depuis son archive"
    table = rebuild(user_of(request), _read(file), sentence, intent_key(request))
    messages.success(request, f"« {table.name} » est de retour. Invitez-y vos joueurs.")
    return redirect("members", table.pk)
