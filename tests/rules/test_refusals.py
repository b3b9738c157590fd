"""A refusal on a screen names its row or its item. Ids and paths are for files."""

import pytest

from rules.errors import Refusal
from tests.support.simulation import Simulation


def refusal(call, *args, **kwargs):
    with pytest.raises(Refusal) as caught:
        call(*args, **kwargs)
    return str(caught.value)


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (
            {"modifiers.0.target": "", "modifiers.1.target": "force", "modifiers.1.amount": "200"},
            "Modificateurs : ligne 2 : Bonus ou malus : « 200 » est trop haut, le maximum est 99.",
        ),
        (
            {"modifiers.0.target": "", "modifiers.0.amount": "2"},
            "Modificateurs : ligne 1 : Cible : cette valeur manque.",
        ),
        (
            {"requires.0.trait": "force", "requires.1.trait": "calme", "requires.1.min": "30"},
            "Prérequis : ligne 2 : Au moins : « 30 » est trop haut, le maximum est 20.",
        ),
        (
            {"competence": "armes_blanche"},
            "« Ruée ». Compétences : « armes blanche » n’est pas au catalogue. "
            "Le plus proche : « Armes blanches ».",
        ),
    ],
)
def test_a_house_form_names_the_row(cells, message):
    fields = {f"champ.{key}": text for key, text in (cells | {"name": "Ruée"}).items()}
    assert refusal(Simulation("tenebres").act, "maison_ecrire", type="atouts", **fields) == message


def test_a_list_of_a_sheet_is_named_by_row_on_a_screen_and_by_path_in_a_file():
    table = Simulation("tenebres")
    rows = [{"competence": "occulte", "label": label} for label in ("Spectres", "")]
    sheet = table.sheet(table.add())
    assert refusal(sheet.but, specialites=rows).startswith("Spécialités, ligne 2 : Précision :")
    assert refusal(table.add, specialites=rows).startswith("specialites.1.label :")


def test_an_entry_that_is_gone_is_not_named_by_its_id():
    table = Simulation("tenebres")
    draft, hero = table.add(stage="creation"), table.add()
    assert refusal(table.act, "atout", draft, id="nyctalope_k3f9a") == (
        "Atouts : ce choix n’est pas, ou plus, au catalogue."
    )
    assert "nyctalope" not in refusal(table.act, "acheter", hero, cle="atouts.nyctalope_k3f9a")
    table.act("maison_masquer", type="competences", id="armes_a_feu")
    message = refusal(table.act, "acheter", hero, cle="competences.armes_a_feu")
    assert message.startswith("« Armes à feu » ne s’achète pas")


def test_a_file_keeps_its_ids():
    message = refusal(Simulation("tenebres").add, atouts=[{"id": "reflexe_rapide"}])
    assert (
        "« reflexe_rapide » n’est pas au catalogue. Le plus proche : « reflexes_rapides »"
        in message
    )
