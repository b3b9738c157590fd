"""Uploading as a browser does."""

import html
import io
import re
import zipfile

from django.core.files.uploadedfile import SimpleUploadedFile


def upload(client, url, content, **fields):
    return client.post(url, {"fichier": SimpleUploadedFile("fichier", content), **fields})


def confirm(client, preview):
    """Submit a preview's form as it stands."""
    forms = re.findall(r'<form[^>]*action="([^"]*)"(.*?)</form>', preview.content.decode(), re.S)
    url, form = next((url, form) for url, form in forms if 'name="_key"' in form)
    data = {}
    for name, value in re.findall(r'<input[^>]* name="([^"]*)" value="([^"]*)"', form):
        data.setdefault(name, []).append(html.unescape(value))
    return client.post(url, data)


def unzipped(response):
    with zipfile.ZipFile(io.BytesIO(response.content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
