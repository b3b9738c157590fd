"""An author at the workshop's editor, without a browser."""

from urllib.parse import urlencode

from rules.checks.checking import faults, game_of
from rules.definitions.definition import Definition
from sheets.tables import definitions
from sheets.workshop import projects
from sheets.workshop.models import Project, Version
from tests.support.party import client_of, make_user, send, text_of


class Author:
    def __init__(self, definition=None):
        self.user = make_user("Camille")
        self.client = client_of(self.user)
        self.id = projects.start(self.user, definition or Definition(id="essai", name="Essai")).pk
        self.url = f"/atelier/{self.id}/"

    @property
    def project(self):
        return Project.objects.get(pk=self.id)

    @property
    def draft(self):
        return projects.draft_of(self.project)

    @property
    def faults(self):
        draft = self.draft
        return [fault.told(draft) for fault in faults(game_of(draft))]

    def post(self, route, status=200, **data):
        response = send(self.client, f"{self.url}{route}/", **data)
        assert response.status_code == status, text_of(response)
        return text_of(response)

    def set(self, address, attribute, value, status=200, **more):
        return self.post("regler", status, bloc=address, champ=attribute, valeur=value, **more)

    def add(self, address, collection, names="", status=200, **more):
        return self.post("ajouter", status, bloc=address, champ=collection, noms=names, **more)

    def remove(self, address):
        """Returns the notice, and the route that undoes the removal."""
        notice = self.post("retirer", bloc=address)
        return notice, self.undo_in(notice)

    def undo_in(self, notice):
        return notice.split(f'formaction="{self.url}')[1].split('/"')[0]

    def page(self, **query):
        response = self.client.get(f"{self.url}?{urlencode(query)}")
        assert response.status_code == 200
        return text_of(response)

    def names(self, address, attribute, **query):
        reply = self.client.get(f"{self.url}noms/", {"bloc": address, "champ": attribute, **query})
        return {one["name"]: one for one in reply.json()["names"]}

    def publish(self):
        project, app = self.project, definitions.keep(game_of(self.draft))
        number = project.versions.count() + 1
        Version.objects.create(project=project, number=number, definition_id=app.definition)
