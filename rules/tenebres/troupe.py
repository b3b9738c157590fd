"""Ready-made mortals. Names and twists are Tablée's."""

from rules.troupe import Troupe


class TenebresTroupe(Troupe):
    first_names = (
        *("Alex", "Billie", "Charlie", "Dominique", "Eden", "Fred", "Gaby", "Hao", "Isa", "Jo"),
        *("Kim", "Lou", "Morgan", "Noor", "Oli", "Pat", "Robin", "Sacha", "Toni", "Val", "Yaël"),
    )
    last_names = (
        *("Vasseur", "Mercier", "Belkacem", "Ferreira", "Lenoir", "Traoré", "Rosenfeld", "Tran"),
        *("Castellan", "Le Goff", "Marek", "Santini", "Aubry", "Weiss", "Perrin", "Sorel"),
    )
    twists = (
        "Laisse une lumière allumée depuis novembre.",
        "Reçoit encore des messages d’un numéro résilié.",
        "A une explication rationnelle pour tout, ou presque.",
        "Il lui manque trois heures d’une nuit de l’an dernier.",
        "Ne descend plus à la cave, et ne dit pas pourquoi.",
        "A vu la même silhouette sur trois photos de famille.",
    )
    strong_in = (("Compétences", 2), ("Attributs", 1))
