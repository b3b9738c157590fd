from sheets.demo.seeding import Demo


def seed(demo: Demo) -> None:
    demo.open("Les Chambres froides")
    maud = demo.add(
        "Maud Kerlan",
        {
            "concept": "Régulatrice au SAMU",
            "shade": "banshee",
            "horreurs": ["wail"],
            "lament": "skimmer",
        },
        "Le liftier de l’hôtel Bellerive connaît mon nom.",
    )
    demo.add(
        "Idris Valmont",
        {
            "concept": "Pompier",
            "shade": "poltergeist",
            "horreurs": ["helter_skelter"],
            "lament": "sleeper",
        },
    )
    salome = demo.add(
        "Salomé Ruiz",
        {
            "concept": "Coursière",
            "shade": "wisp",
            "horreurs": ["unearthly_repose"],
            "lament": "skimmer",
        },
    )
    victor = demo.add(
        "Victor Lemay",
        {
            "concept": "Veilleur de nuit",
            "shade": "haunter",
            "horreurs": ["inhabit"],
            "lament": "sleeper",
        },
    )
    demo.act("vitalite", salome, de=3)
    demo.act("rancoeur", victor, de=6)
    demo.act("blesser", victor, type="letal", nombre=3)
    demo.act("blesser", maud, type="contondant", nombre=5)
    demo.act("vitalite", maud, de=-1)
