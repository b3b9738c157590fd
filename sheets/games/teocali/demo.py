from typing import Any

from sheets.demo.seeding import Demo


def _hero(concept: str, aspects: tuple[int, ...], **more: Any) -> dict[str, Any]:
    rated = dict(zip(("corps", "sens", "ame", "respect"), aspects, strict=True))
    return {"concept": concept, "tribu": "Ahema", "aspects": rated, **more}


def _grace(name: str, facette: str, puissance: int, text: str) -> list[dict[str, Any]]:
    return [{"name": name, "facette": facette, "puissance": puissance, "text": text}]


def seed(demo: Demo) -> None:
    demo.open("Les Jours sans nom")
    demo.act("regler", reglage="acquis_suggeres", valeur="true")
    demo.act("regler", reglage="tabou_2", valeur="Laisser mourir le feu sacré")
    demo.act("regler", reglage="tabou_3", valeur="Mentir aux anciens")
    citlali = demo.add(
        "Citlali",
        _hero(
            "Gardienne du feu",
            (4, 5, 7, 5),
            acquis={"invoquer": 4, "savoir": 3, "soigner": 2, "se_deplacer": 2},
            oa=8,
            graces_libres=_grace("Souffle de braise", "Feu", 3, "Une haleine qui embrase."),
            armes_libres=[{"name": "Couteau d’obsidienne", "letalite": 1}],
            principes="Ne refuser à personne une place près du feu.",
        ),
        "Les étrangers ont demandé trois fois le chemin du temple.",
    )
    tenoch = demo.add(
        "Tenoch",
        _hero(
            "Sentinelle du col",
            (7, 5, 4, 5),
            acquis={"combattre": 4, "commander": 2, "se_deplacer": 3},
            oa=4,
            graces_libres=_grace("Poing de basalte", "Terre", 2, "La main devient pierre."),
            armes_libres=[{"name": "Massue à lames", "letalite": 3}],
        ),
    )
    itzel = demo.add(
        "Itzel",
        _hero(
            "Guide des marais",
            (5, 7, 4, 3),
            acquis={"observer": 3, "survivre": 3, "tirer": 3, "se_deplacer": 3},
            oa=5,
            graces_libres=_grace("Voile de brume", "Eau", 1, "Le brouillard se lève."),
            armes_libres=[{"name": "Propulseur", "letalite": 2}],
        ),
    )
    yaotl = demo.add(
        "Yaotl",
        _hero("Voix du conseil", (4, 4, 6, 7), acquis={"convaincre": 4, "ruser": 3}, oa=3),
    )
    demo.act("apprendre", citlali, gm=True, id="soigner", motif="Une saison chez la guérisseuse")
    demo.add_npc(
        "Arquebusier", visible=True, camp="adversaire", pnj_pugnacite=4, pnj_constitution=5
    )
    demo.add_acquaintance("Xochitl", "Guérisseuse du village", "allie")
    captain = demo.add_npc(
        "Le Capitaine", camp="adversaire", reserve=True, ligne="Cherche le temple"
    )
    scout = demo.add_npc("L’Éclaireur", camp="adversaire", reserve=True)
    demo.add_encounter("Le gué", [captain], [scout])
    demo.act("evenement", itzel, id="fatigue", points=2)
    demo.act("degats", tenoch, points=3)
    demo.act("tabou", tenoch, rang=1, temoin=False)
    demo.act("tabou", yaotl, rang=3, temoin=True)
    demo.act("evenement", citlali, id="horreur", points=2)
    demo.act("oa", citlali, de=-3)
    demo.act("test", itzel, aspect="sens", acquis="se_deplacer", dice="2 5 6 1 4 3 3 6")
