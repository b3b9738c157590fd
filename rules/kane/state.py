from typing import Annotated

from pydantic import Field

from rules.book import Book
from rules.grants import GrantedSheet
from rules.holds import Link
from rules.kane.entries import WrittenAvantage
from rules.kane.rulings import KaneRulings
from rules.scene import Scene
from rules.state import Counter, Id, Int, Label, Prose, Ratings, Ref, Short, Undo


class KaneSheet(GrantedSheet):
    trackers = frozenset({"destin_depense", "blessures_fraiches"})

    concept: Annotated[Label, Field(title="Concept")] = ""
    patrie: Annotated[Label, Field(title="Patrie")] = ""
    equipement: Annotated[Prose, Field(title="Armes et équipement")] = ""
    traits: Annotated[Ratings, Ref("traits")] = {}
    """Unwounded."""
    avantages: Annotated[tuple[Id, ...], Ref("avantages"), Short] = ()
    avantages_libres: Annotated[tuple[WrittenAvantage, ...], Short] = ()

    destin_accorde: Annotated[Int, Field(title="Destin accordé"), Undo.COUNTER] = 0
    """What the GM added to the starting reserve."""
    destin_depense: Annotated[Counter, Field(title="Destin dépensé")] = 0
    """Spent rather than left, so that a full reserve follows the rulings."""
    blessures: Annotated[Counter, Field(title="Blessures anciennes")] = 0
    """From past fights: each weighs on Endurance and on every Trait."""
    blessures_fraiches: Annotated[Counter, Field(title="Blessures fraîches")] = 0
    """From this fight: each weighs on Endurance only."""
    sonne: Annotated[Counter, Field(title="État sonné")] = 0
    convalescence: Annotated[Counter, Field(title="Jours de convalescence")] = 0
    """Days towards the next healed wound."""
    fureur: bool = False
    tient_prise: bool = False
    subit_prise: bool = False
    prise: Link = Link()
    """The other side of the hold, where Tablée knows it."""
    hors_de_combat: bool = False
    epargne: bool = False
    """Spared by Destin, and out of reach of a coup de grâce for the scene."""
    mort: bool = False

    @property
    def wounds(self) -> int:
        return self.blessures + self.blessures_fraiches

    @property
    def standing(self) -> bool:
        return not (self.hors_de_combat or self.mort)


KaneBook = Book[KaneRulings]
KaneScene = Scene[KaneSheet, KaneRulings]
