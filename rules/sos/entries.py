"""The catalogue. A move's outcomes are data, so a table's own moves work like the book's."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from rules.catalogue import Entry, Kind
from rules.modifiers import Modifier
from rules.state import AS_ID, Id, Int, Label, Labels, Line, Name, Prose, Ref, Short, State

Effect = Literal[
    "maitrise",
    "richesse",
    "bonus",
    "bonus_scene",
    "bonus_groupe",
    "malus",
    "faveur",
    "faveur_scene",
    "presage",
    "affliction_mentale",
    "coup",
    "riposte",
    "esquive",
    "munition",
    "stock",
    "ration",
    "soin_physique",
    "soin_mental",
    "pression",
    "dette_cible",
    "troc_1",
    "troc_2",
]
EFFECTS: dict[Effect, str] = {
    "maitrise": "Maîtrise +1",
    "richesse": "Richesse +1",
    "bonus": "+1 au prochain jet",
    "bonus_scene": "+1 pour la scène",
    "bonus_groupe": "+1 au prochain jet de tout le groupe",
    "malus": "−1 au prochain jet",
    "faveur": "Le MJ peut donner +1 au prochain jet",
    "faveur_scene": "Le MJ peut donner +1 pour la scène",
    "presage": "Sombre présage +1",
    "affliction_mentale": "Une affliction mentale",
    "coup": "Une affliction physique, ou l’armure s’use",
    "riposte": "L’adversaire peut riposter",
    "esquive": "Pas de riposte",
    "munition": "Une munition, à distance",
    "stock": "Stock −1",
    "ration": "Ration +1",
    "soin_physique": "Soigne une affliction physique",
    "soin_mental": "Soigne une affliction mentale",
    "pression": "Un jet d’Agir sous la pression",
    "dette_cible": "La Dette de la cible baisse de 1",
    "troc_1": "Échange un bien, à 1 Richesse de moins",
    "troc_2": "Échange un bien, à 2 Richesses de moins",
}

Nature = Literal["objet", "arme", "armure", "munitions", "rations", "sac", "stock"]
NATURES: dict[Nature, str] = {
    "objet": "Objet",
    "arme": "Arme",
    "armure": "Armure",
    "munitions": "Munitions",
    "rations": "Rations",
    "sac": "Sac de voyage",
    "stock": "Stock",
}
Reach = Literal["", "contact", "proche", "allonge", "distance"]
REACHES: dict[Reach, str] = {
    "contact": "Contact",
    "proche": "Proche",
    "allonge": "Allonge",
    "distance": "Distance",
}

Score = Annotated[Int, Field(ge=-3, le=5)]
Small = Annotated[Int, Field(ge=0, le=99)]
Effects = Annotated[tuple[Effect, ...], Field(max_length=10), Labels({**EFFECTS})]
_NATURE = Labels({"sac": NATURES["sac"]})
_CHOOSERS = Labels({"joueur": "Le joueur", "cible": "La cible", "mj": "Le MJ"})
_RULES = Labels(
    {
        "arme": "Se joue avec une arme",
        "fouille": "−1 par fouille du même lieu",
        "voyage": "Rôle d’un voyage périlleux",
        "aide": "Relève le jet d’un allié",
        "mise": "Ajoute la Richesse dépensée",
    }
)
_SERVICES = Labels(
    {
        "service": "Ne laisse rien dans l’équipement",
        "reparation": "Répare une armure",
        "soin_physique": EFFECTS["soin_physique"],
        "soin_mental": EFFECTS["soin_mental"],
    }
)


class Pick(State):
    text: Annotated[Line, Field(title="Choix", min_length=1)]
    effects: Annotated[Effects, Field(title="Effets")] = ()


class Outcome(State):
    text: Annotated[Prose, Field(title="Ce qui arrive")] = ""
    effects: Annotated[Effects, Field(title="Effets")] = ()
    options: Annotated[tuple[Pick, ...], Field(title="Choix", max_length=12)] = ()
    picks: Annotated[Int, Field(title="Nombre de choix", ge=1, le=6)] = 1
    chooser: Annotated[Literal["joueur", "cible", "mj"], Field(title="Qui choisit"), _CHOOSERS] = (
        "joueur"
    )
    held: Annotated[bool, Field(title="Questions à garder pour la scène")] = False


class Outcomes(State):
    succes: Annotated[Outcome, Field(title="Sur 10+")] = Outcome()
    mitige: Annotated[Outcome, Field(title="Sur 7-9")] = Outcome()
    echec: Annotated[Outcome, Field(title="Sur 6−")] = Outcome()


class Move(Outcomes, Entry):
    """With no archetype, everybody has it. With a text and no stat, it is used without a roll."""

    archetype: Annotated[Id, Ref("archetypes"), Field(title="Archétype")] = ""
    caracteristique: Annotated[Id, Ref("caracteristiques"), Field(title="Caractéristique")] = ""
    cible: Annotated[bool, Field(title="Peut viser un autre personnage")] = False
    stock: Annotated[
        Small, Field(title="Stock dépensé", description="Usages de stock que l’action consomme.")
    ] = 0
    modifiers: Annotated[tuple[Modifier, ...], Short, Field(title="Modificateurs")] = ()
    regle: Annotated[
        Literal["", "arme", "fouille", "voyage", "aide", "mise"],
        Field(title="Règle spéciale"),
        _RULES,
    ] = ""
    variantes: Annotated[
        dict[Id, Outcomes],
        Field(title="Variantes", description="D’autres issues : « pj » contre un autre joueur."),
    ] = {}
    """Other outcomes: `pj` against a player's character, or one set per role of a journey."""

    other_titles: ClassVar = {
        "text": ("Déclencheur",),
        "caracteristique": ("Carac",),
        "succes": ("10+",),
        "mitige": ("7-9",),
        "echec": ("6-",),
    }

    @property
    def blank(self) -> bool:
        """Only its name is known: the rest is in a booklet that nobody has typed."""
        return not (self.text or self.caracteristique or self.regle or self.modifiers)

    @property
    def rolled(self) -> bool:
        return bool(self.caracteristique or self.regle) or self.blank

    @property
    def heals(self) -> bool:
        results = [
            outcome
            for one in (self, *self.variantes.values())
            for outcome in (one.succes, one.mitige, one.echec)
        ]
        lists = [one.effects for one in results]
        lists += [pick.effects for one in results for pick in one.options]
        return any("soin_physique" in one or "soin_mental" in one for one in lists)

    def part_of(self) -> tuple[str, str] | None:
        return ("archetypes", self.archetype) if self.archetype else None


class Spread(State):
    combativite: Annotated[Score, Field(title="Combativité")] = 0
    entregent: Annotated[Score, Field(title="Entregent")] = 0
    eveil: Annotated[Score, Field(title="Éveil")] = 0
    foi: Annotated[Score, Field(title="Foi")] = 0
    sang_froid: Annotated[Score, Field(title="Sang-froid")] = 0

    def of(self, stat: str) -> int:
        return int(getattr(self, stat))

    def scores(self) -> list[int]:
        return [self.of(stat) for stat in STAT_NAMES]


STAT_NAMES = {id: str(field.title) for id, field in Spread.model_fields.items()}


class Mastery(State):
    nom: Annotated[Label, Field(title="Nom de l’Action de maîtrise")] = ""
    texte: Annotated[Prose, Field(title="Effet de l’Action de maîtrise")] = ""
    cout: Annotated[Small, Field(title="Coût en Maîtrise")] = 1


class Kit(State):
    """A piece of starting gear."""

    nom: Annotated[Name, Field(title="Nom")]
    nature: Annotated[Nature, AS_ID, Field(title="Nature"), _NATURE] = "objet"
    portee: Annotated[Reach, AS_ID, Field(title="Portée")] = ""
    mots_cles: Annotated[Line, Field(title="Mots-clés")] = ""
    usages: Annotated[
        Small, Field(title="Usages", description="Combien de fois il sert, si cela se compte.")
    ] = 0
    valeur: Annotated[Small, Field(title="Valeur", description="En Richesse, pour le troc.")] = 0


class Increase(State):
    """+1 to a stat, for one move and under one condition."""

    action: Annotated[Id, Ref("actions"), Field(title="Action", min_length=1)]
    condition: Annotated[Label, Field(title="Condition", min_length=1)]


class Archetype(Entry):
    """A booklet. Whatever it leaves empty falls back on the rulings."""

    repartitions: Annotated[
        tuple[Spread, ...],
        Field(
            title="Répartitions",
            description="Les jeux de caractéristiques au choix du joueur.",
            max_length=8,
        ),
    ] = ()
    penchants: Annotated[
        tuple[Id, ...], Ref("penchants"), Field(title="Sombres penchants", max_length=20)
    ] = ()
    action_de_maitrise: Annotated[Mastery, Field(title="Action de maîtrise")] = Mastery()
    actions: Annotated[
        tuple[Id, ...], Ref("actions"), Field(title="Actions du livret", max_length=12)
    ] = ()
    """Once given, the built-in actions that it leaves out are no longer the booklet's."""
    actions_imposees: Annotated[
        tuple[Id, ...], Ref("actions"), Field(title="Actions acquises d’office", max_length=12)
    ] = ()
    nombre_actions: Annotated[
        Small | None,
        Field(
            title="Actions de départ", description="Leur nombre. Vide, le réglage de la table vaut."
        ),
    ] = None
    richesse: Annotated[Small | None, Field(title="Richesse de départ")] = None
    maitrise: Annotated[Small | None, Field(title="Maîtrise de départ")] = None
    points_dette: Annotated[
        Small | None,
        Field(
            title="Points de Dette", description="À répartir entre ses compagnons, à la création."
        ),
    ] = None
    equipement: Annotated[tuple[Kit, ...], Field(title="Équipement", max_length=20)] = ()
    augmentations: Annotated[
        tuple[Increase, ...],
        Field(
            title="Augmentations proposées",
            description="+1 à une action, dans une circonstance précise.",
            max_length=8,
        ),
    ] = ()


class Specialist(Entry):
    action: Annotated[
        Id,
        Ref("actions"),
        Field(title="Action", description="Celle qu’il lance pour vous.", min_length=1),
    ]


class Article(Entry):
    prix: Annotated[Small, Field(title="Prix en Richesse")] = 1
    rayon: Annotated[Name, Field(title="Rayon", description="Sa rubrique au marché.")] = "Divers"
    nature: Annotated[Nature, Field(title="Nature"), _NATURE] = "objet"
    portee: Annotated[Reach, Field(title="Portée")] = ""
    mots_cles: Annotated[Line, Field(title="Mots-clés")] = ""
    usages: Annotated[
        Small, Field(title="Usages", description="Combien de fois il sert, si cela se compte.")
    ] = 0
    service: Annotated[
        Literal["", "service", "reparation", "soin_physique", "soin_mental"],
        Field(title="Service", description="Ce que l’achat fait aussitôt."),
        _SERVICES,
    ] = ""
    specialiste: Annotated[
        Id,
        Ref("specialistes"),
        Field(title="Spécialiste engagé", description="Celui que cet achat met à votre service."),
    ] = ""

    other_titles: ClassVar = {
        "name": ("Objet",),
        "prix": ("Coût", "Richesse"),
        "rayon": ("Catégorie",),
        "mots_cles": ("Tags", "Étiquettes"),
    }


STATS = Kind("caracteristiques", "Caractéristiques", "Caractéristique", Entry, house=False)
ARCHETYPES = Kind("archetypes", "Archétypes", "Archétype", Archetype)
MOVES = Kind("actions", "Actions", "Action", Move, sorted=False)
PENCHANTS = Kind("penchants", "Sombres penchants", "Sombre penchant", Entry)
SPECIALISTS = Kind("specialistes", "Spécialistes", "Spécialiste", Specialist)
ARTICLES = Kind("articles", "Articles du marché", "Article", Article, sorted=False)

KINDS = (STATS, ARCHETYPES, MOVES, PENCHANTS, SPECIALISTS, ARTICLES)
