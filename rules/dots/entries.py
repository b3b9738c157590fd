from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.catalogue import Entry, Kind
from rules.modifiers import Modifier
from rules.prerequisites import Requirement
from rules.state import Label, Labels, Name, Rating, Short

Group = Literal["physique", "mental", "social"]
GROUPS: dict[Group, tuple[str, str]] = {
    "physique": ("Physiques", "Physiques"),
    "mental": ("Mentaux", "Mentales"),
    "social": ("Sociaux", "Sociales"),
}
"""Each group's heading over attributes, and over skills."""


class Trait(Entry):
    group: Annotated[Group, Field(title="Groupe")]
    suggestions: Annotated[tuple[Name, ...], Short, Field(title="Spécialités suggérées")] = ()


class Atout(Entry):
    group: Annotated[Label, Field(title="Famille")] = "Maison"
    levels: Annotated[tuple[Rating, ...], Field(title="Niveaux", min_length=1, max_length=10)] = (
        1,
    )
    requires: Annotated[Requirement | None, Field(title="Prérequis")] = None
    modifiers: Annotated[tuple[Modifier, ...], Short, Field(title="Modificateurs")] = ()
    repeatable: Annotated[bool, Field(title="Peut être pris plusieurs fois")] = False
    label: Annotated[Label, Field(title="Précision demandée (par exemple : Langue)")] = ""
    creation_only: Annotated[bool, Field(title="À la création seulement")] = False
    usage: Annotated[
        Literal["", "scene", "seance", "chapitre"],
        Labels({"": "Sans limite", "scene": "Scène", "seance": "Séance"}),
        Field(title="Utilisable une fois par"),
    ] = ""

    @model_validator(mode="after")
    def _rising_levels(self) -> Self:
        if self.levels[0] < 1 or list(self.levels) != sorted(set(self.levels)):
            raise ValueError("les niveaux partent de 1 au moins et vont en croissant")
        return self


ATTRIBUTS = Kind("attributs", "Attributs", "attribut", Trait, sorted=False, house=False)
COMPETENCES = Kind("competences", "Compétences", "compétence", Trait)
ATOUTS = Kind("atouts", "Atouts", "atout", Atout)
