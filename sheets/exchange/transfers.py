"""Receiving a file, holding it between its preview and its import, and sending one."""

import mimetypes
from typing import Any

from django.conf import settings
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header

from rules.errors import Refusal
from rules.files.limits import MAX_BINARY_BYTES, check_size
from rules.files.names import file_name

_SALT = "tablee.preview"
_TYPES = {"toml": "application/toml"}


def uploaded(request: HttpRequest, name: str = "fichier") -> bytes:
    """Cut just past the largest limit: the reader knows which limit applies, and says so."""
    if (file := request.FILES.get(name)) is None:
        raise Refusal("Choisissez d’abord un fichier.")
    content: bytes = file.read(MAX_BINARY_BYTES + 1)
    return content


def parcels(contents: list[Any]) -> list[str]:
    """What a preview's form sends back, so that the server keeps nothing in the meantime."""
    packed = [signing.dumps(content, salt=_SALT, compress=True) for content in contents]
    check_size(sum(map(len, packed)) + 10_000, settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0)
    return packed


def unpacked(parcel: str) -> Any:
    try:
        return signing.loads(parcel, salt=_SALT)
    except signing.BadSignature:
        raise Refusal("Cet aperçu n’est plus valable : choisissez de nouveau le fichier.") from None


def download(content: bytes, title: str, extension: str) -> HttpResponse:
    name = file_name(title, extension)
    kind = _TYPES.get(extension) or mimetypes.types_map[f".{extension}"]
    response = HttpResponse(content, content_type=kind)
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response
