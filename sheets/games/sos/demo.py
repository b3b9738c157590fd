from rules.sos.entries import STAT_NAMES
from rules.state import Json
from sheets.demo.seeding import Demo


def _sheet(
    archetype: str, scores: tuple[int, ...], penchant: str, actions: list[str], owed: Json
) -> Json:
    return {
        "archetype": archetype,
        "caracteristiques": dict(zip(STAT_NAMES, scores, strict=True)),
        "penchant": penchant,
        "actions": actions,
        "dettes": [
            {"envers": name, "score": score, "raison": reason}
            for name, (score, reason) in owed.items()
        ],
    }


_PARTY = {
    "Gaspard Loup": _sheet(
        "homme_d_arme",
        (2, -1, 1, 0, 1),
        "colere",
        ["rempart", "seul_contre_tous"],
        {
            "Ysolde": (2, "Sa flèche a arrêté la goule de Vaudrey."),
            "Anselme": (1, "Il a recousu ma jambe sans rien demander."),
        },
    ),
    "Ysolde": _sheet(
        "tueur_de_monstre",
        (1, -1, 2, 0, 1),
        "desespoir",
        ["grand_voyageur", "pister"],
        {
            "Gaspard Loup": (1, "Il a porté le corps de mon frère."),
            "Perrine": (2, "Elle a payé mon amende au prévôt."),
        },
    ),
    "Anselme": _sheet(
        "medecin_de_la_peste",
        (-1, 1, 2, 0, 1),
        "orgueil",
        ["soigneur", "ouvrir_le_corps"],
        {"Perrine": (3, "Elle me fournit des corps, et se tait.")},
    ),
    "Perrine": _sheet(
        "pilleur_de_tombe",
        (0, 1, 2, -1, 1),
        "avarice",
        ["expertise_des_pieges", "doigts_de_fee"],
        {
            "Gaspard Loup": (2, "Il a coupé la corde, au gibet."),
            "Ysolde": (1, "Elle m’a retrouvée sous l’éboulis."),
        },
    ),
}
_NOTES = {"Gaspard Loup": "Le sonneur de Vaudrey ment : la cloche a sonné toute seule."}


def seed(demo: Demo) -> None:
    demo.open("La Route des cendres")
    demo.act("regler", reglage="livrets_exemple", valeur="true")
    gaspard, ysolde, anselme, perrine = (
        demo.add(name, sheet, _NOTES.get(name, "")) for name, sheet in _PARTY.items()
    )
    for id, xp in ((gaspard, 4), (ysolde, 2), (anselme, 7), (perrine, 1)):
        demo.act("xp", id, gm=True, de=xp)
    demo.add_acquaintance("Frère Odon", "Garde le dernier puits", "allie")
    ferryman = demo.add_npc("Le Passeur", reserve=True, ligne="Se fait payer d’avance")
    beast = demo.add_npc("La Bête des cendres", profil="monstre", reserve=True)
    demo.add_encounter("Le bac", [ferryman], [beast])
    demo.act("richesse", gaspard, de=1)
    demo.act("acheter", perrine, article="eclaireur")
    demo.act("lancer", anselme, action="prier_son_dieu", dice="1 3")
    demo.act("lancer", anselme, action="faire_face_a_l_horreur", dice="5 4")
    demo.act("encaisser", gaspard)
    demo.act("encaisser", gaspard)
    demo.act("encaisser", gaspard, armure=False, nom="Côtes cassées")
    demo.act("lancer", ysolde, action="monter_au_combat", dice="1 3")
