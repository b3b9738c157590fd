"""Strict JSON, with its faults told in French, and the header that Tablée's formats share."""

import json
import re
from typing import Any, NoReturn

from rules.errors import Refusal
from rules.files.limits import MAX_DEPTH, MAX_HISTORY
from rules.state import MAX_ITEMS, Json
from rules.text import clean, one_line, shorten, slug

FORMATS = {
    "tablee.character": "une fiche Tablée",
    "tablee.pack": "un pack de règles et de contenu maison",
    "tablee.game": "un jeu de l’atelier",
    "tablee.table": "le relevé d’une table",
    "tablee.account": "le relevé d’un compte",
}
_TOO_DEEP = f"Ce fichier est trop imbriqué : {MAX_DEPTH} niveaux au plus."
_START = re.compile(r'\s*(\{|\[\s*[\[\]{"])')
_AFTER_COMMENTS = re.compile(r'(?:\s++|(?://|#)[^\n]*+|(?>/\*.*?\*/))++\{\s*"', re.DOTALL)
_OUR_HEADER = re.compile(r'"format"\s*:\s*"tablee\.')
# Each program's exports have a key of both sets.
_OTHER_PROGRAMS = {
    "Foundry VTT": (
        {"system", "data", "_stats", "prototypeToken"},
        {"_stats", "prototypeToken", "flags", "img", "items", "effects"},
    ),
    "Roll20": (
        {"schema_version", "attribs", "gmnotes", "controlledby"},
        {"character", "attribs", "attributes", "handout", "abilities", "bio"},
    ),
}


def looks_like_json(text: str) -> bool:
    """Also with a comment or a sentence above it, so that `loads` can name that fault."""
    return bool(_START.match(text) or _AFTER_COMMENTS.match(text) or _OUR_HEADER.search(text))


def loads(text: str) -> object:
    try:
        return json.loads(
            text,
            object_pairs_hook=_object,
            parse_int=_integer,
            parse_constant=_constant,
            strict=False,  # A line break typed inside a text is meant.
        )
    except RecursionError:
        raise Refusal(_TOO_DEEP) from None
    except json.JSONDecodeError as error:
        place = f"ligne {error.lineno}, colonne {error.colno}"
        raise Refusal(
            f"Ce fichier n’est pas du JSON lisible ({place}) : {_cause(error)}."
        ) from None


def dumps(data: object) -> bytes:
    return (json.dumps(data, ensure_ascii=False, indent=2) + "\n").encode()


def opened(data: object, format: str, version: int) -> Json:
    """`data` within the limits and with clean texts, if it is in this format and not newer."""
    expected = FORMATS[format]
    if program := _other_program(data):
        raise Refusal(
            f"Ce fichier est un export de {program}, pas {expected}. Tablée ne lit pas ce format."
        )
    if not isinstance(data, dict):
        what = "une liste" if isinstance(data, list) else "une simple valeur"
        raise Refusal(f"Ce fichier contient {what}, pas {expected}.")
    header = {slug(str(key)): value for key, value in data.items()}
    found = header.get("format")
    found = shorten(one_line(found).lower()) if isinstance(found, str) else ""
    if not found:
        raise Refusal(f"Ce fichier n’est pas {expected} : il lui manque le format {format}.")
    if found != format:
        raise Refusal(
            f"Ce fichier est {FORMATS.get(found, f'au format « {found} »')}, pas {expected}."
        )
    given = str(header.get("version")).strip()
    if re.fullmatch(r"[0-9]{1,20}(\.[0-9]+)?", given) and float(given) > version:
        raise Refusal(
            f"Ce fichier est en version {given} du format, et cette Tablée lit la "
            f"version {version} : mettez-la à jour."
        )
    # Editors use `$schema` to complete keys.
    checked: Json = _checked({k: v for k, v in data.items() if k != "$schema"}, ())
    return checked


def _other_program(data: object) -> str:
    if isinstance(data, list) and data:
        data = data[0]
    if not isinstance(data, dict) or "format" in {slug(str(key)) for key in data}:
        return ""
    for program, (first, second) in _OTHER_PROGRAMS.items():
        if first & data.keys() and second & data.keys():
            return program
    return ""


def checked_object(data: object) -> Json:
    """The same limits and cleaning, for an object that has no header."""
    if not isinstance(data, dict):
        raise Refusal("Un objet JSON est attendu.")
    checked: Json = _checked(data, ())
    return checked


def _checked(value: Any, path: tuple[str, ...]) -> Any:
    if isinstance(value, str):
        return clean(value)
    if not isinstance(value, dict | list | tuple):
        return value
    if len(path) >= MAX_DEPTH:
        raise Refusal(_TOO_DEEP)
    if len(value) > MAX_HISTORY:
        raise Refusal(
            f"{shorten('.'.join(path)) or 'Ce fichier'} : {MAX_ITEMS} éléments au plus "
            f"({MAX_HISTORY} dans un historique)."
        )
    if not isinstance(value, dict):
        return [_checked(item, (*path, str(index))) for index, item in enumerate(value)]
    pairs = [(clean(str(key)), item) for key, item in value.items()]
    return _object([(key, _checked(item, (*path, key))) for key, item in pairs])


def _object(pairs: list[tuple[str, Any]]) -> Json:
    found: Json = {}
    for key, value in pairs:
        if key in found:
            raise Refusal(f"La clé « {shorten(one_line(key))} » figure deux fois au même endroit.")
        found[key] = value
    return found


def _integer(digits: str) -> int:
    if len(digits) > 20:
        raise Refusal(f"Ce fichier contient un nombre trop grand : {shorten(digits, 20)}")
    return int(digits)


def _constant(name: str) -> NoReturn:
    raise Refusal(f"Ce fichier contient « {name} », qui n’est pas un nombre.")


def _cause(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :].lstrip()
    if not after or error.msg.startswith("Unterminated"):
        return "il s’arrête avant la fin, ou un guillemet n’est pas refermé"
    if after.startswith(("//", "/*", "#")):
        comment = shorten(one_line(after[:200].splitlines()[0]), 40)
        return f"le JSON n’admet pas de commentaire, retirez « {comment} »"
    if error.msg == "Extra data":
        return "du texte suit la fin des données"
    if "escape" in error.msg:
        return "une barre oblique inverse doit être doublée (\\\\)"
    if (before.endswith(",") and after[0] in "]}") or "trailing comma" in error.msg:
        return "une virgule est en trop avant la fin d’une liste ou d’un objet"
    if after[0] in "“”«»‘’'":
        return 'les guillemets doivent être droits et doubles (")'
    shown = f"« {shorten(one_line(after[:80].splitlines()[0]), 20)} »"
    if "delimiter" in error.msg:
        return f"il manque {'une virgule' if ',' in error.msg else 'deux points'} avant {shown}"
    return f"{shown} n’est pas attendu ici"
