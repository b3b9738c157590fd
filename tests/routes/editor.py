from sheets.workshop import projects
from tests.support.defined import haute_combe
from tests.support.routes import OWNER, Route


def _project(*more):
    return lambda party: [projects.start(party.player, haute_combe()).pk, *more]


def _removed(party):
    project = projects.start(party.player, haute_combe())
    undo = {"settings": {"values.souffle": {"min": "1"}}}
    project.recent = [{"key": "retrait-1", "go": "", "undo": undo}]
    project.save()
    return [project.pk, "retrait-1"]


_SOUFFLE = {"bloc": "values.souffle"}
ROUTES = [
    Route("workshop-editor", OWNER, _project()),
    Route("workshop-cover", OWNER, _project()),
    Route("workshop-names", OWNER, _project(), data=_SOUFFLE | {"champ": "formula"}),
    Route("workshop-change", OWNER, _project(), "post", _SOUFFLE | {"champ": "min", "valeur": 1}),
    Route("workshop-add", OWNER, _project(), "post", {"champ": "values", "noms": "Charge"}),
    Route("workshop-move", OWNER, _project(), "post", _SOUFFLE | {"vers": "bas"}),
    Route("workshop-remove", OWNER, _project(), "post", _SOUFFLE),
    Route("workshop-restore", OWNER, _removed, "post"),
    Route("trial-action", OWNER, _project("bloc_champ"), data={"id": "vigueur"}),
    Route("trial-action", OWNER, _project("bloc_champ"), "post", {"id": "vigueur", "niveau": 3}),
    Route("trial-random", OWNER, _project(), "post"),
    Route("trial-term", OWNER, _project()),
]
