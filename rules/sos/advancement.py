"""Spending an advance: a new action; from four on, an increase or another booklet's action."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from rules.actions import Actions, Args
from rules.errors import Refusal
from rules.forms import Choice, Form, Option, Part, Text, Toggle
from rules.sos import booklets
from rules.sos.bonuses import over_cap, rating
from rules.sos.entries import ARCHETYPES, MOVES, STAT_NAMES, Move
from rules.sos.items import UNCHOSEN
from rules.sos.state import XP_PER_ADVANCE, Augmentation, SosBook, SosScene, SosSheet
from rules.sos.typed import Copied
from rules.state import Id, Label
from rules.text import count, signed

actions = Actions()
_BOOKLET_SIZE = 6


@dataclass(frozen=True)
class Learnable:
    move: Move
    borrowed: bool
    obstacle: str
    """Why it cannot be taken, even with an advance in hand."""


def _gate(sheet: SosSheet, book: SosBook) -> str:
    held, needed = len(booklets.own_moves(sheet, book)), book.rulings.seuil_actions
    return f"Il faut d’abord {count(needed, 'action')} : {held} pour l’instant." * (held < needed)


def borrowing_obstacle(sheet: SosSheet, book: SosBook) -> str:
    limit = book.rulings.nombre_emprunts
    spent = booklets.borrowed(sheet, book) >= limit
    return _gate(sheet, book) or f"{count(limit, 'action')} d’un autre livret au plus." * spent


def increase_obstacle(sheet: SosSheet, book: SosBook) -> str:
    limit = book.rulings.nombre_augmentations
    spent = len(sheet.augmentations) >= limit
    return _gate(sheet, book) or f"{count(limit, 'augmentation')} au plus." * spent


def _cap_obstacle(sheet: SosSheet, after: SosSheet, book: SosBook) -> str:
    before = over_cap(sheet, book)
    return next((one.message for one in over_cap(after, book) if one not in before), "")


def _quote(sheet: SosSheet, book: SosBook, move: Move) -> Learnable:
    borrowed = move.archetype != sheet.archetype
    obstacle = borrowing_obstacle(sheet, book) if borrowed else ""
    if move.modifiers and not obstacle:
        obstacle = _cap_obstacle(sheet, sheet.but(actions=(*sheet.actions, move.id)), book)
    return Learnable(move, borrowed, obstacle)


def learnable(sheet: SosSheet, book: SosBook) -> list[Learnable]:
    """The actions left in the character's booklet, then those of the others."""
    ids = dict.fromkeys([sheet.archetype, *(one.id for one in book.all(ARCHETYPES))])
    moves = [move for id in ids for move in booklets.booklet_moves(id, book)]
    return [_quote(sheet, book, move) for move in moves if move.id not in sheet.actions]


def is_withdrawn(scene: SosScene, move: Move) -> bool:
    """Whether the table has removed an action, of which the sheet merely keeps a copy.

    An archetype that the character alone still has, or has brought along, keeps its own actions.
    """
    if not scene.at_table or move.origin != "house":
        return False
    if scene.draft.book().catalogue.find(MOVES, move.id):
        return False
    return move.id not in booklets.booklet(scene.sheet, scene.book).actions


def _advance(scene: SosScene, obstacle: str, **fields: Any) -> None:
    sheet = scene.sheet
    if sheet.advances < 1:
        missing = XP_PER_ADVANCE - sheet.xp_track
        raise Refusal(f"Aucune progression à prendre : il manque {missing} XP.")
    if obstacle:
        raise Refusal(obstacle)
    scene.update(progressions=sheet.progressions + 1, **fields)


class Learn(Args):
    action: Id


@actions.add("apprendre", topic="progression")
def learn(scene: SosScene, args: Learn) -> str:
    sheet, move = scene.sheet, scene.book.offered(MOVES, args.action)
    if move.id in sheet.actions or not move.archetype:
        raise Refusal(f"{scene.name} a déjà l’action {move.name}.")
    if is_withdrawn(scene, move):
        raise Refusal(f"Le MJ a retiré l’action {move.name} de son livret.")
    _advance(scene, _quote(sheet, scene.book, move).obstacle, actions=(*sheet.actions, move.id))
    return f"{scene.name} progresse : une nouvelle action"


class LearnCopied(Copied):
    emprunt: bool = False


def _copied_form(scene: SosScene, args: LearnCopied) -> Form:
    hint = borrowing_obstacle(scene.sheet, scene.book)
    parts = [*args.parts(), Toggle("emprunt", "Elle vient d’un autre livret", hint)]
    return Form("Une action à recopier", parts, "Prendre cette action")


@actions.add("apprendre_saisie", form=_copied_form, topic="progression")
def learn_copied(scene: SosScene, args: LearnCopied) -> str:
    sheet, book = scene.sheet, scene.book
    if args.emprunt:
        obstacle = borrowing_obstacle(sheet, book)
    else:
        own = len(booklets.own_moves(sheet, book)) - booklets.borrowed(sheet, book)
        obstacle = f"Un livret compte {_BOOKLET_SIZE} actions." * (own >= _BOOKLET_SIZE)
    move = args.move(scene, emprunt=args.emprunt)
    _advance(scene, obstacle, actions_saisies=(*sheet.actions_saisies, move))
    return f"{scene.name} progresse : une nouvelle action"


class Raise(Args):
    action: Id = ""
    condition: Annotated[Label, Field(title="Condition")] = ""


def _raisable(scene: SosScene) -> dict[str, Move]:
    moves = booklets.all_moves(scene.sheet, scene.book)
    return {id: move for id, move in moves.items() if move.caracteristique}


def _raise_form(scene: SosScene, args: Raise) -> Form:
    sheet, book = scene.sheet, scene.book
    options = [
        Option(
            id,
            f"{move.name} ({signed(rating(sheet, book, move).total)})",
            group=STAT_NAMES[move.caracteristique],
        )
        for id, move in sorted(_raisable(scene).items(), key=lambda one: one[1].caracteristique)
    ]
    ideas = [one.condition for one in booklets.booklet(sheet, book).augmentations]
    parts: list[Part] = [
        Choice("action", "+1 pour l’action", options=[UNCHOSEN, *options], style="menu"),
        Text("condition", "Seulement…", "Par exemple : contre des monstres.", suggestions=ideas),
    ]
    return Form("Une augmentation", parts, "Prendre l’augmentation")


@actions.add("augmenter", form=_raise_form, topic="progression")
def increase(scene: SosScene, args: Raise) -> str:
    sheet, book = scene.sheet, scene.book
    if args.action not in _raisable(scene):
        raise Refusal("Choisissez une action qui se lance avec une caractéristique.")
    if not args.condition:
        raise Refusal("Une augmentation ne vaut que dans une circonstance : précisez laquelle.")
    held = (*sheet.augmentations, Augmentation(action=args.action, condition=args.condition))
    capped = _cap_obstacle(sheet, sheet.but(augmentations=held), book)
    _advance(scene, increase_obstacle(sheet, book) or capped, augmentations=held)
    return f"{scene.name} progresse : une augmentation"
