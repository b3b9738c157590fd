"""French text: ids, sorting, plurals and typography."""

import difflib
import re
import unicodedata
from collections.abc import Iterable

_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "ß": "ss", "ł": "l", "ø": "o"})
# PostgreSQL refuses NUL, typst refuses controls, and UTF-8 cannot hold a lone surrogate.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")
# No script stacks so many accents, and normalising or printing a pile takes quadratic time.
_PILE = re.compile(r"([\u0300-\u036f]{30})[\u0300-\u036f]+")
_NUMBER = re.compile("[0-9]+")
_SLUG = re.compile("[a-z0-9]+(?:_[a-z0-9]+)*")
_SIGNS = re.compile(r"[\W_]+")
_VOWEL = re.compile("[aeiou]|y[b-df-hj-np-tv-xz]")
_BREAKABLE = re.compile(r" (?=[:;?!»%])|(?<=«) |(?<=[0-9]) (?=(?:m|km|h|min|XP)(?![\w’']))")


def clean(text: str) -> str:
    """Compose accents, unify line ends and drop what cannot be stored or printed."""
    if text.isascii() and text.isprintable():
        return text
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", _PILE.sub(r"\1", _UNPRINTABLE.sub("", text)))


def one_line(text: str) -> str:
    return re.sub(r"[ \t\n]+", " ", clean(text)).strip()


def fold(text: str) -> str:
    """Drop case and accents: the key for French sorting and for searching."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_LIGATURES))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def by_name(name: str) -> str:
    """The key for sorting names: « Ombre 2 » comes before « Ombre 10 »."""
    return _NUMBER.sub(lambda number: number[0].zfill(9), fold(name))


def searchable(text: str) -> str:
    """As `fold`, with the apostrophe and the minus sign that a keyboard types."""
    return fold(text).replace("’", "'").replace("−", "-")


def slug(text: str) -> str:
    """The id of a French name: « Sens de l’orientation » gives sens_de_l_orientation."""
    return text if is_slug(text) else _SIGNS.sub("_", fold(text)).strip("_")


def is_slug(text: str) -> bool:
    """Whether it is already an ASCII id, as nearly all stored ones are."""
    return _SLUG.fullmatch(text) is not None


def nearest(word: str, known: Iterable[str]) -> str | None:
    matches = difflib.get_close_matches(slug(word)[:80], list(known), n=1, cutoff=0)
    return matches[0] if matches else None


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence, with its leading space, that names the nearest known word."""
    match = nearest(word, known)
    return f" Le plus proche : « {match} »." if match else ""


def count(number: int, singular: str, plural: str = "") -> str:
    """« 1 point », « 2 points »; French keeps the singular for zero."""
    return f"{figure(number)} {plural or singular + 's' if abs(number) > 1 else singular}"


def figure(number: int) -> str:
    return str(number).replace("-", "−")


def signed(number: int) -> str:
    return f"+{number}" if number > 0 else figure(number)


def listing(words: Iterable[str], last: str = "et") -> str:
    items = list(words)
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def _starts_with_vowel(name: str) -> bool:
    """A Y is one before a consonant: « Ysolde », but not « Yasmine »."""
    return _VOWEL.match(fold(name[:8])) is not None


def _contracted(name: str, singular: str, plural: str) -> str:
    """A preposition merged with the « Le » or « Les » that starts a name, if one does."""
    article, _, rest = name.partition(" ")
    merged = {"le": singular, "les": plural}.get(article.lower())
    return f"{merged} {rest}" if merged and rest else ""


def of(name: str) -> str:
    """« de Maud », « d’Idris », « d’Ysolde », « du Liftier », « des Jumeaux »."""
    if _starts_with_vowel(name):
        return f"d’{name}"
    return _contracted(name, "du", "des") or f"de {name}"


def to(name: str) -> str:
    """« à Maud », « au Liftier », « aux Jumeaux »."""
    return _contracted(name, "au", "aux") or f"à {name}"


def that(name: str) -> str:
    """« que Maud », « qu’Idris »."""
    return f"qu’{name}" if _starts_with_vowel(name) else f"que {name}"


def percent(chance: float) -> str:
    """A chance in per cent, which never rounds the possible to 0 or the uncertain to 100."""
    if 0 < chance < 0.001:
        return "< 0,1 %"
    if 0.999 < chance < 1:
        return "> 99,9 %"
    return f"{chance * 100:.1f}".removesuffix(".0").replace(".", ",") + " %"


def typeset(text: str) -> str:
    """Make the spaces around French punctuation, and before a unit, unbreakable."""
    return _BREAKABLE.sub("\u00a0", text)


def shorten(text: str, length: int = 60) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
