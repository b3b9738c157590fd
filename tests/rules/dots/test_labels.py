"""An atout that names a circle, a person or a field asks which, even if it is taken only once."""

import pytest

from rules.errors import Refusal
from rules.forms import Text
from tests.support.orpheus import earned
from tests.support.simulation import Simulation


@pytest.fixture(params=["orpheus", "tenebres"])
def table(request):
    return Simulation(request.param)


def questions(form):
    return [part.label for part in form.parts if isinstance(part, Text)]


def held(table, id):
    return [(pick.niveau, pick.label) for pick in table.sheet(id).atouts]


def test_a_draft_keeps_the_label_when_the_dots_move(table):
    id = table.blank()
    table.act("atout", id, id="contacts", niveau=1, label="Police")
    table.act("atout", id, id="contacts", niveau=2)
    assert held(table, id) == [(2, "Police")]


def test_a_purchase_asks_for_the_label_once(table):
    id = table.add(atouts=[], historique=earned(20))
    assert questions(table.form("acheter", id, cle="atouts.contacts")) == ["Milieux"]
    table.act("acheter", id, cle="atouts.contacts", label="Police")
    assert questions(table.form("acheter", id, cle="atouts.contacts")) == []
    table.act("acheter", id, cle="atouts.contacts")
    assert held(table, id) == [(2, "Police")]


def test_a_missing_label_is_asked_at_the_next_purchase(table):
    id = table.add(atouts=[], historique=earned(20))
    table.act("acheter", id, cle="atouts.contacts")
    table.act("acheter", id, cle="atouts.contacts", label="Presse")
    assert held(table, id) == [(2, "Presse")]


def test_a_purchase_can_be_refunded_after_its_label_changed(table):
    id = table.add(atouts=[], historique=earned(20))
    table.act("acheter", id, cle="atouts.contacts", label="Police")
    table.act("preciser_atout", id, id="contacts", label="Police, presse")
    assert held(table, id) == [(1, "Police, presse")]
    table.act("rembourser", id, ligne=table.sheet(id).historique[-1].ref)
    assert held(table, id) == []


@pytest.mark.parametrize(
    ("atout", "label", "cause"),
    [("contacts", "", "remplissez le champ"), ("allies", "Police", "pas de précision")],
)
def test_a_refused_label_names_its_cause(table, atout, label, cause):
    id = table.add(atouts=[{"id": "contacts"}, {"id": "allies", "label": "Église"}])
    with pytest.raises(Refusal, match=cause):
        table.act("preciser_atout", id, id=atout, label=label)


def test_renaming_a_friend_does_not_renew_the_visit():
    table = Simulation("orpheus")
    id = table.add(atouts=[{"id": "ami_pour_la_vie", "niveau": 3}], volonte_depensee=3)
    table.act("utiliser_atout", id, id="ami_pour_la_vie")
    table.act("preciser_atout", id, id="ami_pour_la_vie", label="Jane")
    with pytest.raises(Refusal, match="déjà servi"):
        table.act("utiliser_atout", id, id="ami_pour_la_vie")
