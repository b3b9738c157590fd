"""What the editor calls each collection, and which settings a form shows before its fold."""

from dataclasses import dataclass

from rules.definitions import deeds, growth, sheet
from rules.definitions.definition import Definition, Lesson, Profile, Stat
from rules.definitions.marks import Option, Piece


@dataclass(frozen=True)
class Noun:
    name: str
    indefinite: str
    purpose: str = ""
    example: str = ""
    icon: str = ""
    several: bool = False
    """Its form takes a list of names."""

    @property
    def adding(self) -> str:
        return f"Ajouter {self.indefinite}"


NOUNS: dict[type[Piece], Noun] = {
    Definition: Noun("Réglages du jeu", "", "ce qui vaut pour toutes les fiches"),
    sheet.Group: Noun(
        "Groupe de champs",
        "un groupe de champs",
        "ce que le joueur remplit sur sa fiche",
        "Caractéristiques",
        "star",
    ),
    sheet.Field: Noun(
        "Champ", "un champ", "le joueur le remplit", "Force, Adresse, Ruse", several=True
    ),
    sheet.Value: Noun(
        "Valeur calculée", "une valeur", "la fiche la tient à jour toute seule", "Défense", "scales"
    ),
    sheet.Table: Noun(
        "Table", "une table", "un résultat par mot ou par intervalle", "Bonus aux dégâts", "menu"
    ),
    sheet.Tracker: Noun(
        "Compteur", "un compteur", "ce qui monte et descend en jeu", "Points de vie", "drop"
    ),
    sheet.List: Noun("Liste", "une liste", "des lignes que le joueur ajoute", "Armes", "bag"),
    deeds.Roll: Noun("Jet", "un jet", "des dés, leurs issues et leurs chances", "Test", "d6"),
    deeds.Action: Noun(
        "Action", "une action", "elle change la fiche, sans issue à lire", "Repos", "flame"
    ),
    growth.Step: Noun(
        "Étape de création", "une étape", "une page de la création guidée", "Identité", "pen"
    ),
    growth.Budget: Noun(
        "Budget de création",
        "un budget",
        "des points, des valeurs à répartir ou un tirage",
        "Points de caractéristiques",
        "give",
    ),
    growth.Constraint: Noun(
        "Contrainte", "une contrainte", "ce qu’une fiche doit respecter", "Charge maximale", "lock"
    ),
    growth.Purchase: Noun(
        "Achat", "un achat", "la progression, et son prix", "Caractéristique", "stairs"
    ),
    sheet.Section: Noun(
        "Section", "une section", "ce que l’écran et le PDF montrent ensemble", "Combat", "sheet"
    ),
    sheet.Alert: Noun("Alerte", "une alerte", "un état à ne pas manquer", "À bout", "flag"),
    Profile: Noun("Profil de PNJ", "un profil", "une fiche courte, pour le MJ", "Sbire", "people"),
    Lesson: Noun("Leçon", "une leçon", "une règle, en quelques lignes", "Lancer les dés", "book"),
    sheet.Item: Noun(
        "Entrée du catalogue", "une entrée", "le joueur la choisit", "Épée", several=True
    ),
    sheet.Column: Noun("Colonne", "une colonne"),
    sheet.TableRow: Noun("Ligne", "une ligne", example="1-3", several=True),
    sheet.Bonus: Noun("Modificateur", "un modificateur"),
    deeds.Question: Noun("Question", "une question", example="Difficulté"),
    deeds.DiceGroup: Noun("Groupe de dés", "un groupe de dés"),
    deeds.Outcome: Noun("Issue", "une issue", example="Critique"),
    deeds.Offer: Noun("Choix d’après le jet", "un choix", example="Relancer"),
    deeds.Effect: Noun("Effet", "un effet"),
    Stat: Noun("Valeur", "une valeur", example="Points de vie, Défense", several=True),
    Option: Noun("Choix", "un choix", several=True),
}
_COLUMN = Noun("Colonne", "une colonne", "chaque ligne en a une case", "Poids, Prix", several=True)
_SLOT = Noun("Case", "une case", example="Légère, Grave", several=True)


def noun_of(model: type[Piece], collection: str | int = "") -> Noun:
    if model is sheet.Field and collection == "columns":
        return _COLUMN
    return _SLOT if collection == "slots" else NOUNS[model]


COVER = ("name", "tagline", "palette", "frieze", "credit", "licence", "licence_url")
SETTINGS = ("subtitle", "initiative", "fallen", "guard")

BREAK = "|"
"""Starts a new row."""
_FRONT: dict[type[Piece], str] = {
    sheet.Group: "name look help fields",
    sheet.Field: "name short kind | min max start table options required | help",
    sheet.Value: "name help formula min max rounding | signed main",
    sheet.Table: "name columns rows",
    sheet.Tracker: "name short kind | min max start slots | shape help | shared main",
    sheet.List: "name singular help columns values entries free",
    sheet.Item: "name cells requires help modifiers",
    sheet.Column: "name kind",
    sheet.Bonus: "target amount",
    sheet.Section: "name tab blocks rolls actions",
    sheet.Alert: "name tone when text",
    deeds.Roll: "name help questions dice outcomes offers effects",
    deeds.Action: "name on by | help requires questions effects",
    deeds.Question: "name kind start among table options",
    deeds.DiceGroup: "name formula",
    deeds.Outcome: "name tone when success",
    deeds.Offer: "name when effects reroll then",
    deeds.Effect: "target change value",
    growth.Step: "name title help blocks",
    growth.Budget: "name kind over total min max cost exact values dice in_order",
    growth.Constraint: "name stage requires text strict",
    growth.Purchase: "name currency over column price cap requires",
    Profile: "name stats rolls attack initiative fallen",
    Stat: "name start tracker",
    Lesson: "name text",
    Option: "name",
}


def arranged(model: type[Piece], *, inline: bool) -> tuple[list[str], list[str]]:
    """The settings that are always shown, in order; then all the others."""
    if model is Definition:
        return list(SETTINGS), []
    front = _FRONT[model].split()
    rest = [name for name in model.model_fields if name not in (*front, "id")]
    rest.sort(key=lambda name: name == "assumed")
    if model is sheet.Value and inline:
        return ["name", "formula"], [name for name in (*front[3:], "help", *rest) if name != BREAK]
    return front, rest
