from typing import Any

from sheets.demo.seeding import Demo


def _hero(concept: str, patrie: str, traits: tuple[int, ...], **more: Any) -> dict[str, Any]:
    rated = dict(zip(("force", "adresse", "instinct", "volonte"), traits, strict=True))
    return {"concept": concept, "patrie": patrie, "traits": rated, **more}


def _avantage(name: str, text: str, target: str, when: str) -> dict[str, Any]:
    return {
        "name": name,
        "text": text,
        "modifiers": [{"target": target, "amount": 2, "when": when}],
    }


def seed(demo: Demo) -> None:
    demo.open("La Lande aux pendus")
    sailor = _avantage("Pied marin", "Dix ans de course.", "adresse", "sur un pont ou un gréement")
    faith = _avantage("Foi d’airain", "Un psaume pour chaque horreur.", "volonte", "face au Mal")
    tracker = _avantage("Œil de braconnier", "La lande lui parle.", "instinct", "sur une piste")
    prudence = demo.add(
        "Prudence Harrow",
        _hero(
            "Corsaire repentie",
            "Angleterre",
            (7, 10, 9, 8),
            avantages=["lutteur_hors_pair"],
            avantages_libres=[sailor],
            equipement="Rapière de Tolède, main-gauche, deux pistolets à rouet.",
        ),
        "Le pendu du carrefour portait la bague de mon frère.",
    )
    josiah = demo.add(
        "Josiah Thorne",
        _hero(
            "Prédicateur errant",
            "Écosse",
            (8, 8, 8, 10),
            avantages_libres=[faith],
            equipement="Bâton ferré, bible de Genève.",
        ),
    )
    gunther = demo.add(
        "Gunther Falk",
        _hero(
            "Lansquenet sans solde",
            "Saint-Empire",
            (10, 8, 7, 9),
            avantages=["lutteur_hors_pair"],
            equipement="Espadon, cuirasse cabossée, dés pipés.",
        ),
    )
    ysabeau = demo.add(
        "Ysabeau de Bré",
        _hero(
            "Braconnière",
            "France",
            (6, 10, 10, 8),
            avantages_libres=[tracker],
            equipement="Arbalète, collets, dague.",
        ),
    )
    demo.act("progresser", prudence, gm=True, id="volonte", motif="La nuit de la crypte")
    demo.act("encaisser", josiah, dice="2 4")
    demo.act("fin_du_combat", josiah)
    demo.act("pnj_creer", profil="second_couteau", nom="Brigand", visible=True)
    hangman = demo.add_npc("Le Gibetier", profil="ennemi_majeur", ennemi_majeur_volonte=10)
    demo.add_acquaintance("Mère Agathe", "Tient le relais de la lande", "allie")
    hound = demo.add_npc("Le Dogue", profil="animal", camp="adversaire", reserve=True)
    demo.add_encounter("Le carrefour", [hangman], [hound])
    demo.act("fureur", gunther)
    demo.act("encaisser", gunther)
    demo.act("encaisser", ysabeau, mains_nues=True, dice="3 3")
    demo.act("encaisser", prudence, coup_de_maitre=True, dice="1 4")
    demo.act("test", ysabeau, valeur="instinct", prouesse=True, dice="5 2")
