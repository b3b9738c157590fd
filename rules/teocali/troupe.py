"""Ready-made heroes. Names and twists are Tablée's, not the kit's."""

from rules.troupe import Troupe


class TeocaliTroupe(Troupe):
    first_names = (
        *("Atl", "Citlali", "Ehecatl", "Huitzil", "Izel", "Mazatl", "Necalli", "Ollin", "Patli"),
        *("Quiahui", "Tonalli", "Xihuitl", "Yaotl", "Zolin"),
    )
    last_names = (
        *("Plume-de-Nuit", "Pluie-Lente", "Œil-de-Jade", "Pas-de-Cerf", "Fumée-Haute", "Eau-Vive"),
        *("Cœur-d’Orage", "Lune-Rousse", "Dent-de-Silex", "Vent-du-Col", "Feu-Couvert"),
        *("Aile-Grise", "Chant-d’Aube", "Racine-Amère"),
    )
    twists = (
        "A vu brûler son village, et en a gardé une braise.",
        "A appris vingt mots de la langue des Conquérants.",
        "Cherche sa sœur, emmenée vers la côte.",
        "A reçu en rêve un avertissement que les anciens refusent d’entendre.",
        "A épargné un ennemi, et ne sait pas encore si c’était une faute.",
        "Porte les dernières graines de sa vallée.",
    )
    strong_in = (("Aspects", 1), ("Acquis", 2))
