"""Bringing a sheet or an NPC back from a state that play cannot lead to."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from rules.actions import Actions, Args
from rules.book import Book
from rules.errors import Refusal
from rules.forms import Form, Notice
from rules.memory import remembered
from rules.npcs import stats_of
from rules.records import Npc, Sheet
from rules.scene import Scene
from rules.text import figure, of
from rules.values import Anomaly

if TYPE_CHECKING:
    from rules.game import AnyGame

actions = Actions()
AnyScene = Scene[Sheet, Any]


@dataclass(frozen=True)
class Anomalies:
    """A subject's anomalies, as a page shows them."""

    messages: tuple[str, ...]
    mendable: bool

    @classmethod
    def of(cls, scene: AnyScene) -> "Anomalies | None":
        found = anomalies(scene)
        if not found:
            return None
        return cls(tuple(one.message for one in found), any(one.mended for one in found))


def anomalies(scene: AnyScene) -> list[Anomaly]:
    """Those of the subject, a sheet or a short-form NPC."""
    game, npc = scene.game, _short_form(scene)
    if npc is not None:
        return _out_of_range(scene, npc) or game.npc_anomalies(npc)
    return list(_of_sheet(scene.sheet, game, scene.book))


@remembered
def _of_sheet(sheet: Sheet, game: "AnyGame", book: Book[Any]) -> list[Anomaly]:
    flaws = [Anomaly(flaw) for flaw in game.flaws(sheet, book)]
    return game.anomalies(sheet, book) or flaws


def _short_form(scene: AnyScene) -> Npc | None:
    return None if scene.find(scene.game.sheet, scene.id) else scene.npc


def _out_of_range(scene: AnyScene, npc: Npc) -> list[Anomaly]:
    found = []
    for stat in stats_of(npc, scene.game.npc_profiles):
        value = npc.stats.get(stat.id, stat.default)
        nearest = min(stat.high, max(stat.low, value))
        if value != nearest:
            bounds = f"de {figure(stat.low)} à {figure(stat.high)}"
            message = f"{stat.label} vaut {figure(value)}, et ne va que {bounds}."
            found.append(Anomaly(message, {stat.id: nearest}))
    return found


def _form(scene: AnyScene, args: Args) -> Form:
    notices = [Notice(one.message, "warn") for one in anomalies(scene)]
    return Form(f"Corriger la fiche {of(scene.name)}", notices, "Corriger")


@actions.add("corriger_anomalies", form=_form, stage="any", topic="fiche")
@actions.add("pnj_corriger_anomalies", form=_form, on="npc", topic="fiche")
def mend(scene: AnyScene, args: Args) -> str:
    mended: set[str] = set()
    # One at a time, since two of them may bear on the same field.
    while True:
        left = [one for one in anomalies(scene) if one.mended and one.message not in mended]
        if not left:
            break
        mended.add(left[0].message)
        fields, npc = dict(left[0].mended or {}), _short_form(scene)
        if npc is None:
            scene.update(**fields)
        else:
            scene.put(scene.id, npc.but(stats=npc.stats | fields))
    if not mended:
        raise Refusal("Il n’y a rien à corriger d’office sur cette fiche.")
    return f"La fiche {of(scene.name)} est corrigée"
