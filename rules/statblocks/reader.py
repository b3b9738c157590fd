"""Reading stat blocks: every clause is stored, kept in the notes, or set aside with its reason."""

import re
from dataclasses import replace
from typing import Any

from rules.book import Book
from rules.dots.base import AnyDotGame
from rules.dots.entries import ATOUTS, ATTRIBUTS, COMPETENCES
from rules.errors import Refusal
from rules.files.figures import is_none
from rules.reading import Reading
from rules.statblocks import gauges, gear, markup, splitting, tables, traits, wounds
from rules.statblocks.clauses import UNKNOWN, Clause, clauses, is_data, rated
from rules.statblocks.items import items
from rules.statblocks.markup import Line
from rules.statblocks.profile import Profile
from rules.statblocks.prose import has_verb, headline, is_proper, is_prose
from rules.statblocks.splitting import Block
from rules.statblocks.vocabulary import Vocabulary
from rules.statblocks.words import Words
from rules.text import listing, shorten

LONGEST = 50_000
MOST_CHARACTERS = 100
_MOST_LINES = 5000
_FEWEST_TRAITS = 3
_A_ROW_OF_ATTRIBUTES = 3
_NAMED_GAME = 1000
_LONGEST_ACRONYM = 4
_MAYBE_A_NAME = (
    "Les traits placés sous {} vont à ce personnage. S’ils sont à un autre, écrivez « Nom : » "
    "devant son nom."
)
_MAYBE_A_HEADING = (
    "Lu comme équipement : {}. Si l’une de ces lignes est un titre, ajoutez-lui un deux-points."
)


def read_all(text: str, game: AnyDotGame, book: Book[Any], vocabulary: Vocabulary) -> list[Reading]:
    if len(text) > LONGEST:
        raise Refusal("Ce texte dépasse 50 000 caractères : collez moins de profils à la fois.")
    words = Words(
        book.catalogue,
        (ATTRIBUTS, COMPETENCES, ATOUTS),
        vocabulary.kinds,
        (vocabulary.lists, vocabulary.phrases, vocabulary.figures),
        vocabulary.aliases,
        vocabulary.names,
    )
    lines = markup.lines(text)
    if len(lines) > _MOST_LINES:
        raise Refusal("Ce texte dépasse 5 000 lignes : collez moins de profils à la fois.")
    lines = splitting.roster(tables.flattened(lines, words), words)
    blocks = splitting.blocks(clauses(lines, words), words)
    if len(blocks) > MOST_CHARACTERS:
        raise Refusal(f"Ce texte a plus de {MOST_CHARACTERS} profils : collez-en moins à la fois.")
    profiles = [_Reader(Profile(vocabulary, words, book)).read(block) for block in blocks]
    kinds = ("attributs", "competences")
    if sum(len(one.values.get(kind, ())) for one in profiles for kind in kinds) < _FEWEST_TRAITS:
        unread = next(
            (f" {line}" for one in profiles for line in one.ignored if "chiffres" in line), ""
        )
        if not unread and any(one.values.get(kind) for one in profiles for kind in kinds):
            unread = f" Il en faut au moins {_FEWEST_TRAITS}."
        raise Refusal(
            f"Ce texte ne ressemble pas à un profil {vocabulary.whose} : il y faut des attributs "
            f"et des compétences, comme « Attributs : Intelligence 2, Astuce 4 ».{unread}"
        )
    return [_reading(profile, game) for profile in profiles]


def read_first(text: str, game: AnyDotGame, book: Book[Any], vocabulary: Vocabulary) -> Reading:
    """For `Game.read_text`, which gives one character."""
    first, *others = read_all(text, game, book, vocabulary)
    left = tuple(f"« {one.sheet.name} » : c’est un autre personnage." for one in others)
    return replace(first, ignored=first.ignored + left)


def _reading(profile: Profile, game: AnyDotGame) -> Reading:
    values, book = profile.values, profile.book
    names = [values.pop(key) for key in ("first_name", "name") if key in values]
    if len(names) == 2 and names[0] in names[1]:
        names.pop(0)
    if names:
        values["name"] = shorten(" ".join(names), 120)
    else:
        profile.defaults.append("Nom : « Sans nom ».")
    absent = [one.name for one in book.all(ATTRIBUTS) if one.id not in values.get("attributs", ())]
    if absent:
        profile.ignored.append(f"Sans niveau dans le texte, donc à 1 : {listing(absent)}.")
    skills = values.get("competences", {})
    unrated = [one.name for one in book.all(COMPETENCES) if one.id not in skills]
    if unrated:
        profile.defaults.append(f"À 0 : {listing(unrated)}.")
    values["competences"] = {id: level for id, level in skills.items() if level}
    profile.vocabulary.finish(profile)
    if "xp" not in profile.printed:
        profile.defaults.append("Aucun XP.")
    sheet = gauges.settled(profile, game, game.new_sheet(book, stage="play", **values))
    return Reading(
        sheet,
        tuple(profile.ignored),
        tuple(profile.differences),
        "\n\n".join("\n".join(lines) for lines in profile.paragraphs),
        tuple(profile.defaults),
        profile.recognised,
        tuple(doubt.format(listing(passages)) for doubt, passages in profile.guesses.items()),
    )


class _Reader:
    """Follows the headings of one character, and gives each clause to whoever reads it."""

    def __init__(self, profile: Profile) -> None:
        self.profile, self.words = profile, profile.words
        self.section = ""
        self.heading: Clause | None = None
        """The label of the section, as long as nothing has come under it."""
        self.spaced = False
        """The section has a blank line between its lines."""
        self.inline = False
        """The section's list was on the line of its label."""
        self.capitals = False
        """The section's heading is in capitals."""
        self.above = Line()
        self.below = Clause(Line())
        self.noting = False
        """The clause before went to the notes."""

    def read(self, block: Block) -> Profile:
        following = [*block.clauses[1:], Clause(Line())]
        for index, clause in enumerate(block.clauses):
            kept = sum(map(len, self.profile.paragraphs))
            self.below = following[index]
            if clause.line.guess and clause.first:
                self.profile.guess(clause.line.source, clause.line.guess)
            if clause.line.rule:
                self._enter("")
            elif clause.line.doubt:
                self.profile.set_aside(clause.text, clause.line.doubt)
            elif index == block.headline:
                self._headline(clause)
            elif index - 1 == block.headline and self._is_subtitle(clause):
                self._note(clause)
            elif clause.field:
                self._labelled(clause)
            else:
                self._unlabelled(clause)
            self.noting = sum(map(len, self.profile.paragraphs)) > kept
            if index in block.strangers and not self.noting and not clause.line.bullet:
                self.profile.guess(clause.text, _MAYBE_A_NAME)
            self.above = Line() if clause.field else clause.line
        return self.profile

    def _enter(self, section: str, clause: Clause | None = None) -> None:
        self.section, self.spaced = section, False
        self.inline = bool(clause and clause.body)
        self.capitals = bool(clause and clause.label.isupper())
        self.heading = None if self.inline else clause

    def _headline(self, clause: Clause) -> None:
        name, rest = headline(clause.body)
        if clause.field == UNKNOWN:
            name, rest = headline(clause.label)[0], clause.body
            self.profile.comment(name, headline(clause.label)[1])
        self.profile.set("name", name, clause.text)
        rest = re.sub(r"^\(([^()]*)\)$", r"\1", rest)
        if any(self.words.kind(item.name) for item in rated(rest, self.words)):
            traits.read(self.profile, rest, "traits")
        elif self.words.is_game(rest):
            self.profile.recognised += _NAMED_GAME
        elif rest and not self.profile.vocabulary.read_unlabelled(self.profile, rest):
            self.profile.note(rest)

    def _is_subtitle(self, clause: Clause) -> bool:
        """A trade or a nickname, under the name."""
        if clause.field or self.words.is_game(clause.body) or re.search("[0-9\t]", clause.body):
            return False
        found = items(clause.body, self.words)
        return not any(self.words.known(i.name) or self.words.is_layout(i.name) for i in found)

    def _labelled(self, clause: Clause) -> None:
        field, profile = clause.field, self.profile
        if field == UNKNOWN:
            self._unknown(clause)
        elif field in self.words.phrases:
            self._enter("")
            self._phrase(clause)
        elif field == "group":
            if self.section not in ("atouts", "specialites"):
                # « Physique : grande et sèche » describes her.
                described = clause.body and not rated(clause.body, self.words)
                self._enter("story" if described else "traits", clause)
            self._under_heading(clause)
        elif field == "foreign" and clause.body:
            profile.set_aside(clause.text, "rubrique inconnue")
        else:
            if field == "foreign":
                profile.set_aside(clause.text, "rubrique inconnue")
            if field != "specialites":
                profile.last_skill = ""
            self._enter(field, clause)
            self._under_heading(clause)

    def _phrase(self, clause: Clause) -> None:
        field, profile = clause.field, self.profile
        if field in ("title", "game") and self.words.is_game(clause.body):
            profile.recognised += _NAMED_GAME
        elif not clause.body:
            return
        elif field == "wounds":
            if is_prose(clause.body):
                self._note(clause)
            elif not wounds.read(profile, clause.body, clause.text):
                profile.set_aside(clause.text, wounds.UNTYPED)
        elif field in profile.vocabulary.phrases:
            profile.vocabulary.read(profile, field, clause.label, clause.body)
        elif field not in ("name", "first_name", "concept"):
            profile.set_aside(clause.text, "la fiche n’a pas cette rubrique")
        elif not is_none(clause.body):
            value = re.sub(r"(?<=\w\w)\.$", "", clause.body)
            value, rest = re.sub(r'^"([^"]+)"$', r"\1", value), []
            if field == "name":
                # « Léon Faure, 34 ans, docker », but not « Faure, Léon ».
                value, *rest = re.split(r", (?=[a-zà-ÿ0-9])(?![^(]*\))", value, maxsplit=1)
            profile.set(field, value, clause.text)
            if rest:
                profile.note(rest[0])

    def _unknown(self, clause: Clause) -> None:
        profile = self.profile
        listed = clause.line.bullet or not (self.inline or clause.opening)
        attributes = [i for i in rated(clause.body, self.words) if self.words.is_attribute(i.name)]
        if self.section == "story" and len(attributes) < _A_ROW_OF_ATTRIBUTES:
            self._note(clause)
        elif self.section == "specialites" and clause.body and listed:
            traits.read_specialities(profile, clause.text)
        elif self.section in ("equipement", "armes") and clause.body and clause.line.bullet:
            gear.read(profile, clause.text, weapons_only=self.section == "armes")
        elif len(attributes) >= _A_ROW_OF_ATTRIBUTES and not profile.values.get("attributs"):
            profile.set_aside(clause.label, "titre inconnu, mais ses traits sont lus")
            traits.read(profile, clause.body, "traits")
        elif is_prose(clause.body) and (self.section != "atouts" or self.words.field(clause.label)):
            self._note(clause)
        else:
            profile.set_aside(clause.text, "rubrique inconnue")
            if not clause.body:
                self._enter("")

    def _unlabelled(self, clause: Clause) -> None:
        text, profile = clause.body, self.profile
        if self.heading and clause.opening:
            self.spaced = True
        if self.words.is_game(text):
            profile.recognised += _NAMED_GAME
            return
        if self._leaves_section(clause):
            self._enter("")
        if self.section:
            self._under_heading(clause)
        elif not profile.vocabulary.read_unlabelled(profile, text):
            self._traits_or_prose(clause)
        self.heading = None

    def _leaves_section(self, clause: Clause) -> bool:
        if self.section in ("", "traits", "atouts", "story"):
            return False
        if clause.line.title or (clause.opening and not self.spaced and not clause.line.bullet):
            return True
        if not clause.line.bullet and self.above.bullet:
            return True
        if clause.body.isupper() and not self.heading and not self.above.text.isupper():
            # An unknown heading in capitals, rather than a « GPS ».
            long = len(clause.body) > _LONGEST_ACRONYM and not re.search("[0-9]", clause.body)
            if not self.words.known(clause.body):
                return is_proper(clause.body) or (long and (self.capitals or clause.body.isalpha()))
        if self.below.line.bullet and not clause.line.bullet and not self.heading:
            return not self.words.known(clause.body)  # It heads the list below.
        if self.above.text[:1].islower() and clause.body[0].isupper() and " " in clause.body:
            return not clause.line.bullet and not self.words.known(clause.body)
        if self.inline and clause.first and not clause.line.bullet:
            return self.section != "specialites" or is_prose(clause.body)
        return False

    def _under_heading(self, clause: Clause) -> None:
        text, profile, section = clause.body, self.profile, self.section
        if not text or is_none(text):
            return
        data = is_data(text, self.words)
        # Under « Attaques », « Bagarre 5 » is a pool of dice.
        pools = section == "foreign" or (section == "armes" and not self.words.kind("Armes"))
        if pools and not self._only_figures(text):
            if section == "armes" and not data:
                gear.read(profile, text, weapons_only=True)
            else:
                profile.set_aside(text, "sous une rubrique qui ne donne pas de traits")
        elif section in ("traits", "atouts"):
            self._traits_or_prose(clause)
        elif data and not (section == "story" and self._ends_sentence(clause)):
            if section != "specialites" and not clause.field:
                self._enter("")
            traits.read(profile, text, "traits")
        elif section == "story":
            self._story(clause)
        elif section == "specialites":
            traits.read_specialities(profile, text)
        elif section not in ("armes", "equipement"):
            profile.vocabulary.read(profile, section, clause.label, text)
        elif not clause.line.bullet and not clause.label and is_prose(text):
            self._enter("")
            self._note(clause)
        else:
            if section == "equipement" and self._may_be_heading(clause):
                profile.guess(text, _MAYBE_A_HEADING)
            gear.read(profile, text, weapons_only=section == "armes")

    def _may_be_heading(self, clause: Clause) -> bool:
        """In a list with no bullets, nothing tells « Repaire » from « Corde »."""
        below = self.below
        if clause.label or clause.line.bullet or self.heading:
            return False
        if not below.body or below.field or below.line.title:
            return False  # Nothing stands under it.
        short = re.fullmatch(r"[A-ZÀ-Ý][^\W\d]*(?:[ ’'-][^\W\d]+){0,3}", clause.body)
        return bool(short) and not self.words.known(clause.body)

    def _only_figures(self, text: str) -> bool:
        found = items(text, self.words)
        return all(one.figure and self.words.field(one.name) in self.words.figures for one in found)

    def _ends_sentence(self, clause: Clause) -> bool:
        """« …par un vent de », then « Force 8. »"""
        if not self.noting or clause.opening or clause.line.bullet:
            return False
        above = self.profile.paragraphs[-1][-1]
        return (
            above[-1:].isalpha()
            and len(rated(clause.body, self.words)) < 2
            and clause.body[-1] in ".,"
        )

    def _story(self, clause: Clause) -> None:
        first = items(clause.body, self.words)[:1]
        if first and first[0].colon and not has_verb(clause.body):
            atout = self.profile.find("atouts", first[0].name)
            if atout and atout.repeatable and len(atout.levels) == 1:
                traits.read(self.profile, clause.body, "atouts")  # « Langues : anglais ».
                return
        self._note(clause)

    def _traits_or_prose(self, clause: Clause) -> None:
        text, words = clause.body, self.words
        found = [one for one in items(text, words) if not words.is_layout(one.name) or one.figure]
        if not found:
            return
        first = found[0]
        leads = words.takes_figure(first.name) and bool(first.figure or first.colon or first.notes)
        if self.section == "atouts" and words.kind(first.name) and not leads:
            # « Géant – Il dépasse tout le monde », but not « Contacts, Mentor, ou ses amis. »
            leads = len(found) == 1 or found[1].before in ("-", ".") or bool(clause.label)
            if not leads and self.noting and not clause.line.bullet:
                self._note(clause)
                return
        several = len(rated(text, words)) > 1 and not has_verb(text)
        known = all(words.known(one.name) for one in found)
        if leads or several or known or not is_prose(text):
            traits.read(self.profile, text, self.section)
        else:
            self._note(clause)

    def _note(self, clause: Clause) -> None:
        profile, text = self.profile, clause.text
        if clause.first and not clause.field and clause.line.text.strip("\t") == clause.body:
            text = clause.line.source
        apart = clause.opening or not self.noting or bool(clause.field)
        if self.heading and self.section == "story":
            profile.note(self.heading.label)
            self.heading, apart = None, False
        profile.note(text, apart=apart)
        for item in items(clause.body, self.words):
            parts = item.name.split() if item.rating else []
            endings = (" ".join(parts[-size:]) for size in range(min(5, len(parts)), 0, -1))
            name = next((one for one in endings if one[0].isupper() and self.words.kind(one)), "")
            if name:
                passage = f"{name} {item.figure}"
                profile.set_aside(passage, "pris dans une phrase, donc laissé dans les notes")
