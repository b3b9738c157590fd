"""The blocks that make a character and make it grow."""

from typing import Annotated, Literal

from rules.definitions.deeds import SPANS, Effects, Span
from rules.definitions.marks import (
    Amount,
    Block,
    Condition,
    Formula,
    Named,
    Names,
    Naming,
    Sentence,
    only,
    titled,
)
from rules.definitions.sheet import SHOWN
from rules.state import Int, Label, Labels, Line

Over = Annotated[Names, titled("Porte sur"), Naming(("groups", "fields", "lists"))]
METHODS = {
    "points": "Des points à dépenser",
    "array": "Des valeurs à répartir",
    "dice": "Un tirage aux dés",
}


class Step(Named):
    title: Annotated[Label, titled("Consigne", "« Répartissez ses approches ».")] = ""
    help: Annotated[Line, titled("Précision")] = ""
    blocks: Annotated[Names, titled("Contenu"), Naming(SHOWN)] = ()


class Budget(Block):
    """How some numbers, or some rows, are come by at creation."""

    over: Over = ()
    kind: Annotated[Literal["points", "array", "dice"], titled("Méthode"), Labels(METHODS)] = (
        "points"
    )
    when: Annotated[
        Condition, titled("Seulement si", "Pour laisser au joueur le choix de la méthode.")
    ] = ""
    total: Annotated[Amount, titled("Points à dépenser"), only("points")] = "0"
    cost: Annotated[
        Amount,
        titled(
            "Coût de chaque champ ou ligne",
            "En tout, et non pour un point de plus : Coût(Points). Si rien n’est écrit, "
            "1 par point au-dessus du départ, par case cochée ou par ligne.",
        ),
        only("points"),
    ] = ""
    exact: Annotated[bool, titled("Il faut tout dépenser"), only("points")] = True
    min: Annotated[Amount, titled("Points de chacun, au moins"), only("points")] = ""
    max: Annotated[Amount, titled("Points de chacun, au plus"), only("points")] = ""
    values: Annotated[
        tuple[Int, ...],
        titled("Valeurs", "Une par champ ; ceux qui restent gardent leur départ.", max_length=100),
        only("array"),
    ] = ()
    dice: Annotated[Formula, titled("Dés de chaque champ", "4d6kh3"), only("dice")] = ""
    in_order: Annotated[bool, titled("Dans l’ordre, sans échange"), only("dice")] = False


class Constraint(Named):
    requires: Annotated[Condition, titled("Il faut que")] = "VRAI"
    text: Annotated[Sentence, titled("Sinon, dire")] = ""
    stage: Annotated[
        Literal["creation", "always"],
        titled("Quand"),
        Labels({"creation": "À la création", "always": "Toujours"}),
    ] = "creation"
    strict: Annotated[
        bool,
        titled("Refuser ce qui l’enfreint en jeu", "Sinon la fiche le signale, et le MJ tranche."),
    ] = False


class Purchase(Block):
    """Raises a number, a die or a row's column, ticks a box, or adds a row."""

    over: Over = ()
    column: Annotated[
        Label,
        titled("Colonne à augmenter", "Pour une liste ; sans colonne, l’achat ajoute une ligne."),
        Naming(("columns",)),
    ] = ""
    currency: Annotated[Label, titled("Se paie en"), Naming(("trackers", "fields"))] = ""
    price: Annotated[
        Amount, titled("Prix", "Valeur et Points sont ceux d’avant l’achat : (Valeur + 1) × 2.")
    ] = "0"
    step: Annotated[Amount, titled("Gain")] = "1"
    cap: Annotated[Amount, titled("Jusqu’à la valeur")] = ""
    requires: Annotated[Condition, titled("Prérequis")] = ""
    once: Annotated[
        Span | Literal[""],
        titled("Une fois pour chacun, jusqu’à"),
        Labels({"": "Sans limite", **SPANS}),
    ] = ""
    effects: Annotated[Effects, titled("Autres effets")] = ()
