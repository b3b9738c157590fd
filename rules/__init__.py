"""The rules of every game, as pure functions of frozen states: no models and no requests."""

from rules.moved import keep_importing

keep_importing(
    {
        "rules.entry_fields": "rules.content.entry_fields",
        "rules.entry_phrases": "rules.content.entry_phrases",
        "rules.house_copies": "rules.engine.house_copies",
        "rules.references": "rules.engine.references",
        "rules.results": "rules.engine.results",
        "rules.world": "rules.engine.world",
    }
)
