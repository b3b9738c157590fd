"""Games use only what docs/game-api.md lists, and all that it lists exists."""

import ast
import re
from fnmatch import fnmatchcase
from importlib import import_module

import pytest
from django.template import defaultfilters, defaulttags, engines, loader_tags
from django.template.base import Lexer, TokenType
from django.template.loader import get_template

from scripts.harness.instance import ROOT
from sheets.common.games import installed

PAGE = (ROOT / "docs/game-api.md").read_text()
LIBRARIES = engines["django"].engine.template_builtins
DJANGO_TAGS = {*defaulttags.register.tags, *loader_tags.register.tags, "static"}
DJANGO_TAGS |= {"elif", "else", "empty"}


def listed(heading):
    """The names in the first column of a section's tables."""
    section = PAGE.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    names = []
    for cell in re.findall(r"^\| (`.*?) \|", section, re.MULTILINE):
        for name in re.findall(r"`(.*?)`", cell):
            if name.startswith("#"):
                name = names[-1].partition("#")[0] + name
            names.append(name)
    assert names
    return set(names)


def is_module(dotted):
    path = ROOT.joinpath(*dotted.split("."))
    return path.with_suffix(".py").is_file() or (path / "__init__.py").is_file()


def imports(path):
    """Each module of the project that a file imports, with the name that it takes from it."""
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from ((one.name, "") for one in node.names if is_module(one.name))
        elif isinstance(node, ast.ImportFrom) and node.level == 0 and is_module(node.module):
            for one in node.names:
                if is_module(f"{node.module}.{one.name}"):
                    yield f"{node.module}.{one.name}", ""
                else:
                    yield node.module, one.name


@pytest.mark.parametrize("game", installed())
def test_a_game_imports_only_public_names_of_listed_modules(game):
    own = [f"rules.{game}", f"sheets.games.{game}"]
    found = set()
    for package in own:
        for path in ROOT.joinpath(*package.split(".")).rglob("*.py"):
            if "migrations" not in path.parts:
                found.update(imports(path))
    assert ("rules.game", "Step") in found
    allowed = [*listed("Modules"), *own, *(f"{package}.*" for package in own)]
    for module, name in found:
        assert any(fnmatchcase(module, pattern) for pattern in allowed), module
        assert module.startswith(tuple(own)) or not name.startswith("_"), (module, name)


@pytest.mark.parametrize("game", installed())
def test_a_game_s_templates_use_only_listed_tags_filters_and_templates(game):
    tags, filters, templates = set(), set(), set()
    for path in ROOT.glob(f"templates/games/{game}/**/*.html"):
        for token in Lexer(path.read_text()).tokenize():
            if token.token_type in (TokenType.BLOCK, TokenType.VAR):
                filters.update(re.findall(r"\|(\w+)", token.contents))
            if token.token_type is TokenType.BLOCK:
                tags.add(token.contents.split()[0].removeprefix("end"))
                templates.update(re.findall(r'"([\w/]+\.html(?:#\w+)?)"', token.contents))
    assert "do" in tags
    assert "characters/sheet.html" in templates
    assert tags - DJANGO_TAGS <= listed("Tags")
    assert filters - set(defaultfilters.register.filters) <= listed("Filters")
    shared = {name for name in templates if not name.startswith(f"games/{game}/")}
    assert shared <= listed("Templates")


def test_all_that_is_listed_exists():
    for module in listed("Modules"):
        assert import_module(module.removesuffix(".*"))
    assert listed("Tags") <= {name for one in LIBRARIES for name in one.tags}
    assert listed("Filters") <= {name for one in LIBRARIES for name in one.filters}
    for name in listed("Templates"):
        assert get_template(name)
