"""Static files, under an address that names the build, so that browsers keep them for good.

The build is a folder, as in `/static/3f2a9c01b7de/js/app.js`. Modules import each other by relative
paths, and so are versioned with no build step.
"""

import re
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest
from django.middleware.gzip import GZipMiddleware
from django.utils.encoding import filepath_to_uri
from whitenoise.middleware import WhiteNoiseMiddleware

_VERSIONED = re.compile(r"/static/(?P<build>[0-9a-f]{12})/(?P<name>.*)")
_FOR_GOOD = "public, max-age=31536000, immutable"


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        # A page has twenty of these, and the parent's `urljoin` would take a twentieth of its time.
        return f"{self.base_url}{settings.BUILD}/{filepath_to_uri(name)}"


class _UnpaddedGZip(GZipMiddleware):
    max_random_bytes = 0  # Padding hides a secret's length, and these files hold none.


class StaticFiles(WhiteNoiseMiddleware):  # type: ignore[misc]
    """Serves today's file under any build's address or under none, for pages opened earlier."""

    def __call__(self, request: HttpRequest) -> Any:
        if not request.path_info.startswith(self.static_prefix):
            return self.get_response(request)
        # Compression makes an ETag weak, and WhiteNoise only knows the strong one that it gave.
        etag = request.META.get("HTTP_IF_NONE_MATCH")
        if etag:
            request.META["HTTP_IF_NONE_MATCH"] = etag.removeprefix("W/")
        versioned = _VERSIONED.fullmatch(request.path_info)
        if versioned is None:
            return super().__call__(request)
        request.path_info = self.static_prefix + versioned["name"]
        response: Any = _UnpaddedGZip(super().__call__)(request)
        current = versioned["build"] == settings.BUILD and not settings.DEBUG
        if current and response.status_code in (200, 304):
            response["Cache-Control"] = _FOR_GOOD
        return response
