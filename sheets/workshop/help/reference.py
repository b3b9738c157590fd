"""The parts of the help that come from the code, so that they cannot drift from it."""

from dataclasses import dataclass

from rules.blocks.state import MAX_ROWS
from rules.definitions import files
from rules.definitions.definition import Definition
from rules.definitions.marks import Only, Piece
from rules.definitions.paths import mark
from rules.files.limits import MEGABYTE
from rules.formulas import limits
from rules.formulas.functions import FUNCTIONS
from rules.formulas.throwing import READINGS
from rules.state import Labels
from sheets.workshop.editor.wording import NOUNS
from sheets.workshop.help.pages import Run, runs

MODELS: dict[str, type[Piece]] = {model.__name__: model for model in NOUNS}


@dataclass(frozen=True)
class Term:
    name: list[Run]
    text: list[Run]
    note: str = ""
    key: str = ""
    """Its name in a file."""


def settings(model: type[Piece], texts: dict[str, str]) -> list[Term]:
    return [
        Term([("label", _title(model, name))], runs(text), _note(model, name), name)
        for name, text in texts.items()
    ]


def _title(model: type[Piece], name: str) -> str:
    return model.model_fields[name].title or name


def _note(model: type[Piece], name: str) -> str:
    """A menu's choices, or the kinds for which a setting shows."""
    info = model.model_fields[name]
    labels, only = mark(info, Labels), mark(info, Only)
    if labels is not None:
        return "Au choix : " + " ; ".join(labels.names.values()) + "."
    if only is None:
        return ""
    kinds = mark(model.model_fields["kind"], Labels)
    assert kinds is not None
    return "Seulement pour : " + " ; ".join(kinds.names[kind] for kind in only.kinds) + "."


def table(name: str) -> list[Term]:
    if name == "functions":
        return [Term([("code", one.example)], runs(one.help)) for one in FUNCTIONS.values()]
    if name == "readings":
        return [Term([("code", f"Jet.{word}")], runs(text)) for word, text in READINGS.items()]
    return [Term([("", what)], runs(text)) for what, text in _limits().items()]


def _limits() -> dict[str, str]:
    sizes = [
        f"{_title(Definition, name)} : {one.max_length}"
        for name, info in Definition.model_fields.items()
        for one in info.metadata
        if isinstance(info.default, tuple) and hasattr(one, "max_length")
    ]
    return {
        "Une formule": f"{limits.LENGTH} caractères, {limits.NESTING} opérations emboîtées.",
        "Ses dés": f"{limits.DICE} dés de {limits.SIDES} faces au plus.",
        "Un jet": f"{limits.THROWS} dés, relances comprises.",
        "Une explosion": f"{limits.EXPLOSIONS} relances d’un même dé.",
        "Un nombre": f"{len(str(limits.MAGNITUDE)) - 1} chiffres.",
        "Un texte calculé": f"{limits.TEXT} caractères.",
        "Une page ou une action": f"{limits.STEPS} opérations.",
        "Une fiche": f"{MAX_ROWS} lignes, toutes listes confondues.",
        "Un jeu": f"{files.MAX_BYTES // MEGABYTE} Mo et {files.MAX_BREADTH} champs, "
        "comptés à nouveau pour chaque valeur, section, budget, achat ou jet qui porte sur eux.",
        "Ses blocs": " ; ".join(sizes) + ".",
    }
