"""What one account, table or link may take of the server. docs/hosting.md explains each limit."""

from dataclasses import dataclass, field, fields
from typing import Any

from config import environment as env


def _limit(variable: str, default: int) -> Any:
    return field(default=default, metadata={"variable": variable})


@dataclass(frozen=True)
class Limits:
    tables: int = _limit("TABLEE_MAX_TABLES", 100)
    members: int = _limit("TABLEE_MAX_MEMBERS", 100)
    characters: int = _limit("TABLEE_MAX_CHARACTERS", 200)
    player_characters: int = _limit("TABLEE_MAX_PLAYER_CHARACTERS", 30)
    table_characters: int = _limit("TABLEE_MAX_TABLE_CHARACTERS", 150)
    npc_sheets: int = _limit("TABLEE_MAX_NPC_SHEETS", 200)
    definitions: int = _limit("TABLEE_MAX_DEFINITIONS", 40)
    versions: int = _limit("TABLEE_MAX_VERSIONS", 200)
    pages: int = _limit("TABLEE_MAX_PAGES", 300)
    dossier_text: int = _limit("TABLEE_MAX_DOSSIER_TEXT", 2_000_000)
    pictures: int = _limit("TABLEE_MAX_PICTURES", 200)
    picture_megabytes: int = _limit("TABLEE_MAX_PICTURE_MEGABYTES", 60)
    stored_megabytes: int = _limit("TABLEE_MAX_STORED_MEGABYTES", 500)
    upload_megabytes: int = _limit("TABLEE_MAX_UPLOAD_MEGABYTES", 300)
    streams: int = _limit("TABLEE_MAX_STREAMS", 30)
    link_streams: int = _limit("TABLEE_MAX_LINK_STREAMS", 50)


def from_environment() -> Limits:
    chosen = {}
    for limit in fields(Limits):
        chosen[limit.name] = env.number(
            limit.metadata["variable"], getattr(Limits, limit.name), least=1
        )
    return Limits(**chosen)
