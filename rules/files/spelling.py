"""Keys and values as people type them: « Compétences », « NAME », "oui", null."""

from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel

from rules.errors import Refusal
from rules.rulings import Rulings
from rules.state import Json
from rules.text import shorten, slug

_SWITCHES = {"oui": True, "vrai": True, "non": False, "faux": False}


def respelled(data: Json, model: type[BaseModel]) -> Json:
    """`data` as `model` spells it. Whatever is not recognised is left for validation to name."""
    found: Json = {}
    written: dict[str, str] = {}
    fields = model.model_fields
    for key, value in data.items():
        name = key if key in fields else slug(key)
        if name not in fields:
            found[key] = value
        elif written.setdefault(name, key) != key:
            first, second = shorten(written[name]), shorten(key)
            raise Refusal(f"« {first} » et « {second} » désignent la même chose.")
        elif value is not None or NoneType in get_args(fields[name].annotation):
            found[name] = _value(value, _choices(model, name) or fields[name].annotation)
    return found


def _choices(model: type[BaseModel], name: str) -> Any:
    if issubclass(model, Rulings):
        line = model.settings().get(name)
        if line and line.choices:
            return Literal[tuple(line.choices)]
    return None


def _value(value: Any, annotation: Any) -> Any:
    if not isinstance(value, str | list | dict):
        return value
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _value(value, arguments[0])
    if origin in (Union, UnionType):
        members = [member for member in arguments if member is not NoneType]
        return _value(value, members[0]) if len(members) == 1 else value
    if isinstance(value, str) and annotation is bool:
        return _SWITCHES.get(slug(value), value.strip())
    if isinstance(value, str) and origin is Literal and value not in arguments:
        return next((one for one in arguments if slug(value) == slug(str(one)) != ""), value)
    if isinstance(value, list) and origin is tuple:
        return [_value(item, arguments[0]) for item in value]
    if isinstance(value, dict) and origin is dict and arguments[1] is not Any:
        value = {key: item for key, item in value.items() if item is not None}
        pairs = {_value(k, arguments[0]): _value(v, arguments[1]) for k, v in value.items()}
        return pairs if len(pairs) == len(value) else value
    if isinstance(value, dict) and isinstance(annotation, type):
        return respelled(value, annotation) if issubclass(annotation, BaseModel) else value
    return value
