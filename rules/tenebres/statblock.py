"""What a Monde des Ténèbres stat block says in its own words, in French or in English."""

import re

from rules.catalogue import Entry
from rules.files.figures import is_none
from rules.reading import Reading
from rules.statblocks import gear
from rules.statblocks.items import Item
from rules.statblocks.profile import IMPOSSIBLE, LONGEST_LABEL, UNLISTED, Profile
from rules.statblocks.prose import has_verb, pieces
from rules.statblocks.reader import LONGEST as LONGEST  # Its path in release 1.
from rules.statblocks.vocabulary import Vocabulary
from rules.tenebres.entries import ARMES, ARMURES, DERANGEMENTS, VERTUS, VICES
from rules.tenebres.state import HIGHEST_MORALITE, TenebresBook
from rules.text import slug

_SEVERITY = re.compile(r"mild|severe|l[eé]g[eè]re?|grave|sévère", re.IGNORECASE)
_FALL = re.compile(r"(?:à )?(?:moralit[éey] )?([0-9]|10)", re.IGNORECASE)
_NO_ARMOUR = re.compile(r"(?:^|_)(?:aucune?|pas|sans|plus|no|none|ou|or)(?:_|$)")


class TenebresVocabulary(Vocabulary):
    whose = "du Monde des Ténèbres"
    names = (
        "monde_des_tenebres le_monde_des_tenebres tenebres mdt nmdt wod nwod world_of_darkness "
        "chroniques_des_tenebres"
    )
    kinds = (VERTUS, VICES, DERANGEMENTS, ARMES, ARMURES)
    lists = {"derangements": "derangements derangement"}
    phrases = {"vertu": "vertu virtue", "vice": "vice", "armure": "armure armor armour protection"}
    figures = {"moralite": "moralite morality integrite integrity"}

    def read(self, profile: Profile, field: str, label: str, text: str) -> None:
        if field == "derangements":
            _derangements(profile, text)
        elif field == "armure":
            _armour(profile, f"{label} : {text}", text)
        else:
            gear.choice(profile, f"{field}s", field, label, text)

    def read_figure(self, profile: Profile, field: str, item: Item, passage: str) -> None:
        if item.rating is None or item.rating > HIGHEST_MORALITE:
            profile.set_aside(passage, IMPOSSIBLE)
            return
        profile.set("moralite", item.rating, passage)
        # Books print « Moralité : 5 (Phobie) ».
        for note in item.notes:
            _derangements(profile, note)

    def add_weapon(self, profile: Profile, weapon: Entry, name: str, passage: str) -> None:
        profile.add("armes", {"id": weapon.id, "label": name}, passage)

    def add_gear(self, profile: Profile, name: str) -> None:
        armour = profile.find("armures", name)
        if armour:
            profile.set("armure", armour.id, name)
        else:
            profile.add("equipement", {"nom": name}, name)

    def finish(self, profile: Profile) -> None:
        if "moralite" not in profile.values:
            profile.defaults.append(f"Moralité {profile.book.rulings.moralite_depart}.")
        for field, sentence in (("vertu", "Aucune Vertu."), ("vice", "Aucun Vice.")):
            if field not in profile.values:
                profile.defaults.append(sentence)


def _derangements(profile: Profile, text: str) -> None:
    for entry, notes, passage in gear.entries(profile, "derangements", text):
        fall, labels = None, []
        for part in (part for note in notes for part in pieces(note)):
            found = _FALL.fullmatch(part)
            if found:
                fall = int(found[1])
            elif not _SEVERITY.fullmatch(part):
                labels.append(part)
        label = ", ".join(labels)
        if len(label) > LONGEST_LABEL or has_verb(label):
            profile.comment(entry.name, label)
            label = ""
        trouble = {"id": entry.id, "label": label, "moralite": fall}
        profile.add_once("derangements", trouble, passage)


def _armour(profile: Profile, passage: str, text: str) -> None:
    """The longest name that the text contains, as in « 1/2 (thin Kevlar vest) »."""
    words = slug(text)
    if is_none(text) or words in ("0", "0_0"):
        return
    named = {
        slug(name): entry
        for entry in profile.book.catalogue.all(ARMURES, hidden=True)
        for name in (*entry.aliases, entry.name)
        if f"_{slug(name)}_" in f"_{words}_"
    }
    if not named or _NO_ARMOUR.search(words):
        profile.set_aside(passage, UNLISTED)
        return
    name = max(named, key=len)
    armour = named[name]
    profile.set("armure", armour.id, passage)
    if words != name:
        profile.note(passage)
    printed = re.search("([0-9]+) ?/ ?([0-9]+)", text)
    ours = f"{armour.generale}/{armour.balistique}"
    if printed and f"{printed[1]}/{printed[2]}" != ours:
        profile.differences.append(
            f"{armour.name} : le texte donne {printed[0]}, le catalogue {ours}."
        )


VOCABULARY = TenebresVocabulary()


def read(text: str, book: TenebresBook) -> Reading:
    from rules.tenebres.game import GAME  # It imports this module.

    return GAME.read_text(text, book)
