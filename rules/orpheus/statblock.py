"""What an Orpheus stat block says in its own words."""

import re

from rules.catalogue import Entry
from rules.files.figures import is_none
from rules.orpheus.entries import ARMES, HORREURS, LAMENTS, SHADES, SOUILLURES
from rules.orpheus.state import POINTS_PER_NIVEAU, OrpheusSheet
from rules.statblocks import gauges, gear
from rules.statblocks.items import Item
from rules.statblocks.profile import HIGHEST, IMPOSSIBLE, LONGEST_LABEL, Profile
from rules.statblocks.prose import has_verb, is_prose, parted, pieces
from rules.statblocks.vocabulary import Vocabulary

_CHOICES = {"shade": "shades", "lament": "laments", "approche": "competences"}
_MOST_ANCHORS = 10
_LONGEST_ASPIRATION = 300
_POINTS = re.compile(r"(?i)([0-9]{1,2}) ?(?:points?|pts?)|points? ?:? ?([0-9]{1,2})")


class OrpheusVocabulary(Vocabulary):
    whose = "d’Orpheus"
    names = "orpheus"
    kinds = (SHADES, LAMENTS, HORREURS, SOUILLURES, ARMES)
    # Players bring the names of the World of Darkness, whose traits these are.
    aliases = {
        "force": ("Strength",),
        "dexterite": ("Dexterity",),
        "endurance": ("Vigueur",),
        "astuce": ("Wits",),
        "determination": ("Résolution", "Resolve"),
        "calme": ("Composure", "Sang-froid"),
        "animaux": ("Animal Ken",),
        "armes": ("Armes blanches", "Mêlée", "Weaponry"),
        "artisanats": ("Crafts",),
        "bagarre": ("Brawl",),
        "conduite": ("Drive",),
        "connaissance_de_la_rue": ("Expérience de la rue", "Sagesse de la rue", "Streetwise"),
        "discretion": ("Stealth",),
        "empathie": ("Empathy",),
        "entregent": ("Socialize",),
        "erudition": ("Academics",),
        "informatique": ("Computer",),
        "investigation": ("Enquête",),
        "larcin": ("Larceny",),
        "medecine": ("Medicine",),
        "occulte": ("Occultisme", "Occult"),
        "politique": ("Politics",),
        "sports": ("Athlétisme", "Athletics"),
        "survie": ("Survival",),
        "tir": ("Armes à feu", "Firearms"),
    }
    lists = {
        "horreurs": "horreurs horreur horrors",
        "souillures": "souillures souillure stains",
        "aspirations": "aspirations aspiration",
    }
    phrases = {
        "vertus": "vertu vertus virtue",
        "vices": "vice vices",
        "shade": "shade ombre",
        "lament": "lament lamentation",
        "approche": "approche",
    }
    figures = {
        "vitalite": "vitalite vitality niveau_de_vitalite vitalite_niveau "
        "vitalite_permanente vitalite_max",
        "vitalite_points": "points_de_vitalite vitalite_actuelle vitalite_points "
        "vitalite_temporaire",
        "rancoeur": "rancoeur spite niveau_de_rancoeur rancoeur_niveau rancoeur_permanente",
        "rancoeur_points": "points_de_rancoeur rancoeur_points rancoeur_temporaire",
        "beats": "beats beat",
    }

    def read(self, profile: Profile, field: str, label: str, text: str) -> None:
        if field in _CHOICES:
            gear.choice(profile, _CHOICES[field], field, label, text)
        elif field == "aspirations":
            _aspirations(profile, text, listed=bool(label))
        elif field in ("vertus", "vices"):
            _anchors(profile, field, f"{label} : {text}", text)
        else:
            for entry, notes, passage in gear.entries(profile, field, text):
                profile.add_once(field, entry.id, passage)
                profile.comment(entry.name, ", ".join(notes))

    def read_figure(self, profile: Profile, field: str, item: Item, passage: str) -> None:
        value, out_of = gauges.two_figures(item) or (-1, None)
        if out_of is not None and not re.search("[0-9]", item.figure):
            out_of = None  # The empty dots of a printed row.
        if field == "rancoeur_points" and out_of == POINTS_PER_NIVEAU:
            out_of = None
        highest = POINTS_PER_NIVEAU - 1 if field == "rancoeur_points" else HIGHEST
        if not 0 <= value <= highest or (out_of or 0) > HIGHEST:
            profile.set_aside(passage, IMPOSSIBLE)
            return
        if out_of is None:
            profile.set(field, value, passage)
        elif field.startswith("vitalite"):
            profile.set("vitalite", out_of, passage)
            profile.set("vitalite_points", value, passage)
        elif field == "beats" and out_of == 5:
            profile.set(field, value, passage)
        else:
            profile.set_aside(passage, "écrivez le niveau, puis les points : « 3 (5 points) »")
            return
        for note in item.notes:
            points = _POINTS.fullmatch(note)
            if points and field in ("vitalite", "rancoeur"):
                again = Item(figure=points[1] or points[2])
                self.read_figure(profile, f"{field}_points", again, passage)
            else:
                profile.set_aside(passage, "le nombre est lu, mais pas la parenthèse")

    def read_unlabelled(self, profile: Profile, text: str) -> bool:
        """« Banshee, Sleeper », as under a name."""
        found = []
        for name in pieces(text.rstrip("."), "[,;/\t]| [-–—·•] "):
            shade, lament = profile.find("shades", name), profile.find("laments", name)
            if not shade and not lament:
                return False
            found.append(("shade", shade.id) if shade else ("lament", lament.id))
        for field, id in found:
            profile.set(field, id, text)
        return bool(found)

    def add_weapon(self, profile: Profile, weapon: Entry, name: str, passage: str) -> None:
        profile.add("equipement", {"arme": weapon.id, "nom": name}, passage)

    def add_gear(self, profile: Profile, name: str) -> None:
        profile.add("equipement", {"nom": name}, name)

    def finish(self, profile: Profile) -> None:
        values, blank = profile.values, OrpheusSheet()
        for field, sentence in (
            ("vitalite", f"Vitalité de niveau {blank.vitalite}."),
            ("rancoeur", f"Rancœur de niveau {blank.rancoeur_niveau}."),
            ("rancoeur_points", f"{blank.rancoeur_points} points de Rancœur."),
            ("shade", "Aucune Shade."),
            ("approche", "Aucune Approche."),
            ("lament", "Aucune Lament."),
            ("horreurs", "Aucune Horreur."),
            ("souillures", "Aucune Souillure."),
            ("vertus", "Aucune Vertu."),
            ("vices", "Aucun Vice."),
        ):
            if field not in values:
                profile.defaults.append(sentence)
        niveau = values.pop("rancoeur", blank.rancoeur_niveau)
        points = values.pop("rancoeur_points", blank.rancoeur_points)
        values["rancoeur_total"] = niveau * POINTS_PER_NIVEAU + points


def _anchors(profile: Profile, field: str, passage: str, text: str) -> None:
    """Vertus and Vices are the player's own words."""
    name, notes, comment = parted(text)
    if is_none(text):
        return
    if not name or is_prose(name) or len(name) > LONGEST_LABEL:
        profile.set_aside(passage, "c’est une phrase, gardée dans les notes")
        profile.note(passage)
        return
    for one in pieces(name, "[,;/]| et "):
        profile.add_once(field, one, passage, _MOST_ANCHORS)
    profile.comment(name, ", ".join(filter(None, [*notes, comment])))


def _aspirations(profile: Profile, text: str, *, listed: bool) -> None:
    """On a line of its own, an aspiration may have commas."""
    marks = "[;\t]| [•·/] |(?<=\\w\\w)\\. "
    if listed and ";" not in text and not has_verb(text):
        marks += "|,"
    for one in pieces(text.rstrip("."), marks):
        if len(one) > _LONGEST_ASPIRATION:
            profile.set_aside(one, "trop long pour une aspiration, gardé dans les notes")
            profile.note(one)
        else:
            profile.add_once("aspirations", one, one, _MOST_ANCHORS)


VOCABULARY = OrpheusVocabulary()
