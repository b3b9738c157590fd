"""The words that a stat block may use: labels, and the names in a table's catalogue."""

import re
from collections.abc import Iterable, Mapping

from rules.catalogue import Catalogue, Entry, Kind
from rules.files.figures import EMPTY, FULL, Traits
from rules.statblocks.prose import BRACKETS
from rules.text import slug

Labels = Mapping[str, str]
"""By field, the slugs that announce it, parted by spaces."""

SECTIONS: Labels = {
    "traits": "attributs attribut attributes caracteristiques caracteristique caracs carac stats "
    "statistiques traits trait competences competence skills skill talents connaissances aptitudes "
    "attributs_et_competences autres_traits valeurs_derivees traits_derives attributs_derives "
    "derives secondaires traits_secondaires valeurs_calculees corps esprit",
    "specialites": "specialites specialite specialisations specialisation spe spes spec "
    "specialties specialities specialty specialites_de_competence",
    "atouts": "atouts atout merits merit avantages avantage merites merite style_de_combat "
    "styles_de_combat fighting_style fighting_styles",
    "armes": "armes arme armement attaques attaque weapons weapon attacks weapons_attacks "
    "armes_attaques armes_et_attaques",
    "equipement": "equipement equipements materiel equipment gear possessions inventaire objets "
    "objet affaires armes_et_equipement armes_equipement equipement_et_armes",
    "story": "description descriptions historique historiques histoire background backgrounds bg "
    "biographie bio passe apparence portrait personnalite caractere psychologie notes note "
    "remarques remarque citation citations quote secret secrets motivation motivations relations "
    "interpretation conseils_d_interpretation conseils_de_jeu conseils roleplay presentation "
    "resume recit prelude history appearance personality storytelling_hints roleplaying_hints "
    "accroches comportement signes_particuliers notes_du_mj famille amis "
    "ennemis enfance liens anecdotes notes_de_jeu note_de_jeu",
    # Their lines look like traits: « Disciplines : Vigueur 2 », « Jets : Bagarre 6 ».
    "foreign": "disciplines discipline dons arcanes spheres pouvoirs contrats rituels numina "
    "groupements groupement groupements_de_des jets jet jets_courants reserves_de_des "
    "dice_pools dice_pool pools prerequis objectifs achats achats_prevus a_acheter bonus malus "
    "modificateurs defauts handicaps flaws faiblesses depenses depenses_d_xp progression",
}
PHRASES: Labels = {
    "name": "nom name nom_du_personnage nom_complet nom_et_prenom nom_prenom prenom_et_nom "
    "identite character_name",
    "first_name": "prenom",
    "title": "fiche fiche_de_personnage feuille_de_personnage fiche_de_perso fiche_du_personnage "
    "fiche_personnage fiche_de_pnj fiche_pnj fiche_technique personnage perso pnj pj npc profil "
    "character character_sheet",
    "concept": "concept",
    "wounds": "blessures blessure wounds degats_subis",
    "game": "jeu systeme game",
    "aside": "joueur joueuse joueur_euse player chronique chronicle campagne age faction groupe "
    "nom_du_joueur nom_de_la_joueuse nom_de_la_chronique "
    "nom_du_groupe group_name sexe genre poids yeux cheveux nationalite profession metier "
    "occupation surnom alias date_de_naissance naissance origine residence conteur conteuse mj",
}
FIGURES: Labels = {
    "volonte": "volonte willpower vol volonte_max volonte_permanente",
    "volonte_points": "volonte_actuelle volonte_restante volonte_temporaire points_de_volonte",
    "volonte_depensee": "volonte_depensee",
    "sante": "sante health pv points_de_vie niveaux_de_sante",
    "defense": "defense defence def",
    "initiative": "initiative init initiative_mod mod_d_initiative modificateur_d_initiative",
    "vitesse": "vitesse speed deplacement",
    "taille": "taille size",
    "xp": "experience xp px exp points_d_experience xp_restants xp_restant xp_disponibles "
    "xp_disponible experience_restante experience_disponible",
}
COLUMNS: Labels = {
    "level": "niveau niveaux niv rang valeur score points pts total cout rating dots level",
    "detail": "precision detail details",
    "comment": "effet effets commentaire commentaires",
    "stat": "des degats dommages damage portee range chargeur munitions type quantite qte prix",
    # The official sheet's row titles.
    "row": "pouvoir puissance finesse resistance power",
}
_GROUP = re.compile(r"(?:^|_)(?:mentale?s?|mentaux|physiques?|physical|sociale?s?|sociaux)(?=_|$)")
_STYLE = re.compile(r"(?i)^(?:styles? de combat|fighting styles?)\W*")
_LONGEST_NAME = 130
_FIGURED = re.compile(f"[+{FULL}{EMPTY}]")
"""What a slug would drop, though « Armes ●● » is no heading and « Astuce + Calme » no name."""


class Words:
    """`rated` are the kinds whose entries take a rating, attributes first."""

    def __init__(
        self,
        catalogue: Catalogue,
        rated: Iterable[Kind[Entry]],
        others: Iterable[Kind[Entry]],
        labels: tuple[Labels, Labels, Labels],
        aliases: Mapping[str, tuple[str, ...]],
        game_names: str,
    ) -> None:
        """`labels` adds a game's own sections, phrases and figures."""
        self.rated = [kind.id for kind in rated]
        self.sections, self.phrases, self.figures = (
            {*common, *own}
            for common, own in zip((SECTIONS, PHRASES, FIGURES), labels, strict=True)
        )
        self._fields = {
            word: field
            for table in (COLUMNS, SECTIONS, PHRASES, FIGURES, *labels)
            for field, words in table.items()
            for word in words.split()
        }
        self._game_names = game_names.split()
        self._announced: dict[str, str] = {}
        self._entries: dict[str, dict[str, Entry]] = {}
        self._names: dict[str, Traits] = {}
        self._found: dict[tuple[str, str], Entry | None] = {}
        for id in [*self.rated, *(kind.id for kind in others)]:
            entries = {one.id: one for one in catalogue.all(catalogue.kind(id), hidden=True)}
            names = {
                one.id: (one.name, *one.aliases, *aliases.get(one.id, ()))
                for one in entries.values()
            }
            self._entries[id] = entries
            self._names[id] = Traits(names, short=entries if id == self.rated[0] else ())

    def field(self, label: str) -> str:
        """What a label announces. « Mental » alone is a `group` of whatever list it is in."""
        if len(label) > _LONGEST_NAME:
            return ""
        if label not in self._announced:
            self._announced[label] = self._field(label)
        return self._announced[label]

    def _field(self, label: str) -> str:
        label = BRACKETS.sub("", label)
        if _FIGURED.search(label):
            return ""
        word = slug(label)
        if word in self._fields:
            return self._fields[word]
        bare = _GROUP.sub("", word).strip("_")
        if word and not bare:
            return "group"
        numbered = re.fullmatch("(?:pnj|pj|personnage)_(?:n_)?[0-9]+", word)
        return "title" if numbered else self._fields.get(bare, "")

    def find(self, kind: str, name: str) -> Entry | None:
        if kind not in self._names or len(name) > _LONGEST_NAME or _FIGURED.search(name):
            return None
        if (kind, name) not in self._found:
            id = self._names[kind].find(_STYLE.sub("", name))
            self._found[kind, name] = self._entries[kind].get(id or "")
        return self._found[kind, name]

    def kind(self, name: str) -> str:
        """Which of the rated kinds has this name, if any."""
        return next((kind for kind in self.rated if self.find(kind, name)), "")

    def attributes_of(self, label: str) -> list[str]:
        """The names under « Mental », in the sheet's order: Pouvoir, Finesse, Résistance."""
        group = _GROUP.search(slug(label))
        if not group or self.field(label) not in ("group", "traits"):
            return []
        start = group[0].strip("_")[:3]
        entries = self._entries[self.rated[0]].values()
        return [one.name for one in entries if getattr(one, "group", "").startswith(start)]

    def is_attribute(self, name: str) -> bool:
        return self.kind(name) == self.rated[0]

    def takes_figure(self, name: str) -> bool:
        if "(" in name and not self.kind(name):
            return False
        return bool(self.kind(name)) or self.field(name) in self.figures

    def known(self, name: str) -> bool:
        return self.takes_figure(name) or any(self.find(kind, name) for kind in self._names)

    def is_game(self, name: str) -> bool:
        """The game's own name, which heads many sheets."""
        return slug(name) in self._game_names

    def is_layout(self, name: str) -> bool:
        """A word that only arranges the others, such as a column's title."""
        if self.kind(name):
            return False
        return self.field(name) in ("level", "row", "group", "traits") or slug(name) in (
            "et",
            "and",
        )

    def segments(self, text: str) -> list[str]:
        """« Pouvoir Force » or « Animaux Armes à feu » cut into names; none if a word is left."""
        parts, found = text.split(), []
        if len(parts) > 60 or "+" in text:
            return []
        while parts:
            for size in range(min(6, len(parts)), 0, -1):
                name = " ".join(parts[:size])
                if slug(parts[size - 1]) and (self.takes_figure(name) or self.is_layout(name)):
                    break
            else:
                return []
            found.append(name)
            parts = parts[size:]
        return found
