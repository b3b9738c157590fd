from typing import Annotated, Literal, Self

from pydantic import Field, field_validator

from rules.book import Book
from rules.draft import new_id
from rules.records import Audience, Record, Sheet
from rules.scene import Scene
from rules.sos.entries import Kit, Mastery, Small, Spread
from rules.sos.rulings import SosRulings
from rules.state import AS_ID, Counter, Id, Int, Label, Line, Name, Prose, Ref, Short, State, Undo

XP_PER_ADVANCE = 7
MAX_DETTE = 3
MAX_USES = 99
_LISTS = (
    "actions_saisies",
    "augmentations",
    "dettes",
    "afflictions",
    "equipement",
    "bonus",
    "specialistes",
    "fouilles",
)

Harm = Annotated[Literal["physique", "mentale"], AS_ID]
Role = Literal["eclaireur", "guide", "intendant"]
ROLES: dict[Role, str] = {"eclaireur": "Éclaireur", "guide": "Guide", "intendant": "Intendant"}


class Item(State):
    ref: Id = Field(default_factory=new_id)


class Dette(Item):
    envers: Annotated[Name, Field(title="Envers")]
    """The creditor's last known name, which outlives the link."""
    personnage: Annotated[Id, Undo.LOOSE] = ""
    score: Annotated[Int, Field(title="Dette", ge=0, le=MAX_DETTE), Undo.COUNTER] = 0
    raison: Annotated[Line, Field(title="Raison")] = ""


class Affliction(Item):
    nom: Name
    nature: Harm = "physique"


class Gear(Kit, Item):
    usages: Annotated[Small, Field(title="Usages"), Undo.COUNTER] = 0
    maximum: Small = 0
    """An armour's uses when new. An object that has run out has `MAX_USES`, to stay counted."""
    livret: bool = False
    """Came with the archetype, and goes if a draft changes archetype."""

    @classmethod
    def new(cls, kit: Kit) -> Self:
        maximum = kit.usages if kit.nature == "armure" else 0
        return cls(**kit.dump(), maximum=maximum)

    @property
    def counted(self) -> bool:
        return self.nature not in ("objet", "arme") or self.usages > 0 or self.maximum > 0

    @property
    def capacity(self) -> int:
        """The maximum worth showing, or 0."""
        return 0 if self.maximum == MAX_USES and self.nature != "armure" else self.maximum

    def with_uses(self, uses: int) -> Self:
        ran_out = self.nature in ("objet", "arme") and self.counted and not uses
        return self.but(usages=uses, maximum=self.capacity or (MAX_USES if ran_out else 0))


class Bonus(Item):
    """A passing +1 or −1, for the next roll or until the scene ends."""

    source: Name
    valeur: Annotated[Int, Field(ge=-5, le=5)] = 1
    duree: Literal["jet", "scene"] = "jet"


class Hired(Item):
    metier: Annotated[Id, Ref("specialistes"), Field(min_length=1)]
    nom: Label = ""


class TypedMove(Item):
    """An action that the player copied from a booklet. With a catalogue id, it fills that in."""

    nom: Name
    texte: Prose = ""
    caracteristique: Annotated[Id, Ref("caracteristiques")] = ""
    succes: Prose = ""
    mitige: Prose = ""
    echec: Prose = ""
    emprunt: bool = False


class Augmentation(Item):
    action: Id
    condition: Name


class Search(Item):
    """How often a place was searched. The unnamed place is forgotten when the scene ends."""

    lieu: Label = ""
    nombre: Annotated[Counter, Field(title="Nombre de fouilles")] = 1


class SosSheet(Sheet):
    concept: Annotated[Label, Field(title="Concept")] = ""
    archetype: Annotated[Id, Ref("archetypes")] = ""
    caracteristiques: Spread = Spread()
    penchant: Annotated[Id, Ref("penchants")] = ""
    actions: Annotated[tuple[Id, ...], Ref("actions"), Short] = ()
    actions_saisies: Annotated[tuple[TypedMove, ...], Short] = ()
    action_de_maitrise: Mastery = Mastery()
    """Typed by the player where the booklet has none."""
    augmentations: Annotated[tuple[Augmentation, ...], Short] = ()
    dettes: Annotated[tuple[Dette, ...], Short] = ()

    richesse: Annotated[Counter, Field(title="Richesse")] = 2
    maitrise: Annotated[Counter, Field(title="Maîtrise")] = 1
    xp: Annotated[Counter, Field(title="XP")] = 0
    """A running total, so that a rollover undoes like any other step."""
    progressions: Counter = 0
    """Advances taken."""
    afflictions: Annotated[tuple[Affliction, ...], Short] = ()
    equipement: Annotated[tuple[Gear, ...], Short] = ()
    bonus: Annotated[tuple[Bonus, ...], Short] = ()
    specialistes: Annotated[tuple[Hired, ...], Short] = ()
    fouilles: Annotated[tuple[Search, ...], Short] = ()

    @field_validator(*_LISTS, mode="before")
    @classmethod
    def _numbered(cls, value: object) -> object:
        """Lines typed without a `ref` get their rank, so that a file always reads the same."""
        if not isinstance(value, list):
            return value
        return [
            {"ref": f"ligne_{rank}", **line} if isinstance(line, dict) else line
            for rank, line in enumerate(value, start=1)
        ]

    @property
    def xp_track(self) -> int:
        return self.xp % XP_PER_ADVANCE

    @property
    def advances(self) -> int:
        """Earned and not yet taken."""
        return self.xp // XP_PER_ADVANCE - self.progressions

    def uses(self, nature: str) -> int:
        return sum(item.usages for item in self.equipement if item.nature == nature)


class Presages(Record):
    """The GM's tokens. Players see one taken or spent, but never the count."""

    record_kind = "presages"
    one_per_table = True

    jetons: Annotated[Counter, Field(title="Sombres présages")] = 0

    def audience(self) -> Audience:
        return "gm"

    def title(self) -> str:
        return "Sombres présages"

    def contents(self) -> list[str]:
        return [f"Jetons : {self.jetons}"]

    def describe(self, before: Self | None) -> list[str]:
        return [f"de {before.jetons if before else 0} à {self.jetons}"]


class Voyage(Record):
    """The perilous journey under way, if `trajet` is set."""

    record_kind = "voyage"
    one_per_table = True

    trajet: Id = ""
    destination: Label = ""
    rations: Small = 0
    roles: dict[Role, Id] = {}
    resultats: dict[Role, Int] = {}

    def title(self) -> str:
        return "Voyage périlleux"

    def contents(self) -> list[str]:
        return [self.destination] if self.trajet else ["Terminé"]

    def without_links(self) -> tuple[Self, str]:
        if not self.trajet:
            return type(self)(), ""
        return type(self)(), "Elle ne dit pas qui tenait quel rôle : le voyage est à recommencer."


SosBook = Book[SosRulings]
SosScene = Scene[SosSheet, SosRulings]
