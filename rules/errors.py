"""Refusals, and pydantic's errors told in French."""

from collections.abc import Iterator
from typing import Any, get_args

from pydantic import BaseModel, ValidationError
from pydantic.fields import FieldInfo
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
_TITLES = {
    "id": "Choix",
    "ref": "Élément",
    "name": "Nom",
    "text": "Texte",
    "label": "Précision",
    "aliases": "Autres noms",
    "trait": "Trait",
    "min": "Au moins",
    "house": "Entrées maison",
    "overrides": "Valeurs ajustées",
    "order": "Ordre d’initiative",
    "stats": "Valeurs",
    "labels": "Noms des valeurs",
    "specialites": "Spécialités",
    "competence": "Compétence",
    "competences": "Compétences",
    "equipement": "Équipement",
    "derangements": "Dérangements",
}
"""For the untitled fields whose name, once capitalised, is not French enough."""
_BRANCHES = ("all", "any", "none")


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
    if titles and error["type"] == "literal_error":
        # The choices are ids, and the form already shows their names.
        cause = (
            "aucun choix n’a été fait"
            if error["input"] == ""
            else "{value} n’est pas un choix possible"
        )
    cause = cause.format(value=_shown(error["input"]), **details).rstrip(".")
    if not path:
        return f"{cause[:1].upper()}{cause[1:]}."
    place = _titled(model, path) if titles else ".".join(path)
    return f"{place} : {cause}."


def _titled(model: type[BaseModel], path: list[str]) -> str:
    """« Armes, ligne 4 : Nom », for `armes.3.nom`."""
    names: list[str] = []
    for depth, part in enumerate(path):
        if part in _BRANCHES or (depth and path[depth - 1] in _BRANCHES):
            continue  # How a prerequisite nests matches no row of its form.
        if part.isdigit() and names:
            if depth < len(path) - 1:  # A plain item has no row, and the cause quotes it.
                names[-1] += f", ligne {int(part) + 1}"
            continue
        field = _model_at(model, path[:depth]).model_fields.get(part)
        title = field and (field.title or next(_titles_in(field.annotation), ""))
        names.append(title or _TITLES.get(part) or part.replace("_", " ").capitalize())
    return " : ".join(names) or "Prérequis"


def _titles_in(annotation: Any) -> Iterator[str]:
    """An optional field keeps its title inside its annotation."""
    for argument in get_args(annotation):
        if isinstance(argument, FieldInfo) and argument.title:
            yield argument.title
        yield from _titles_in(argument)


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
