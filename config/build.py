"""The name of this build: it changes whenever what a browser receives or keeps may have."""

import hashlib
from pathlib import Path

from django.contrib.staticfiles import finders

from config import environment as env


def fingerprint() -> str:
    """Of the templates and of every app's static files, by content: two servers then agree."""
    files = {
        f"templates/{one.relative_to(env.TEMPLATES)}": one for one in env.TEMPLATES.rglob("*.html")
    }
    for finder in finders.get_finders():
        for name, storage in finder.list(None):
            files.setdefault(name, Path(storage.path(name)))
    digest = hashlib.sha256()
    for name, path in sorted(files.items()):
        digest.update(name.encode() + b"\0" + path.read_bytes())
    return digest.hexdigest()[:12]
