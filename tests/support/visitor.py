"""Someone who reaches a real server over HTTP, without a browser."""

import re
from contextlib import contextmanager

import httpx

from rules.draft import new_id
from tests.support.party import PASSWORD, client_of


class Visitor(httpx.Client):
    def __init__(self, url, user=None, **options):
        super().__init__(base_url=url, trust_env=False, timeout=60, **options)
        self.user = user
        if user:
            self.cookies.set("sessionid", client_of(user).cookies["sessionid"].value)

    def submit(self, path, **data):
        """Open a page, and post to it with its CSRF token."""
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.get(path).text)[1]
        origin = str(self.base_url).rstrip("/")
        if "Host" in self.headers:
            origin = f"{self.base_url.scheme}://{self.headers['Host']}"
        data |= {"csrfmiddlewaretoken": token}
        return self.post(path, data=data, headers={"Origin": origin})

    def sign_up(self, name):
        response = self.submit("/compte/inscription/", name=name, password=PASSWORD)
        assert response.status_code == 302, response.text
        return response

    def act(self, character, action, **args):
        if "csrftoken" not in self.cookies:
            self.get(character.get_absolute_url())
        headers = {
            "X-Tablee-User": self.user.pk,
            "X-CSRFToken": self.cookies["csrftoken"],
            "Origin": str(self.base_url).rstrip("/"),
        }
        path = f"{character.get_absolute_url()}actions/{action}/"
        return self.post(path, data={"_key": new_id(), **args}, headers=headers)

    @contextmanager
    def follow(self, table):
        """The table's events, as the ids that they name."""
        with self.stream("GET", f"/direct/tables/{table.pk}/") as response:
            assert response.status_code == 200
            lines = response.iter_lines()
            assert next(lines).startswith("retry")
            yield (line.split()[1:] for line in lines if line.startswith("data: "))

    def links(self, path, pattern):
        return list(dict.fromkeys(re.findall(f'href="({pattern})"', self.get(path).text)))
