"""Keeps the import paths of release 1 working for the modules that have moved since.

An old path gives the very same module as the new one. The few that games import have a file at
their old place instead, which type checkers can follow.
"""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType


class MovedModules(MetaPathFinder, Loader):
    def __init__(self, new_paths: dict[str, str]) -> None:
        self.new_paths = new_paths

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in self.new_paths:
            return None
        return ModuleSpec(name, self)

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(self.new_paths[module.__name__])


def keep_importing(new_paths: dict[str, str]) -> None:
    # First, or Python would load a moved package's modules a second time, under their old names.
    sys.meta_path.insert(0, MovedModules(new_paths))
