"""An import-linter contract that finds the games by itself, so that a new one is held to it too."""

from typing import Any

from grimp import ImportGraph
from importlinter import Contract, ContractCheck, output


class GamesApart(Contract):
    """Only a game imports `rules.<game>` or `sheets.games.<game>`: no other game, and no core."""

    def check(self, graph: ImportGraph, verbose: bool, **kwargs: Any) -> ContractCheck:
        games = [name.split(".")[1] for name in graph.find_matching_modules("rules.*.game")]
        owners = {
            module: game
            for game in games
            for module in graph.modules
            if f"{module}.".startswith((f"rules.{game}.", f"sheets.games.{game}."))
        }
        crossings = sorted(
            f"{importer} -> {module}"
            for module, game in owners.items()
            for importer in graph.find_modules_that_directly_import(module)
            if owners.get(importer) != game
        )
        return ContractCheck(kept=not crossings, metadata={"crossings": crossings})

    def render_broken_contract(self, check: ContractCheck) -> None:
        for crossing in check.metadata["crossings"]:
            output.print_error(crossing, bold=False)
