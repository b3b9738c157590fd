"""What a short-form spirit has besides its numbers. Players know only what the GM reveals."""

from typing import Annotated, Literal

from pydantic import Field

from rules.cast import in_order
from rules.errors import Refusal
from rules.memory import remembered
from rules.orpheus import npc_health
from rules.orpheus.state import OrpheusScene, OrpheusSheet
from rules.records import Npc
from rules.state import Id, Label, Line, State
from rules.text import fold

CHAINS = "briser_les_chaines"
MOST_ENTRAVES = 12
NO_CARD = "autre"
"""The target of an ability that is aimed at someone who has no card at the table."""

Progress = Literal["secrete", "revelee", "resolue", "brisee"]
PROGRESS: dict[Progress, str] = {
    "secrete": "Secrète",
    "revelee": "Révélée",
    "resolue": "Résolue",
    "brisee": "Brisée",
}


class Entrave(State):
    """It is resolved in the story, then broken by Briser les chaînes."""

    ref: Id
    texte: Line
    etat: Progress = "secrete"

    @property
    def label(self) -> str:
        return PROGRESS[self.etat]


class Ghost(State):
    vertu: Label = ""
    vice: Label = ""
    vertu_revelee: bool = False
    vice_revele: bool = False
    entraves: Annotated[tuple[Entrave, ...], Field(max_length=MOST_ENTRAVES)] = ()
    transcende: bool = False

    def entrave(self, ref: str) -> Entrave:
        for one in self.entraves:
            if one.ref == ref:
                return one
        raise Refusal("Cette Entrave n’existe plus.")

    def in_state(self, progress: Progress) -> list[Entrave]:
        return [one for one in self.entraves if one.etat == progress]

    def with_entrave(self, entrave: Entrave) -> "Ghost":
        """With this one in the place of its earlier version, or else after the others."""
        by_ref = {one.ref: one for one in self.entraves} | {entrave.ref: entrave}
        if len(by_ref) > MOST_ENTRAVES:
            raise Refusal(f"Un fantôme porte {MOST_ENTRAVES} Entraves au plus.")
        return self.but(entraves=list(by_ref.values()))

    def known(self) -> "Ghost":
        """All that a player may be shown."""
        return Ghost(
            vertu=self.vertu if self.vertu_revelee else "",
            vice=self.vice if self.vice_revele else "",
            entraves=tuple(one for one in self.entraves if one.etat != "secrete"),
            transcende=self.transcende,
        )

    def kinship(self, sheet: OrpheusSheet) -> int | None:
        """How many of vertu and vice it shares with a character. None if only the GM can tell."""
        shared = 0
        for own, theirs in ((self.vertu, sheet.vertus), (self.vice, sheet.vices)):
            if own and fold(own) in map(fold, theirs):
                shared += 1
        if not shared and not (self.vertu and self.vice):
            return None
        return shared


@remembered
def ghost_of(npc: Npc) -> Ghost:
    return Ghost.parse(npc.details)


def unrevealed(npc: Npc) -> Npc:
    ghost = ghost_of(npc)
    entraves = tuple(one.but(etat="secrete") for one in ghost.entraves)
    secret = Ghost(vertu=ghost.vertu, vice=ghost.vice, entraves=entraves)
    return npc.but(details=secret.model_dump(mode="json", exclude_defaults=True))


def store(scene: OrpheusScene, id: str, ghost: Ghost) -> None:
    details = ghost.model_dump(mode="json", exclude_defaults=True)
    scene.put(id, scene.get(Npc, id).but(details=details))


def on_stage(scene: OrpheusScene) -> dict[str, Npc]:
    """The spirits that players know of."""
    found = scene.all(Npc).items()
    return in_order({id: npc for id, npc in found if npc.revealed and npc_health.is_spirit(npc)})


def aimed(scene: OrpheusScene, id: str) -> Npc:
    """The same refusal for a hidden spirit as for one that never was."""
    npc = on_stage(scene).get(id)
    if npc is None:
        raise Refusal("Ce fantôme n’est plus là.")
    return npc


def quoted(entrave: Entrave) -> str:
    return f"« {entrave.texte} »"
