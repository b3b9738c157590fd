"""Ready-made heroes. Names and twists are Tablée's; a nickname suits any patrie."""

from rules.troupe import Troupe


class KaneTroupe(Troupe):
    first_names = (
        *("Alix", "Bénigne", "Claude", "Dominique", "Espérance", "Fauste", "Gaël", "Hyacinthe"),
        *("Irénée", "Jude", "Léonce", "Maxence", "Noël", "Olive", "Placide", "Romaric"),
        *("Sidoine", "Théodose"),
    )
    last_names = (
        *("Main-Froide", "Sans-Terre", "Brise-Fer", "la Tempête", "Œil-de-Suie", "Longue-Route"),
        *("Trompe-la-Mort", "la Braise", "Vent-Debout", "Cœur-de-Chêne", "le Corbeau", "Dur-Hiver"),
        *("Sans-Repos", "la Ronce", "Pas-de-Loup", "Fil-d’Acier"),
    )
    twists = (
        "Poursuit le même assassin depuis trois royaumes.",
        "A fait un serment sur une tombe, et compte le tenir.",
        "Rêve chaque nuit d’une cité que nulle carte ne montre.",
        "Sa tête est mise à prix dans deux ports.",
        "Ne croit pas au diable, mais l’a déjà croisé.",
        "Garde une amulette dont personne ne veut dire l’origine.",
    )
    strong_in = (("Traits", 2),)
