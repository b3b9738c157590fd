from rules.rulings import Rulings, fixed_guess, setting

_BLANK = "Quand le livret ne dit rien"
_PLAY = "En jeu"


class SosRulings(Rulings):
    livrets_exemple: bool = setting(
        False,
        "Livrets d’exemple (non officiels)",
        "Archétypes",
        origin="assumed",
        unofficial=True,
        help="Remplit les cinq archétypes d’un contenu écrit pour Tablée, qui n’est pas celui "
        "de l’auteur. Un livret saisi par le MJ passe avant.",
    )

    minimum_caracteristique: int = setting(
        -1, "Caractéristique minimale", _BLANK, origin="assumed", low=-3, high=0
    )
    maximum_caracteristique: int = setting(
        2, "Caractéristique maximale", _BLANK, origin="assumed", high=3
    )
    total_caracteristiques: int = setting(
        3, "Total des caractéristiques", _BLANK, origin="assumed", low=-5, high=15
    )
    nombre_actions: int = setting(2, "Actions de départ, au plus", _BLANK, origin="assumed", high=6)
    richesse: int = setting(2, "Richesse de départ", _BLANK, origin="assumed")
    maitrise: int = setting(1, "Maîtrise de départ", _BLANK, origin="assumed")
    points_dette: int = setting(
        3, "Points de Dette de départ, au plus", _BLANK, origin="assumed", high=30
    )

    afflictions: int = setting(2, "Afflictions qui mettent hors combat", _PLAY, low=1, high=10)
    aide_reprend_xp: bool = setting(
        True, "Un 6− rattrapé par un allié perd son XP", _PLAY, origin="assumed"
    )
    aide_reprend_effets: str = fixed_guess(
        "Les autres effets d’un 6− rattrapé", "sont annulés aussi", _PLAY
    )
    jet_aidable: str = fixed_guess("On peut aider", "le dernier jet d’un allié, une fois", _PLAY)
    plancher_dette: str = fixed_guess("Une Dette à 0 qui devrait baisser", "reste à 0", _PLAY)
    compte_fouilles: str = fixed_guess(
        "Les fouilles d’un lieu se comptent", "par personnage", _PLAY
    )
    roles_voyage: str = fixed_guess("En voyage, un personnage tient", "un seul rôle", _PLAY)
    portee_intendant: str = fixed_guess("Le jet de l’intendant vaut", "pour chaque voyageur", _PLAY)
    bonus_specialiste: int = setting(2, "Bonus d’un spécialiste", _PLAY, high=5)
    xp_specialiste: bool = setting(
        False, "Le 6− d’un spécialiste donne 1 XP", _PLAY, origin="assumed"
    )
    rations_perdues: int = setting(
        1, "Rations perdues sur un 6− de l’intendant", _PLAY, origin="assumed", high=10
    )

    seuil_actions: int = setting(
        4,
        "Actions à avoir pour se diversifier",
        "Progression",
        high=12,
        help="Avant cela, ni augmentation ni action d’un autre livret.",
    )
    nombre_augmentations: int = setting(
        1, "Augmentations (+1 à une action), au plus", "Progression", high=10
    )
    nombre_emprunts: int = setting(3, "Actions d’un autre livret, au plus", "Progression", high=12)
    plafond: int = setting(
        3, "Plafond d’une caractéristique, même augmentée", "Progression", low=1, high=6
    )
