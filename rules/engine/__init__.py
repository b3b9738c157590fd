"""Running an intent: records and dice in; new records and a journal entry out."""

from rules.engine.results import Result, conclude
from rules.engine.running import (
    CLOSED,
    Intent,
    ask,
    check_subject,
    may_answer,
    preview,
    run,
    undo,
)

__all__ = [
    "CLOSED",
    "Intent",
    "Result",
    "ask",
    "check_subject",
    "conclude",
    "may_answer",
    "preview",
    "run",
    "undo",
]
