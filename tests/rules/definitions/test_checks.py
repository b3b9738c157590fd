"""What `tablee game check` finds, and what a renaming rewrites."""

import pytest

from config.cli import main
from rules.checks.checking import faults, game_of
from rules.checks.renaming import renamed
from rules.definitions.marks import Named
from rules.definitions.paths import pieces
from tests.support.defined import HAUTE_COMBE, Defined, definition, haute_combe, told

TRAITS = 'groups = [{ name = "Traits", fields = [{ name = "Force" }, { name = "Ruse" }] }]\n'


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            'values = [{ name = "A", formula = "SI(VRAI; 1; Forse)" },'
            '{ name = "B", formula = "A" }]',
            "Valeurs calculées › A › Formule, caractère 13 : Rien ne s’appelle « Forse ». "
            "Le plus proche : « Force ».",
        ),
        ('values = [{ name = "A", formula = "SI(VRAI; 1; A)" }]', "tourne en rond : A → A"),
        ('values = [{ name = "A", formula = "Force / 0" }]', "Division par zéro"),
        ('values = [{ name = "A", formula = "1 +" }]', "s’arrête trop tôt"),
        ('values = [{ name = "force" }]', "« Force » porte déjà ce nom"),
        ('values = [{ name = "Défense", short = "DF" }]', "se lirait comme des dés"),
        ('trackers = [{ name = "PV", max = "1d6" }]', "pas des dés à lancer"),
        ('trackers = [{ name = "PV", kind = "clock" }]', "combien il y a de cases"),
        ('sections = [{ name = "S", blocks = ["Trait"] }]', "Le plus proche : « Traits »"),
        ('tables = [{ name = "T", rows = [["1-5", 1], ["5+", 2]] }]', "empiète sur « 1-5 »"),
        (
            'lists = [{ name = "L" }]\nvalues = [{ name = "A", formula = "SOMME(L; Poids)" }]',
            "Rien ne s’appelle « Poids »",
        ),
        (
            'rolls = [{ name = "J", outcomes = [{ name = "O", when = "Jet.hau = 6" }] }]',
            "Le plus proche : « haut »",
        ),
        (
            """rolls = [{ name = "J", outcomes = [{ name = "Raté" }], offers = [
                 { name = "R", when = 'Issue = "Ratée"' }] }]""",
            "n’est pas un des choix",
        ),
        (
            'rolls = [{ name = "J", dice = [{ name = "A" }, { name = "B", formula = "A d6" }] }]',
            "pas encore lancé",
        ),
        (
            'values = [{ name = "A" }]\nactions = [{ name = "X", effects = [{ target = "A" }] }]',
            "« A » se calcule",
        ),
        ('alerts = [{ name = "X", text = "À {Rusee}" }]', "caractère 4 : Rien ne s’appelle"),
    ],
)
def test_a_fault_is_told_once_at_its_place(body, expected):
    (fault,) = told(TRAITS + body)
    assert expected in fault


def test_what_only_fails_for_some_characters_is_no_fault():
    assert told(TRAITS + 'values = [{ name = "A", formula = "10 / Force" }]') == []


def test_a_cycle_is_told_in_each_of_its_formulas_and_in_no_other():
    body = """values = [{ name = "A", formula = "B" }, { name = "B", formula = "A" },
                        { name = "C", formula = "A" }]"""
    assert [fault.split(" › ")[1] for fault in told(body)] == ["A", "B"]


def test_the_command_exits_2_with_each_cause(tmp_path, capsys):
    assert main(["game", "check", str(HAUTE_COMBE)]) == 0
    assert "Haute Combe : aucune erreur" in capsys.readouterr().out
    path = tmp_path / "jeu.toml"
    for text, cause in (
        (
            HAUTE_COMBE.read_text().replace("3 + Vigueur", "3 + Viguer"),
            "Le plus proche : « Vigueur »",
        ),
        (HAUTE_COMBE.read_text().replace("\nguard =", "\ngard ="), "Le plus proche : « guard »"),
        (HAUTE_COMBE.read_text().replace('"foret"', "foret"), "ligne 6"),
        (HAUTE_COMBE.read_text().replace("version = 1", "version = 2"), "mettez-la à jour"),
    ):
        path.write_text(text)
        assert main(["game", "check", str(path)]) == 2
        assert cause in capsys.readouterr().err


def test_the_command_warns_of_a_leak_and_still_exits_0(tmp_path, capsys):
    path = tmp_path / "jeu.toml"
    path.write_text("""format = "tablee.game"
        version = 1
        name = "Essai"
        trackers = [{ name = "PV", max = 9 }]
        [[rolls]]
        name = "Sonder"
        questions = [{ name = "Cible", kind = "target" }]
        dice = [{ name = "Jet", formula = "(Cible.PV)d6" }]""")
    assert main(["game", "check", str(path)]) == 0
    warning = capsys.readouterr().out.splitlines()[1]
    assert "Sonder" in warning
    assert "Ces dés dépendent de la cible" in warning


def test_a_renaming_rewrites_the_formulas_that_mean_that_block_and_no_other():
    body = """values = [{ name = "A", formula = "force × 2 + SOMME(L; Force)" }]
              lists = [{ name = "L", columns = [{ name = "Force" }] }]
              sections = [{ name = "S", blocks = ["Force"] }]"""
    game = game_of(definition(TRAITS + body))
    after = renamed(game, ("groups", 0, "fields", 0), "name", "Force (brute)")
    assert after.values[0].formula == "[Force (brute)] × 2 + SOMME(L; Force)"
    assert after.sections[0].blocks == ("Force (brute)",)
    assert after.fields[0].id == "force"


@pytest.mark.full
def test_every_block_may_be_renamed_and_a_sheet_loses_nothing():
    table = Defined(haute_combe())
    hero = table.hero(
        metier="Passeur", vigueur=3, rows=[("armes", "Arbalète"), ("talents", "Robuste")]
    )
    game = table.game
    for number, (path, piece) in enumerate(pieces(haute_combe())):
        keyed = path[:1] == ("tables",) and path[1] > 0 and "rows" in path
        if isinstance(piece, Named) and not keyed:
            game = game_of(renamed(game, path, "name", f"Mot-{number} bis"))
            assert faults(game) == [], path
    sheet = table.sheet(hero)
    totals = {id: value.total for id, value in game.derived(sheet, game.book()).items()}
    assert totals == {"souffle": 3 + 3 * 2 + 2 + 2, "esquive": 5 + 1 - 1, "poigne": 0}
