"""Everything that one person can fetch by following links, as searchable text."""

import html
import io
import re
import zipfile
from urllib.parse import urljoin, urlsplit

from pypdf import PdfReader

_LINK = re.compile(r'href="([^"#]+)|<form[^>]* method="get"[^>]* action="([^"]+)"')
# Random letters of both cases, which would now and then spell a short marker.
_CSRF = re.compile(r'(?<=name="csrfmiddlewaretoken" value=")\w+')


def readable(content):
    if content.startswith(b"%PDF"):
        reader = PdfReader(io.BytesIO(content))
        return " ".join([str(reader.metadata), *(page.extract_text() for page in reader.pages)])
    if content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return " ".join(f"{n} {readable(archive.read(n))}" for n in archive.namelist())
    return content.decode(errors="ignore")


def crawl(client, starts, skip=r"^/(static|jeux|aide)/"):
    """Each start, and one address for each path that they lead to, dialogs included."""
    found, queue, paths = {}, list(starts), {urlsplit(start).path for start in starts}
    while queue:
        response = client.get(url := queue.pop())
        text = _CSRF.sub("", readable(response.getvalue()))
        found[url] = f"{response.headers} {text}"
        links = ["".join(pair) for pair in _LINK.findall(text)] + [response.get("Location", "")]
        for link in (urljoin(url, html.unescape(link)) for link in links):
            path = urlsplit(link).path
            if link.startswith("/") and path not in paths and not re.search(skip, path):
                paths.add(path)
                queue.append(link)
    return found
