"""The handle through which an action, or a screen, reaches one sheet and its table."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, cast

from rules.book import Book, R
from rules.changes import Change, Rec
from rules.dice import Dice
from rules.draft import Draft, new_id
from rules.errors import Refusal
from rules.records import Npc, Record, Sheet, TableState
from rules.rolls import Offer, Outcome, Prompt, Roll, Slip
from rules.state import Json
from rules.waiting import open_prompts

if TYPE_CHECKING:
    from rules.game import Game

S = TypeVar("S", bound=Sheet, covariant=True)


class Scene(Generic[S, R]):
    """`id` is the subject: a character, a short-form NPC, or nothing for the table itself."""

    def __init__(self, draft: Draft, id: str = "") -> None:
        self.draft, self.id = draft, id

    @property
    def game(self) -> "Game[Any, Any]":
        return self.draft.game

    @property
    def dice(self) -> Dice:
        return self.draft.dice

    @property
    def at_table(self) -> bool:
        return bool(self.draft.world.table)

    @property
    def arbiter(self) -> bool:
        """Whether the actor has the last word: the GM, or the owner of a lone character."""
        return self.draft.actor.is_gm or not self.at_table

    @property
    def book(self) -> Book[R]:
        draft, id = self.draft, self.id
        return draft.book(id, draft.get(draft.game.sheet, id) if id else None)

    @property
    def rulings(self) -> R:
        return self.book.rulings

    # The subject

    @property
    def sheet(self) -> S:
        return cast(S, self.get(self.draft.game.sheet, self.id))

    @property
    def npc(self) -> Npc:
        return self.get(Npc, self.id)

    @property
    def name(self) -> str:
        subject = self._subject()
        return subject.name if subject else "Le MJ"

    def update(self, **fields: Any) -> None:
        self.put(self.id, self.sheet.but(**fields))

    def note(self, text: str) -> None:
        """Add a line to the entry, seen only by those who may read the subject's sheet."""
        if subject := self._subject():
            self.note_on(self.id, subject, text)

    # Other records

    def of(self, id: str) -> Self:
        """The same scene, about another character of the table."""
        if self.find(self.game.sheet, id) is None:
            raise Refusal("Ce personnage n’est pas à cette table.")
        return type(self)(self.draft, id)

    def everyone(self) -> list[Self]:
        """Every sheet of the table, drafts and full-sheet NPCs included."""
        return [type(self)(self.draft, id) for id in self.all(self.game.sheet)]

    def party(self) -> list[Self]:
        """The players' characters that are in play."""
        return [one for one in self.everyone() if one.sheet.stage == "play" and not one.sheet.npc]

    def allies(self) -> list[Self]:
        return [one for one in self.party() if one.id != self.id]

    def ally(self, id: str) -> Self:
        """Another character of the party. Use it on any id that a player sends."""
        for one in self.allies():
            if one.id == id:
                return one
        raise Refusal("Choisissez un autre personnage en jeu à cette table.")

    def find(self, kind: type[Rec], id: str) -> Rec | None:
        return self.draft.get(kind, id)

    def get(self, kind: type[Rec], id: str) -> Rec:
        if (record := self.draft.get(kind, id)) is None:
            raise Refusal("Cet élément n’existe plus.")
        return record

    def all(self, kind: type[Rec]) -> dict[str, Rec]:
        return self.draft.all(kind)

    def put(self, id: str, record: Record) -> None:
        self.draft.edits[record.record_kind, id] = record

    def add(self, record: Record) -> str:
        id = new_id(f"{record.record_kind} {record.holder('')}")
        self.put(id, record)
        return id

    def remove(self, kind: type[Record], id: str) -> None:
        self.draft.edits[kind.record_kind, id] = None

    def note_on(self, id: str, record: Record, text: str) -> None:
        self.draft.edits.setdefault((record.record_kind, id), record)
        self.draft.notes.setdefault((record.record_kind, id), []).append(text)

    def shared(self, kind: type[Rec]) -> Rec:
        """The table's one record of this kind; its defaults for a lone character."""
        return self.get(kind, self.draft.world.table)

    def share(self, record: Record) -> None:
        if not self.at_table:
            raise Refusal("Il faut être à une table pour cela.")
        self.put(self.draft.world.table, record)

    @property
    def table(self) -> TableState:
        return self.shared(TableState)

    # Who hears of it. By default, those who may read one of the changed records.

    def announce(self) -> None:
        """The whole table reads the sentence."""
        self.draft.public = True

    def whisper(self) -> None:
        """Only the GM and the sheets' owners read the entry, even where a sheet is shared."""
        self.draft.whispered = True

    def conceal(self) -> None:
        """Only the GM reads the entry, which may then change nothing that a player sees."""
        self.draft.secret = True

    # Rolls and prompts

    def show(self, slip: Slip, data: Json | None = None) -> str:
        """Store a roll, put the subject's earlier follow-ups away, and return the roll's id."""
        character = self.id if isinstance(self._subject(), Sheet) else ""
        for id, prompt in open_prompts(self.draft.world, [character]).items():
            stale = character and prompt.fleeting and not prompt.awaited
            if stale and (Prompt.record_kind, id) not in self.draft.edits:
                self.withdraw(id)
        self.announce()
        npc = self.id if isinstance(self._subject(), Npc) else ""
        roll = Roll(character=character, roller=self.name, npc=npc, slip=slip)
        return self.add(roll.but(typed=self.dice.typed, data=data or {}))

    def revise(self, roll: str, ending: str = "", **slip: Any) -> None:
        """Tell on a roll's slip how it ended, and change the parts that no longer hold.

        The slip comes back to the front of every page. A roll that is gone is passed over.
        """
        stored = self.find(Roll, roll) if roll else None
        if stored is None:
            return
        if ending:
            slip["endings"] = (*stored.slip.endings, ending)
        self.put(roll, stored.but(slip=stored.slip.but(**slip)))

    def propose(
        self,
        heading: str,
        offers: Sequence[Offer] = (),
        *,
        text: str = "",
        roll: str = "",
        gm_only: bool = False,
        fleeting: bool = True,
        code: str = "",
        question: bool = False,
    ) -> str:
        """Leave a follow-up or a question for the subject's player; the GM may also answer.

        Pass `question` where the actor asks something of another player. The actor is then told
        how it ends, so the heading must quote nothing of that player's sheet. What a player asks
        of the GM is always a question.
        """
        character = self.id if isinstance(self._subject(), Sheet) else ""
        prompt = Prompt(character=character, heading=heading, text=text, offers=tuple(offers))
        prompt = prompt.but(roll=roll, gm_only=gm_only, fleeting=fleeting, code=code)
        request = prompt.audience() == "gm" and not self.draft.actor.is_gm
        return self.add(prompt.but(question=question or request))

    @property
    def answered(self) -> Prompt | None:
        """The prompt that this action answers, if it comes from one."""
        return self.draft.answered

    def waiting(self, *, code: str = "", action: str = "") -> dict[str, Prompt]:
        """The subject's open prompts: those with that code, or those that offer that action."""
        character = self.id if isinstance(self._subject(), Sheet) else ""
        return {
            id: prompt
            for id, prompt in self.draft.prompts([character]).items()
            if code in ("", prompt.code)
            and action in ("", *(offer.action for offer in prompt.offers))
        }

    def close(self, id: str, outcome: Outcome) -> None:
        """End a prompt that this action settles, even if none of its buttons was tapped."""
        self.draft.outcomes[id] = outcome
        prompt = self.find(Prompt, id)
        if prompt is not None:
            self.put(id, prompt.but(dismissed=True))

    def withdraw(self, id: str) -> None:
        """End a prompt that no longer applies."""
        if id not in self.draft.outcomes:
            self.close(id, "withdrawn")

    @contextmanager
    def effects_of(self, roll: str) -> Iterator[None]:
        """Record on a roll what this block changes, so that `revert` can take it back."""
        since = dict(self.draft.edits)
        yield
        made = [
            asdict(change.pared())
            for change in self.draft.changes(since)
            if not change.empty and change.kind not in (Roll.record_kind, Prompt.record_kind)
        ]
        stored = self.get(Roll, roll)
        self.put(roll, stored.but(effects=(*stored.effects, *made)))

    def revert(self, roll: str, *, leniently: bool = False) -> None:
        """Take back a roll's effects and close its prompts. On `Conflict`, nothing has changed.

        `leniently` leaves in place the effects that are in conflict, and takes back the others.
        """
        stored = self.get(Roll, roll)
        changes = [Change(**effect) for effect in stored.effects]
        for batch in [[change] for change in reversed(changes)] if leniently else [changes]:
            edits = dict(self.draft.edits)
            try:
                self.draft.invert(batch)
            except Refusal:
                self.draft.edits = edits
                if not leniently:
                    raise
        self.put(roll, stored.but(effects=()))
        for id, prompt in self.all(Prompt).items():
            if prompt.roll == roll:
                self.remove(Prompt, id)

    def _subject(self) -> Sheet | Npc | None:
        if not self.id:
            return None
        return cast("Sheet | None", self.find(self.game.sheet, self.id)) or self.find(Npc, self.id)
