"""Each kind of text that was once misread, with the values that a person reads in it."""

from pathlib import Path

import pytest

from rules import registry
from rules.errors import Refusal
from rules.files import imports

INPUTS = Path(__file__).parents[2] / "fixtures" / "inputs"
ORDER = [
    "intelligence",
    "astuce",
    "resolution",
    "force",
    "dexterite",
    "vigueur",
    "presence",
    "manipulation",
    "calme",
]
IRENE = (
    "Irène Vasseur\nAttributs : Intelligence 2, Astuce 3, Résolution 2, Force 2, Dextérité 3, "
    "Vigueur 2, Présence 2, Manipulation 2, Calme 3\n"
)
BARE = {"name": "Irène Vasseur", "attributs": "232232223"}
BODY = "Force 2, Dextérité 3, Vigueur 2"


def summary(found):
    """All that differs from a blank sheet, in few words."""
    sheet = found.file.sheet
    blank = found.file.game.sheet(stage="play").dump()
    held = {key: value for key, value in sheet.dump().items() if value != blank[key]}
    for key, value in held.items():
        if isinstance(value, list) and isinstance(value[0], dict):
            rows = (
                [str(cell) for name, cell in row.items() if cell and name != "ref"] for row in value
            )
            held[key] = [" ".join(row) for row in rows]
    if found.file.game.id == "tenebres":
        held["attributs"] = "".join(str(sheet.attributs.get(id, "-")) for id in ORDER)
    if held.pop("historique", None):
        held["xp"] = sheet.xp
    return held


def read(text, game="tenebres"):
    return imports.characters(text.encode(), registry.game(game))


def sample(number):
    (path,) = INPUTS.glob(f"profil-{number:02}-*")
    return imports.characters(path.read_bytes(), any_stat_block=True)


@pytest.mark.parametrize(
    ("number", "values"),
    [
        (1, {"concept": "Infirmière", "vertu": "espoir"}),
        (2, {"equipement": ["lampe torche", "trousse de soins"], "atouts": ["ressources 2"]}),
        (4, {"atouts": ["allies 2 Pompiers"]}),
        (6, {}),
        (8, {"attributs": "332232222"}),
        (9, {"attributs": "332232222"}),
        (10, {"competences": {"medecine": 3, "science": 2}}),
        (11, {"vertu": "justice"}),
        (
            12,
            {
                "competences": {"medecine": 3},
                "specialites": ["medecine Urgences", "medecine Poisons"],
                "atouts": ["langue 1 anglais", "langue 1 breton"],
            },
        ),
        (
            13,
            {"attributs": "432232221", "competences": {"medecine": 3, "science": 2, "empathie": 1}},
        ),
        (15, {"moralite": 4, "xp": 12, "volonte_depensee": 3}),
    ],
)
def test_each_sample_has_its_right_values_and_no_other(number, values):
    (found,) = sample(number)
    assert summary(found) == BARE | values
    assert found.differences == ()
    aside = [line.split(" : ")[0] for line in found.ignored]
    assert aside == (["« Joueuse", "« Chronique", "« Âge", "« Faction"] if number == 1 else [])


def test_the_sample_with_two_characters():
    assert [summary(one) for one in sample(3)] == [
        BARE | {"competences": {"medecine": 3, "empathie": 2}},
        {
            "name": "Gaspard Roux",
            "attributs": "232432223",
            "competences": {"armes_a_feu": 4, "bagarre": 3},
            "specialites": ["armes_a_feu Fusil"],
            "atouts": ["geant 4"],
        },
    ]


def test_a_story_is_kept_with_its_paragraphs():
    assert (
        sample(2)[0].file.notes == "Historique\nNée à Brest, elle a grandi sur le port, puis a fui."
    )
    story = "Description : Grande, sèche.\nElle boite.\n\nSon seul vice : le jeu."
    (found,) = read(f"{IRENE}{story}\n\nMédecine 3")
    assert (found.file.notes, found.file.sheet.competences) == (story, {"medecine": 3})


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("Vertu Justice Vice Envie", {"vertu": "justice", "vice": "envie"}),
        ("Vertu/Vice : Justice/Envie", {"vertu": "justice", "vice": "envie"}),
        ("VERTU\nJustice\nCONCEPT\nFlic usé", {"vertu": "justice", "concept": "Flic usé"}),
        ("Vice : Envie • Moralité ●●●●● ●○○○○", {"vice": "envie", "moralite": 6}),
        ("Volonté ●●●●●○○○○○\nSanté □□□□□□□\n12 XP", {"xp": 12}),
        ("Médecine 3 • Science 2", {"competences": {"medecine": 3, "science": 2}}),
        ("3 en Médecine et 2 en Science", {"competences": {"medecine": 3, "science": 2}}),
        ("Médecine\nScience\n3\n2", {"competences": {"medecine": 3, "science": 2}}),
        ("3\nMédecine\n2\nScience", {"competences": {"medecine": 3, "science": 2}}),
        ("Médecine ooo, Science oo", {"competences": {"medecine": 3, "science": 2}}),
        ("Médecine 3 : elle a fait Science 2 ans.", {"competences": {"medecine": 3}}),
        (
            "Sport 2\nSpécialité : Course",
            {"competences": {"sport": 2}, "specialites": ["sport Course"]},
        ),
        ("Atouts : Statut Politique 2", {"atouts": ["statut 2 Politique"]}),
        ("Atouts\n- Géant : Taille +1\nIl a des Contacts, un Mentor.", {"atouts": ["geant 4"]}),
        ("vertu: foi vice: envie", {"vertu": "foi", "vice": "envie"}),
        ("Sport\tCourse\t2", {"competences": {"sport": 2}, "specialites": ["sport Course"]}),
        ("Historiques : Ressources 2", {"atouts": ["ressources 2"]}),
        ("Atouts\tÉquipement\nGéant\tLampe", {"atouts": ["geant 4"], "equipement": ["Lampe"]}),
        ("Équipement : lampe\nNée à Brest, partie à 20 ans.", {"equipement": ["lampe"]}),
        ("Équipement : elle porte un manteau, une pipe.", {}),
        ("Équipement : lampe. Elle aime son chien, un berger.", {"equipement": ["lampe"]}),
        ("Compétences : Expérience de la rue\n2", {"competences": {"experience_de_la_rue": 2}}),
        ("Médecine* 3, Sport à 2", {"competences": {"medecine": 3, "sport": 2}}),
        ("Compétence\tNiveau\tRemarque\nSport\t1\tLe matin", {"competences": {"sport": 1}}),
        ("Atouts\nRessources (•••) : 2000 € par mois", {"atouts": ["ressources 3"]}),
        ("Atouts\nGéant : il fait peur à des\nContacts 3 fois sur 4.", {"atouts": ["geant 4"]}),
        ("Atouts : Style de combat (Boxe) 2", {"atouts": ["boxe 2"]}),
        ("Santé 4/7\nBlessures : 2 contondants et 1 létal", {"contondant": 2, "letal": 1}),
        ("Santé 4/7 (2L, 1A)", {"letal": 2, "aggrave": 1}),
        ("Santé : [X][/][/][ ][ ][ ][ ]", {"contondant": 2, "letal": 1}),
    ],
)
def test_what_a_person_would_understand_is_read(text, values):
    (found,) = read(IRENE + text)
    assert (summary(found), found.ignored, found.differences) == (BARE | values, (), ())


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("Médecine 2 ou 3", "Médecine 2 ou 3"),
        ("Médecine 2/3", "Médecine 2/3"),
        ("Bagarre 5 dés", "Bagarre 5 dés"),
        ("Dextérité + Larcin 6", "Larcin 6"),
        ("Jets\nBagarre 6", "Bagarre 6"),
        ("Son chien : Bagarre 2", "Son chien"),
        ("Médecine\nScience\nOcculte\n3\n2", "pas autant de chiffres"),
        ("Compétence\tBase\tTotal\nMédecine\t3\t4", "Médecine 3 4"),
        ("Atouts : Mentor, Langue de vipère 2", "« Mentor » : niveau absent"),
        ("Description : on lui prête Bagarre 4.", "« Bagarre 4 » : pris dans une phrase"),
        ("Armure : aucune (a perdu son gilet en kevlar)", "gilet en kevlar"),
        ("Vertu : Foi, Justice", "n’en prend qu’un"),
        ("Taille : 1,75 m", "1,75 m"),
        ("Atouts : Mentor • Ressources • Contacts", "« Ressources » : niveau absent"),
        ("XP : 12/30", "12/30"),
        ("XP total : 30", "XP total"),
        ("Santé 5/7", "le type des blessures manque"),
        ("Blessures : 8 létaux", "que 7 cases"),
    ],
)
def test_what_could_mean_two_things_is_named_and_changes_nothing(text, named):
    (found,) = read(IRENE + text)
    assert summary(found) == BARE
    assert named in " ".join(found.ignored)


@pytest.mark.parametrize(
    "remark", ["voir p. 12", "n’a pas le permis", "+1 la nuit", "un peu rouillée"]
)
def test_a_remark_is_no_speciality(remark):
    (found,) = read(f"{IRENE}Conduite 1 ({remark})")
    assert summary(found) == BARE | {"competences": {"conduite": 1}}
    assert remark in found.ignored[0]


@pytest.mark.parametrize(
    "text",
    [
        "Nom;Force;Dextérité;Vigueur\nIrène;2;3;2\nGaspard;4;2;3",
        "Nom,Force,Dextérité,Vigueur\nIrène,2,3,2\nGaspard,4,2,3",
        "| | Irène | Gaspard |\n|-|-|-|\n| Force | 2 | 4 |\n| Dex | 3 | 2 |\n| Vig | 2 | 3 |",
        f"- Irène : {BODY}\n- Gaspard — Force 4, Dextérité 2, Vigueur 3",
        f"Irène :\n{BODY}\nGaspard :\nForce 4, Dextérité 2, Vigueur 3",
        "Nom;Force;Dextérité;Vigueur\nIrène;2;3;2\n;;;\nGaspard;4;2;3\nTotal;6;5;5",
        "Auteur : Léa\nDate : hier\nNom, For, Dex, Vig\nIrène, 2.0, 3, 2\nGaspard, 4, 2, 3",
        "Nom;Force;Dextérité;Vigueur\n;1 à 5;1 à 5;1 à 5\nIrène;2;3;2\nGaspard;4;2;3",
        f"Irène\tGaspard\n{BODY}\tForce 4, Dextérité 2, Vigueur 3",
        f'Nom : Irène, 34 ans\n{BODY}\nNom : "Gaspard"\nForce -> 4, Dex => 2, Vig 3',
        f"PNJ 1 : Irène\n{BODY}\nPNJ 2 : Gaspard\nFor/Dex/Vig : 4/2/3",
        f"Fiche d’Irène\n{BODY}\n\n== Gaspard ==\n{{|\n! For !! Dex !! Vig\n|-\n| 4 || 2 || 3\n|}}",
        f"# Mes PNJ\n\n## Irène\n{BODY}\n\n## Gaspard\n### Attributs\nFOR DEX VIG\n4 2 3",
    ],
)
def test_several_characters_stay_apart(text):
    assert [summary(one) for one in read(text)] == [
        {"name": "Irène", "attributs": "---232---"},
        {"name": "Gaspard", "attributs": "---423---"},
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Marco : Force 3, Bagarre 2\nLina Roy : Dextérité 4, Larcin 3",
        "Le gang :\n- Marco (costaud) – Force 3, Bagarre 2\n- Lina Roy – Dextérité 4, Larcin 3",
        "Marco\nForce 3, Bagarre 2\nÉquipement :\nclés\nLina Roy\nDextérité 4, Larcin 3",
        "\tMarco\tLina Roy\nForce\t3\t2\nBagarre\t2\t\nLarcin\t-\t3",
        "Marco\nForce 3, Bagarre 2\nNom : Lina Roy\nLarcin 3",
    ],
)
def test_short_profiles_stay_apart(text):
    assert [(one.file.sheet.name, one.file.sheet.competences) for one in read(text)] == [
        ("Marco", {"bagarre": 2}),
        ("Lina Roy", {"larcin": 3}),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "\tMental\tPhysique\tSocial\nPouvoir\t3\t2\t1\nFinesse\t2\t3\t2\nRésistance\t1\t4\t3",
        "Pouvoir Finesse Résistance\nMental ●●● ●● ●\nPhysique ●● ●●● ●●●●\nSocial ● ●● ●●●",
        "Mental : 3/2/1\nPhysique : 2/3/4\nSocial : 1/2/3",
    ],
)
def test_a_grid_with_only_its_titles(text):
    (found,) = read(f"Luc\n{text}")
    assert (summary(found), found.ignored) == ({"name": "Luc", "attributs": "321234123"}, ())


@pytest.mark.parametrize("rest", ["REPAIRE\nCave humide", "Lieux connus\n- Le Balto"])
def test_an_unknown_heading_ends_the_gear(rest):
    (found,) = read(f"{IRENE}Équipement\nLampe\n{rest}")
    assert summary(found) == BARE | {"equipement": ["Lampe"]}


@pytest.mark.parametrize(
    ("text", "doubted"),
    [
        (
            "Conduite 1 (dimanche), Médecine 2 (Urgences), Sport 1 (spé. Luge)",
            "Conduite (dimanche)",
        ),
        ("Atouts : Mentor 3 (perdu)", "Mentor 3 (perdu)"),
        ("Équipement\nLampe\nRepaire\nCave humide", "Repaire"),
        ("Lina\nLarcin 3", "Lina"),
    ],
)
def test_what_is_stored_on_a_guess_is_named(text, doubted):
    (guess,) = read(IRENE + text)[0].guesses
    assert f"« {doubted} »" in guess
    assert guess.count("«") == 1 + guess.count("« Nom : »")


def test_reading_one_character_names_the_others():
    game = registry.game("tenebres")
    reading = game.read_text(f"{IRENE}\nGaspard Roux\n{BODY}", game.book())
    assert reading.ignored == ("« Gaspard Roux » : c’est un autre personnage.",)


def test_what_keeps_its_starting_value_is_named():
    said = " ".join(read(IRENE + "Vice : Envie\nMédecine 3")[0].defaults)
    assert all(words in said for words in ("Moralité 7", "Aucune Vertu", "Science", "Aucun XP"))
    assert "Vice" not in said
    assert "Médecine" not in said


def test_an_orpheus_stat_block_suggests_its_game():
    text = """Maëlle Lecœur (Banshee, Sleeper)
Vertu : Espoir  Vice : Hâtive
Force 2, Endurance 2, Détermination 3
Compétences : Armes ●●, Tir 1
Approche : Empathie
Souillures : Pas de bras, pas de chocolat, Œil de mouche et Griffes
Aspirations :
- Dormir, enfin
Vitalité : 3/6
Rancœur : niveau 4, 2 points
Armes : Couteau
Atouts : Bibliothèque : Occulte 2
"""
    (found,) = imports.characters(text.encode(), any_stat_block=True)
    assert summary(found) == {
        "name": "Maëlle Lecœur",
        "shade": "banshee",
        "lament": "sleeper",
        "vertus": ["Espoir"],
        "vices": ["Hâtive"],
        "attributs": {"force": 2, "endurance": 2, "determination": 3},
        "competences": {"armes": 2, "tir": 1},
        "approche": "empathie",
        "souillures": ["pas_de_bras_pas_de_chocolat", "oeil_de_mouche", "griffes"],
        "aspirations": ["Dormir, enfin"],
        "vitalite": 6,
        "vitalite_points": 3,
        "rancoeur_total": 42,
        "equipement": ["couteau 1"],
        "atouts": ["bibliotheque 2 Occulte"],
    }


def test_a_crowd_is_refused_rather_than_cut_short():
    with pytest.raises(Refusal, match="plus de 100 profils"):
        read(f"Gaspard Roux\n{BODY}\n\n" * 101)
