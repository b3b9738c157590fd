"""Characters of growing bulk, and how full their printed pages are."""

import io

from pypdf import PdfReader

from rules import registry
from rules.files import character
from tests.support.simulation import example

_FOOTER = 50
WORDS = "Trouvé dans la crypte, la nuit où tout a commencé."


def equipped(game, size):
    """The game's example, with `size` items or weapons, and as many Dettes up to five."""
    data = example(game) | {"stage": "play"}
    rules = registry.game(game)
    names = [f"Objet n° {number}" for number in range(size)]
    if rules.definition is not None:
        plan = rules.definition.lists[-1]
        rows = [{"list": plan.id, "name": name} for name in names]
        data["blocks"]["rows"] = data["blocks"].get("rows", []) + rows
        return character.parse(data)
    if game in ("orpheus", "tenebres"):
        catalogue = rules.catalogue
        weapons = [one.id for one in catalogue.all(catalogue.kind("armes"))][:size]
    if game == "orpheus":
        more = {"equipement": [{"arme": id} for id in weapons]}
    elif game == "tenebres":
        more = {"armes": [{"id": id} for id in weapons], "equipement": [{"nom": n} for n in names]}
    elif game == "sos":
        debts = [{"envers": name, "score": 1, "raison": WORDS} for name in names[:5]]
        more = {"dettes": debts, "equipement": [{"nom": name} for name in names]}
    elif game == "kane":
        more = {"equipement": "\n".join(names)}
    else:
        more = {"armes_libres": [{"name": name, "text": WORDS} for name in names]}
    return character.parse(data | {"sheet": data["sheet"] | more})


def lines_of(page):
    """Each piece of text above the footer, with its distance from the top of the page."""
    found = []

    def visit(text, matrix, text_matrix, font, size):
        y = text_matrix[4] * matrix[1] + text_matrix[5] * matrix[3] + matrix[5]
        if text.strip() and y > _FOOTER:
            found.append((text.strip(), float(page.mediabox.height) - y))

    page.extract_text(visitor_text=visit)
    return found


def fullness(content):
    """How far down each page its text goes, in per cent. Lines to write on do not count."""
    return [
        round(100 * max((y for _, y in lines_of(page)), default=0) / float(page.mediabox.height))
        for page in PdfReader(io.BytesIO(content)).pages
    ]
