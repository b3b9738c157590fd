import tomllib
from pathlib import Path

from sheets.demo.seeding import Demo


def seed(demo: Demo) -> None:
    party = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    demo.open("L’Immeuble de la rue Morte")
    judith = demo.add(
        "Judith Arnal",
        party["judith"],
        "Le locataire du sixième est mort en 1987. Il paie toujours son loyer.",
    )
    bastien = demo.add("Bastien Roche", party["bastien"])
    awa = demo.add("Awa Diallo", party["awa"])
    elie = demo.add("Élie Mancini", party["elie"])
    demo.act("temps", unite="seance", xp=7)
    demo.act("acheter", judith, cle="competences.occulte")
    demo.act("arme", judith, id="pistolet_semi_automatique")
    demo.act("arme", judith, id="matraque")
    demo.act("armure", judith, id="gilet_en_kevlar")
    demo.act("objet", judith, nom="Lampe torche", competence="investigation", bonus=1)
    demo.act("objet", awa, nom="Trousse d’urgence", competence="medecine", bonus=2)
    demo.act("arme", bastien, id="poing_americain")
    demo.add_acquaintance("Madame Roux", "Concierge depuis 1979")
    tenant = demo.add_npc("Le Locataire", camp="adversaire", reserve=True, ligne="Sixième gauche")
    shadow = demo.add_npc("L’Ombre du palier", camp="adversaire", reserve=True)
    demo.add_encounter("Le sixième étage", [tenant], [shadow])
    demo.act("moralite", elie, de=-1)
    demo.act("derangement", elie, id="fixation", label="le registre des locataires", moralite=6)
    demo.act("etendu", judith, nom="Retrouver les anciens baux", objectif=10, intervalle="1 heure")
    demo.act("blesser", bastien, type="letal", nombre=2)
    demo.act("blesser", bastien, type="contondant", nombre=5)
    demo.act("blesser", judith, type="letal", nombre=1)
    demo.act("blesser", judith, type="contondant", nombre=2)
    demo.act("volonte", judith, de=-2)
    demo.act("volonte", awa, de=-1)
    demo.act("jet", judith, titre="Percevoir", dice="10 8 3 6 1 9")
