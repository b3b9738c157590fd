"""The blocks that do something: actions and rolls."""

from typing import Annotated, Literal

from rules.definitions.marks import (
    TONES,
    Amount,
    Block,
    Condition,
    Formula,
    Named,
    Names,
    Naming,
    Options,
    Piece,
    Sentence,
    Tone,
    Worked,
    Written,
    only,
    titled,
)
from rules.definitions.sheet import Values
from rules.state import Label, Labels, Line

Span = Literal["round", "fight", "scene", "hour", "night", "session", "chapter"]
SPANS = {
    "round": "Chaque nouveau tour de combat",
    "fight": "La fin d’un combat",
    "scene": "La fin d’une scène",
    "hour": "Des heures qui passent",
    "night": "Une nuit, ou des jours",
    "session": "La fin d’une séance",
    "chapter": "La fin d’un chapitre",
}
QUESTION_KINDS = {
    "number": "Un nombre",
    "tick": "Une case à cocher",
    "choice": "Un choix",
    "member": "Un champ ou une ligne de la fiche",
    "members": "Plusieurs champs ou lignes",
    "text": "Un texte",
    "target": "Une cible : un autre personnage ou un PNJ",
}
CHANGES = {
    "add": "Ajouter",
    "subtract": "Retirer",
    "spend": "Payer : refusé s’il n’y a pas assez",
    "set": "Mettre à",
}
DOERS = {
    "player": "Le joueur, ou le MJ",
    "gm": "Le MJ, sur un personnage",
    "table": "Le MJ, pour toute la table",
    "npc": "Les PNJ seulement",
}


class Question(Named):
    """Asked before a roll or an action. Formulas read the answer by its name."""

    help: Annotated[Line, titled("Précision")] = ""
    kind: Annotated[
        Literal["number", "tick", "choice", "member", "members", "text", "target"],
        titled("Réponse"),
        Labels(QUESTION_KINDS),
    ] = "number"
    when: Annotated[Condition, titled("Seulement si", "Sinon la réponse vaut 0, non ou rien.")] = ""
    min: Annotated[Amount, titled("Au moins", "−99, si rien n’est écrit."), only("number")] = ""
    max: Annotated[Amount, titled("Au plus"), only("number")] = ""
    start: Annotated[Written, titled("Au départ"), only("number", "tick", "choice", "text")] = ""
    options: Annotated[Options, titled("Choix"), only("choice")] = ()
    table: Annotated[
        Label, titled("Ou les lignes d’une table"), Naming(("tables",)), only("choice")
    ] = ""
    among: Annotated[
        Names, titled("Parmi"), Naming(("groups", "lists")), only("member", "members")
    ] = ()
    only_if: Annotated[
        Condition, titled("Ne proposer que ceux pour qui"), only("member", "members")
    ] = ""
    optional: Annotated[bool, titled("On peut n’en choisir aucun"), only("member")] = False
    hidden: Annotated[
        bool, titled("Ne pas la poser", "Un choix d’après le jet la change, ou un autre jet.")
    ] = False


class Effect(Piece):
    target: Annotated[
        Written,
        Worked("place"),
        titled("Quoi", "Un compteur, un champ, une liste, Arme.Munitions, Cible.PV."),
    ] = ""
    change: Annotated[
        Literal["add", "subtract", "spend", "set"], titled("Changement"), Labels(CHANGES)
    ] = "add"
    value: Annotated[Formula, titled("Combien", "Un nombre, des dés ou un texte.")] = "1"
    when: Annotated[Condition, titled("Seulement si")] = ""
    each: Annotated[
        Label,
        titled("Pour chaque ligne ou champ de", "« Quoi » nomme alors une colonne, ou Points."),
        Naming(("groups", "lists", "trackers", "questions")),
    ] = ""


Effects = Annotated[tuple[Effect, ...], titled("Effets", max_length=20)]


class Deed(Block):
    by: Annotated[Literal["player", "gm", "table", "npc"], titled("Qui"), Labels(DOERS)] = "player"
    requires: Annotated[Condition, titled("Possible si")] = ""
    questions: Annotated[tuple[Question, ...], titled("Questions", max_length=15)] = ()
    values: Values = ()
    effects: Effects = ()
    in_fight: Annotated[bool, titled("À proposer à son tour, en combat")] = False


class Action(Deed):
    on: Annotated[
        Literal["button", "start", "condition"] | Span,
        titled("Déclenchée par"),
        Labels(
            {
                "button": "Un bouton",
                "start": "L’entrée en jeu",
                "condition": "Sa condition, dès qu’elle devient vraie",
                **SPANS,
            }
        ),
    ] = "button"
    text: Annotated[
        Sentence, titled("Dans le journal", "Une formule s’écrit {entre accolades}.")
    ] = ""


class DiceGroup(Named):
    formula: Annotated[Formula, titled("Dés", "1d20 + Force, ou (Réserve)d6.")] = "1d6"


class Outcome(Named):
    when: Annotated[
        Condition, titled("Si", "La première issue qui tient l’emporte. Vide : sinon.")
    ] = ""
    tone: Annotated[Tone, titled("Ton"), TONES] = "plain"
    success: Annotated[bool, titled("Compte dans les chances de réussite")] = False
    text: Annotated[Sentence, titled("Texte", "Une formule s’écrit {entre accolades}.")] = ""
    effects: Effects = ()


class Offer(Named):
    """A choice after a roll. Its effects may change an answer; the outcome is then read again."""

    when: Annotated[Condition, titled("Proposé si", 'Issue = "Raté", par exemple.')] = ""
    effects: Effects = ()
    reroll: Annotated[Names, titled("Relancer"), Naming(("dice",))] = ()
    only_if: Annotated[Condition, titled("Seulement les dés pour qui", "Face < 6.")] = ""
    then: Annotated[
        Label,
        titled("Puis lancer", "Ses questions reprennent les réponses et les valeurs de même nom."),
        Naming(("rolls",)),
    ] = ""
    once: Annotated[bool, titled("Une seule fois par jet")] = True


class Roll(Deed):
    dice: Annotated[tuple[DiceGroup, ...], titled("Groupes de dés", min_length=1, max_length=6)] = (
        DiceGroup(name="Jet"),
    )
    result: Annotated[
        Formula, titled("Résultat affiché", "Le total du premier groupe, si rien n’est écrit.")
    ] = ""
    outcomes: Annotated[tuple[Outcome, ...], titled("Issues", max_length=20)] = ()
    offers: Annotated[tuple[Offer, ...], titled("Choix d’après le jet", max_length=8)] = ()
    hidden: Annotated[bool, titled("Sans bouton", "Il ne vient qu’à la suite d’un autre jet.")] = (
        False
    )
