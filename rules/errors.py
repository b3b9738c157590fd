"""Refusals, and pydantic's errors told in French."""

from collections.abc import Iterator
from typing import Any, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from rules.text import clean, shorten, suggestion


class Refusal(Exception):
    """The rules or the input do not allow this. The message is French and names the cause."""


_CAUSES = {
    "missing": "cette valeur manque",
    "int_parsing": "un nombre entier est attendu, pas {value}",
    "int_parsing_size": "ce nombre est trop grand",
    "int_type": "un nombre entier est attendu, pas {value}",
    "int_from_float": "un nombre entier est attendu, pas {value}",
    "finite_number": "un nombre entier est attendu, pas {value}",
    "bool_parsing": "oui ou non (true ou false) est attendu, pas {value}",
    "bool_type": "oui ou non (true ou false) est attendu, pas {value}",
    "string_type": "un texte est attendu, pas {value}",
    "string_too_short": "ce texte ne peut pas être vide",
    "string_too_long": "ce texte dépasse {max_length} caractères",
    "too_long": "{max_length} éléments au plus",
    "too_short": "{min_length} éléments au moins",
    "greater_than_equal": "{value} est trop bas, le minimum est {ge}",
    "less_than_equal": "{value} est trop haut, le maximum est {le}",
    "literal_error": "{value} n’est pas un choix possible ({expected})",
    "tuple_type": "une liste est attendue, pas {value}",
    "list_type": "une liste est attendue, pas {value}",
    "dict_type": "un objet est attendu, pas {value}",
    "model_type": "un objet est attendu, pas {value}",
    "value_error": "{error}",
}


def explain(error: ValidationError, model: type[BaseModel], *, titles: bool = True) -> str:
    """Name each bad field, by its title for a form or by its path for a file, and the cause."""
    # A bad item also fails its list's length check, which would only mislead.
    errors = [found for found in error.errors() if found["type"] != "too_short"] or error.errors()
    return " ".join(_sentence(found, model, titles) for found in errors[:5])


def _sentence(error: ErrorDetails, model: type[BaseModel], titles: bool) -> str:
    path = [shorten(clean(str(part))) for part in error["loc"] if part != "[key]"]
    if error["type"] == "extra_forbidden":
        known = _model_at(model, path[:-1]).model_fields
        return f"Clé inconnue : « {'.'.join(path)} ».{suggestion(path[-1], known)}"
    details = {key: str(value) for key, value in error.get("ctx", {}).items()}
    if "expected" in details:
        details["expected"] = details["expected"].replace("'", "").replace(" or ", " ou ")
    cause = _CAUSES.get(error["type"], "{value} ne convient pas")
    cause = cause.format(value=_shown(error["input"]), **details).rstrip(".")
    if not path:
        return f"{cause[:1].upper()}{cause[1:]}."
    # An item of a list goes by its list's title.
    named = [part for part in path if not part.isdigit()] or path
    field = _model_at(model, named[:-1]).model_fields.get(named[-1])
    return f"{field.title if titles and field and field.title else '.'.join(path)} : {cause}."


def _shown(value: object) -> str:
    if isinstance(value, dict):
        return "un objet"
    if isinstance(value, list | tuple):
        return "une liste"
    if value is None or value == "":
        return "une valeur vide"
    return f"« {shorten(clean(str(value)), 40)} »"


def _model_at(model: type[BaseModel], path: list[str]) -> type[BaseModel]:
    for part in path:
        if field := model.model_fields.get(part):
            model = next(models_in(field.annotation), model)
    return model


def models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    """The pydantic models that a type annotation mentions."""
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    else:
        for argument in get_args(annotation):
            yield from models_in(argument)
