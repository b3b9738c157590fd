from typing import Any

from sheets.demo.seeding import Demo

_ATTRIBUTS = (
    "force",
    "dexterite",
    "endurance",
    "intelligence",
    "astuce",
    "determination",
    "presence",
    "manipulation",
    "calme",
)


def _agent(
    attributs: str, specialites: dict[str, str], atouts: dict[str, int], **more: Any
) -> dict[str, Any]:
    """`atouts` are keyed by id, or by « id:label »."""
    picks = [(*key.partition(":")[::2], level) for key, level in atouts.items()]
    return more | {
        "attributs": dict(zip(_ATTRIBUTS, map(int, attributs.split()), strict=True)),
        "specialites": [{"competence": id, "label": label} for id, label in specialites.items()],
        "atouts": [{"id": id, "label": label, "niveau": level} for id, label, level in picks],
    }


_MAUD = _agent(
    "2 2 2 3 3 2 2 2 3",
    {"empathie": "Mensonges", "medecine": "Premiers secours", "persuasion": "Au téléphone"},
    {
        "ancre": 2,
        "bon_sens": 3,
        "observateur_attentif": 1,
        "allies:Urgences": 2,
        "sens_du_danger": 2,
    },
    concept="Régulatrice au SAMU",
    vertus=["Patience"],
    vices=["Curiosité"],
    aspirations=["Retrouver l’appel qu’elle a manqué", "Dormir sans radio", "Libérer le Liftier"],
    competences={
        "empathie": 3,
        "medecine": 3,
        "persuasion": 3,
        "investigation": 2,
        "occulte": 2,
        "sports": 2,
        "discretion": 1,
        "science": 2,
        "informatique": 2,
        "expression": 2,
        "conduite": 1,
        "erudition": 1,
    },
    formation=["occulte", "sports"],
    shade="banshee",
    approche="empathie",
    horreurs=["wail", "forebode"],
    lament="skimmer",
    souillures=["noir_parler", "oreilles_de_chauve_souris", "griffes"],
)
_IDRIS = _agent(
    "4 2 3 2 2 3 2 1 2",
    {"armes": "Haches", "sports": "Escalade", "intimidation": "Menaces directes"},
    {"bete_de_somme": 2, "coriace": 2, "demolisseur": 1, "ami_pour_la_vie:Noé": 3, "mutuelle": 2},
    concept="Pompier rescapé",
    vertus=["Courage"],
    vices=["Colère"],
    aspirations=["Savoir qui a mis le feu", "Revoir sa caserne", "Ne plus perdre personne"],
    competences={
        "armes": 3,
        "bagarre": 4,
        "sports": 3,
        "intimidation": 3,
        "artisanats": 2,
        "conduite": 2,
        "medecine": 2,
        "survie": 2,
        "science": 1,
        "larcin": 1,
        "entregent": 1,
    },
    formation=["science", "bagarre"],
    shade="poltergeist",
    approche="bagarre",
    horreurs=["helter_skelter", "congeal"],
    lament="sleeper",
    souillures=["brute", "poings_marteaux", "peau_de_herisson"],
    equipement=[{"arme": "hache_de_pompier"}, {"nom": "Corde", "note": "Trente mètres"}],
)
_SALOME = _agent(
    "1 4 2 2 3 2 3 2 2",
    {"larcin": "Crochetage", "conduite": "Deux-roues", "subterfuge": "Diversion"},
    {
        "reflexes_fulgurants": 2,
        "leste": 2,
        "tour_de_passe_passe": 2,
        "contacts:Coursiers, portiers": 2,
        "voile": 2,
    },
    concept="Coursière pressée",
    vertus=["Loyauté"],
    vices=["Hâte"],
    aspirations=[
        "Rembourser son frère",
        "Entrer au dernier étage d’Orpheus",
        "Passer une nuit à l’Opéra",
    ],
    competences={
        "larcin": 3,
        "conduite": 3,
        "sports": 3,
        "discretion": 3,
        "subterfuge": 3,
        "connaissance_de_la_rue": 3,
        "entregent": 2,
        "persuasion": 2,
        "occulte": 1,
        "bagarre": 1,
    },
    formation=["occulte", "sports"],
    shade="wisp",
    approche="larcin",
    horreurs=["unearthly_repose", "storm_wending"],
    lament="skimmer",
    souillures=["degingande", "peau_de_cameleon", "dard"],
    equipement=[{"arme": "taser"}, {"nom": "Jeu de crochets"}],
)
_VICTOR = _agent(
    "2 2 2 3 3 3 1 2 3",
    {
        "tir": "Pistolets",
        "investigation": "Scènes de crime",
        "artisanats": "Réparations de fortune",
    },
    {
        "repaire": 2,
        "memoire_eidetique": 2,
        "indomptable": 2,
        "artefact:Lampe-tempête": 1,
        "sommeil_lourd": 3,
    },
    concept="Veilleur de nuit",
    vertus=["Prudence"],
    vices=["Pessimisme"],
    aspirations=["Écrire à sa fille", "Cartographier l’hôtel Bellerive", "Voir un lever de soleil"],
    competences={
        "tir": 3,
        "investigation": 3,
        "artisanats": 3,
        "connaissance_de_la_rue": 3,
        "occulte": 3,
        "erudition": 3,
        "discretion": 2,
        "science": 2,
        "sports": 1,
        "animaux": 1,
    },
    formation=["erudition", "tir"],
    shade="haunter",
    approche="connaissance_de_la_rue",
    horreurs=["inhabit", "witch_s_nimbus"],
    lament="sleeper",
    souillures=["enracine", "carapace", "yeux_mobiles"],
    equipement=[
        {"arme": "revolver_leger", "degainee": True, "tirees": 2},
        {"nom": "Passe de l’hôtel"},
    ],
)


def _haunt(demo: Demo) -> None:
    """A ghost of Maud's nature to free, and Spectres that the GM keeps for later."""
    demo.act("regler", reglage="horreurs_exemple", valeur="true")
    ghost = demo.add_npc("Le Liftier", profil="blip", visible=True, ligne="Fantôme de l’ascenseur")
    demo.act("pnj_nature", ghost, vertu="Patience", vice="Orgueil")
    demo.act("pnj_entrave", ghost, texte="La clé de la chambre 312", etat="revelee")
    demo.act("pnj_entrave", ghost, texte="Une lettre jamais remise à sa sœur")
    diver = demo.add_npc("Le Plongeur", profil="spectre", texte="Il ne quitte jamais le bassin.")
    demo.act("pnj_attaque", diver, nom="Gaffe rouillée", score=6, degats=1)
    demo.act("pnj_attaque", diver, nom="Étreinte", score=7, degats=0)
    drowned = demo.add_npc("Le Noyé", profil="spectre", reserve=True)
    demo.add_acquaintance("Odile Marchal", "Agente de liaison", "allie", profil="vivant")
    demo.add_acquaintance("Hélène Vasseur", "Directrice de l’hôtel Bellerive", profil="vivant")
    bather = demo.add_npc("La Baigneuse", profil="spectre", reserve=True, ligne="Attend sous l’eau")
    demo.add_encounter("Le grand bassin", [diver, drowned], [bather])


def seed(demo: Demo) -> None:
    demo.open("Les Chambres froides")
    maud = demo.add("Maud Kerlan", _MAUD, "Le liftier de l’hôtel Bellerive connaît mon nom.")
    idris = demo.add("Idris Valmont", _IDRIS)
    salome = demo.add("Salomé Ruiz", _SALOME)
    victor = demo.add("Victor Lemay", _VICTOR)

    demo.act("temps", unite="chapitre", xp=12)
    for id in (maud, idris, salome, victor):
        demo.act("miser", id)
    demo.act("crucible_ecrire", maud, texte="L’Équipe de nuit")
    demo.act("crucible_prendre", maud, id="lien_empathique")
    demo.act(
        "crucible_prendre",
        salome,
        id="harcelement_mediatique",
        note="Une journaliste les suit depuis l’affaire de la piscine.",
    )
    demo.act(
        "crucible_prendre", victor, id="sanctuaire", note="Une ancienne laverie, quai des Brumes."
    )
    demo.act("acheter", maud, cle="competences.tir")
    demo.act("ajouter_arme", maud, arme="pistolet_leger")

    _haunt(demo)
    for id in (maud, idris, salome):
        demo.act("projeter", id)
    demo.act("rancoeur", victor, de=6)
    demo.act("degats", victor, gm=True, type="letal", nombre=3)
    demo.act("donner", idris, cible=salome, points=3)
    demo.act("degats", maud, type="contondant")
    demo.act(
        "jet", maud, dice="7", attribut="astuce", trait="empathie", coches=["specialite_mensonges"]
    )
