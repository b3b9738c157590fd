"""Leaving a table, for real or on a copy, and taking one's stakes up again on coming back."""

import hashlib
import json
from collections.abc import Iterable
from typing import Any

from rules.draft import Draft, seeded_ids
from rules.engine.asking import is_outdated
from rules.errors import Refusal
from rules.files.character import portable
from rules.records import Sheet
from rules.rolls import Prompt
from rules.scene import Scene
from rules.stakes import Stake

AnyScene = Scene[Any, Any]


def leave(scene: AnyScene) -> None:
    """Settle the subject's account with its table, and make its sheet self-contained."""
    if scene.at_table:
        scene.draft.leaving = scene.id
        # With random ids, such as a refund's line has, no two exports of a sheet would be alike.
        with seeded_ids(_fingerprint(scene.sheet)):
            scene.game.leave_table(scene)
        for id in scene.waiting():
            scene.withdraw(id)
    scene.put(scene.id, portable(scene.sheet, scene.book).but(submitted=False))


def _fingerprint(sheet: Sheet) -> str:
    return hashlib.sha256(json.dumps(sheet.dump(), sort_keys=True).encode()).hexdigest()


def after_leaving(scene: AnyScene) -> AnyScene:
    """The same scene once its subject has left, on a working copy that is never written."""
    draft = Draft(scene.game, scene.draft.world, scene.draft.actor)
    draft.edits = dict(scene.draft.edits)
    left: AnyScene = Scene(draft, scene.id)
    leave(left)
    return left


def as_it_would_leave(scene: AnyScene) -> Sheet:
    """The sheet that every file, PDF, copy and share link holds."""
    sheet: Sheet = after_leaving(scene).sheet
    return sheet


def restake(scene: AnyScene, stakes: Iterable[Stake]) -> list[str]:
    """Put back what can be put back. Returns a sentence for each stake that cannot."""
    failures = []
    for stake in stakes:
        edits = dict(scene.draft.edits)
        try:
            scene.game.restake(scene, stake)
        except Refusal as refusal:
            scene.draft.edits = edits
            failures.append(f"Impossible de rétablir ceci : {stake.label}. {refusal}")
        else:
            scene.note(f"De nouveau : {stake.label}")
    return failures


def ask_again(scene: AnyScene, prompts: Iterable[str], *, time_passed: bool) -> None:
    """Reopen what leaving withdrew, or stepping out would dodge a blow and lose a whisper."""
    for id in prompts:
        prompt = scene.find(Prompt, id)
        if prompt is None or (prompt.fleeting and time_passed):
            continue
        if not is_outdated(scene.draft, prompt):
            scene.put(id, prompt.but(dismissed=False, outcome=""))
