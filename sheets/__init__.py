"""The Django side, in the layers that docs/architecture.md draws."""

from rules.moved import keep_importing

keep_importing(
    {
        "sheets.accounts.deletion": "sheets.seating.deletion",
        "sheets.accounts.urls": "sheets.seating.urls",
        "sheets.accounts.views": "sheets.seating.views.account",
        "sheets.characters.bin": "sheets.play.bin",
        "sheets.characters.notes": "sheets.play.notes",
        "sheets.characters.pages": "sheets.play.pages",
        "sheets.characters.urls": "sheets.play.urls",
        "sheets.characters.views": "sheets.play.views",
        "sheets.characters.views.creation": "sheets.play.views.creation",
        "sheets.characters.views.home": "sheets.play.views.home",
        "sheets.characters.views.manage": "sheets.play.views.manage",
        "sheets.characters.views.new": "sheets.play.views.new",
        "sheets.characters.views.notes": "sheets.play.views.notes",
        "sheets.characters.views.share": "sheets.play.views.share",
        "sheets.characters.views.sheet": "sheets.play.views.sheet",
        "sheets.common.rows": "sheets.storage.rows",
        "sheets.journal.dock": "sheets.play.dock",
        "sheets.journal.urls": "sheets.play.urls",
        "sheets.journal.views": "sheets.play.views",
        "sheets.journal.views.actions": "sheets.play.views.actions",
        "sheets.journal.views.dialog": "sheets.play.views.dialog",
        "sheets.journal.views.history": "sheets.play.views.history",
        "sheets.live.urls": "sheets.play.urls",
        "sheets.live.views": "sheets.play.views.streams",
        "sheets.printing.urls": "sheets.exchange.urls",
        "sheets.printing.views": "sheets.exchange.views.pdfs",
        "sheets.reference.entries": "rules.content.described",
        "sheets.tables.urls": "sheets.screen.urls",
        "sheets.tables.views": "sheets.screen.views",
        "sheets.tables.views.dashboard": "sheets.screen.views.dashboard",
        "sheets.tables.views.new": "sheets.screen.views.new",
    }
)
