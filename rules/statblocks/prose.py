"""Telling a sentence from a list, a remark from a speciality, and a name from a heading."""

import re

from rules.text import slug

BRACKETS = re.compile(r"\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\]")
_SENTENCE = re.compile(
    r"(?<![\w-])(?:ils?|elles?|je|tu|nous|vous|on|est|était|sont|fut|ont|avait|peut|peuvent|permet|"
    r"puis|mais|lorsqu\w?|quand|née?|ne|se|he|she|they|is|was|has|can)(?![\w-])|\b[jcns][’'](?=\w)",
    re.I,
)
_REMARK = re.compile(
    r"[0-9?!+=→…•●]|\b(?:voir|cf|page|xp|px|bonus|malus|avec|sans|grâce|depuis|si|car|très|peu|plus|"
    r"pas|jamais|seulement|uniquement|rouillée?|ancien(?:ne)?|ex|acheté\w*|gratuit\w*|offert\w*|"
    r"aucune?|barré|blessée?|temporaire\w*|provisoire\w*|débutante?|autodidacte|appris\w*|création|"
    r"mj|max|maximum|qui|que|son|sa|ses|à (?:revoir|confirmer|vérifier|monter|définir|choisir)|"
    r"notions?|bases?|faible|moyen(?:ne)?$|excellente?|experte?|douée?|bientôt|toujours|souvent|"
    r"en cours|a|see|with|only|not)\b",
    re.I,
)
_PARTICLES = frozenset(
    [
        "de",
        "du",
        "des",
        "d",
        "la",
        "le",
        "les",
        "l",
        "van",
        "von",
        "der",
        "di",
        "da",
        "el",
        "al",
        "ben",
        "dit",
        "dite",
        "the",
        "of",
    ]
)
_NOT_IN_A_NAME = re.compile(
    r"(?:^|_)(?:fiches?|feuilles?|pnjs?|pjs?|npcs?|personnages?|chapitre|annexe|page_[0-9]+|scenario|"
    r"chronique|sommaire|poste|publie|sujet|re|bonjour|salut|voici|merci|https?)(?:_|$)"
)
_LONGEST_SPECIALITY = 6


def unbracketed(text: str) -> str:
    """The same length, with nothing to find inside brackets."""
    return BRACKETS.sub(lambda found: "(" + "_" * (len(found[0]) - 2) + ")", text)


def has_verb(text: str) -> bool:
    return bool(_SENTENCE.search(unbracketed(text))) and len(text.split()) > 2


def is_prose(text: str) -> bool:
    """A sentence, rather than a name or a short list."""
    if has_verb(text):
        return True
    longest = max(len(part.split()) for part in re.split("[,;\t]", BRACKETS.sub("", text)))
    return longest > 9 or (longest > 3 and text.rstrip(' »"').endswith((".", "!", "?", "…")))


def is_remark(text: str) -> bool:
    """In brackets after a skill, « voir p. 12 » or « un peu rouillée » is no speciality."""
    # « Impression 3D » and « Années 1920 » are.
    words = re.sub(r"(?<=[a-zé] )(?:[23]D|[0-9]{4})\b|\b4x4\b", "", text)
    if not any(sign.isalpha() for sign in text) or len(text.split()) > _LONGEST_SPECIALITY:
        return True
    return bool(_REMARK.search(words) or _SENTENCE.search(words))


def headline(text: str) -> tuple[str, str]:
    """The name in « Irène Vasseur, infirmière », and the rest. No name if it is no headline."""
    name = re.split(r"\t|, | [-–—/] | ?[(\[]", text.strip("\t"), maxsplit=1)[0].strip()
    rest = text.strip("\t")[len(name) :].strip(" \t,-–—/")
    if len(name) > 120 or len(name.split()) > 8 or not re.match(r"[«\"“]? ?[^\W\d]", name):
        return "", ""
    spoken = name.startswith(("«", '"', "“")) and len(name.split()) > 5
    if spoken or re.search(r"[:+=]|\w{3}[.!?…][ »\"”]*$", name) or has_verb(name):
        return "", ""
    if _NOT_IN_A_NAME.search(slug(name)):
        return "", ""
    return name, rest


def is_proper(name: str) -> bool:
    """« Gaspard Roux », « Anne de Kerbrat »: two capitals, which a heading seldom has."""
    words = re.findall(r"[^\W\d_][\w-]*", name)
    capitals = [word for word in words if word[0].isupper()]
    return len(capitals) > 1 and all(word in capitals or word in _PARTICLES for word in words)


def pieces(text: str, marks: str = r"[,;](?![0-9])|[;\t]| [•·/] ") -> list[str]:
    """The parts of a list, with their brackets whole."""
    found, start = [], 0
    for mark in re.finditer(marks, unbracketed(text)):
        found.append(text[start : mark.start()])
        start = mark.end()
    parts = (part.strip() for part in [*found, text[start:]])
    return [part for part in parts if part]


def parted(text: str) -> tuple[str, list[str], str]:
    """« Phobie (chiens) : depuis l’enfance » is a name, its brackets and a comment."""
    end = re.search(r"[:\t]| [-–—] |[—–]|\.(?: |$)|$", unbracketed(text))
    assert end is not None
    head = text[: end.start()]
    notes = [note[1:-1].strip() for note in BRACKETS.findall(head)]
    return " ".join(BRACKETS.sub(" ", head).split()), notes, text[end.end() :].strip(" \t")
