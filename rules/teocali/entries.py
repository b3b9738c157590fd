from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.catalogue import GLOSSAIRE, Entry, Kind
from rules.holdings import Boon, Holding, Written
from rules.state import Id, Label, Line, Rating, Ref


class Aspect(Entry):
    crise: Annotated[Label, Field(title="Crise")]
    danger: Annotated[Line, Field(title="Ce que la crise veut dire")]


class Acquis(Entry):
    aspect: Annotated[Id, Ref("aspects"), Field(title="Aspect proposé au jet")] = ""
    optional: Annotated[bool, Field(title="Seulement avec les Acquis non officiels")] = False

    def is_guess(self) -> bool:
        return super().is_guess() and not self.optional


class Grace(Boon):
    facette: Annotated[
        Label, Field(title="Facette", description="Le domaine dont elle relève.")
    ] = ""
    puissance: Annotated[Rating, Field(title="Puissance")] = 1


class Arme(Boon):
    letalite: Annotated[
        Rating, Field(title="Létalité", description="Les points de Corps qu’elle ôte.")
    ] = 1


class WrittenGrace(Written, Grace):
    pass


class WrittenArme(Written, Arme):
    pass


class Evenement(Entry):
    """Something that restores Aspects or wears them down."""

    aspects: Annotated[
        tuple[Id, ...], Ref("aspects"), Field(title="Aspects touchés", min_length=1, max_length=4)
    ]
    perte: Annotated[bool, Field(title="C’est une perte")] = False
    minimum: Annotated[Rating, Field(title="Points, au moins")] = 1
    maximum: Annotated[Rating, Field(title="Points, au plus")] = 1
    nightly: Annotated[bool, Field(title="Se produit à chaque nuit qui passe")] = False

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if not 1 <= self.minimum <= self.maximum:
            raise ValueError("les points partent de 1, et le minimum ne dépasse pas le maximum")
        return self


ASPECTS = Kind("aspects", "Aspects", "Aspect", Aspect, sorted=False, house=False)
ACQUIS = Kind("acquis", "Acquis", "Acquis", Acquis)
GRACES = Kind("graces", "Grâces", "Grâce", Grace)
ARMES = Kind("armes", "Armes", "arme", Arme)
EVENEMENTS = Kind("evenements", "Gains et pertes", "gain ou perte", Evenement, sorted=False)

KINDS = (ASPECTS, ACQUIS, GRACES, ARMES, EVENEMENTS, GLOSSAIRE)
HELD_GRACES = Holding(GRACES)
HELD_ARMES = Holding(ARMES)
