from rules.atelier.game import DefinedSheet
from sheets.characters.models import GameSheet
from sheets.storage.stores import SheetStore


class Sheet(GameSheet):
    """It has no column: a defined game's sheet is all in its `Character` row."""


STORES = [SheetStore(DefinedSheet, Sheet)]
