"""Taking a ready-made character, and giving it back. Call all of it under the table's lock."""

from rules.draft import new_id
from rules.engine import Intent
from rules.errors import Refusal
from sheets.access.seats import Seat, load_character
from sheets.campaign.models import ReadyMade
from sheets.characters.models import Character, Note, Portrait
from sheets.journal import arrivals, replies
from sheets.journal.models import Change
from sheets.journal.perform import perform
from sheets.play import bin, notes, ready_mades, sharing


class TooLate(Refusal):
    """Somebody else has the character, or it is no longer offered."""


def take(seat: Seat, id: str) -> Character:
    """Taking one's own again does nothing, which settles a double tap."""
    ready = ready_mades.present(seat.place).filter(character=id).first()
    character = ready.character if ready else None
    if character is None or character.stage != "play":
        raise TooLate("Ce personnage n’est plus proposé. Choisissez-en un autre.")
    if character.owner_id == seat.user.pk:
        return character
    if character.owner:
        winner = f"{character.owner.name} a été plus rapide, et joue {character.name}."
        raise TooLate(f"{winner} Choisissez-en un autre.")
    held = ready_mades.present(seat.place).filter(character__owner=seat.user).first()
    if held and held.character:
        raise Refusal(f"Vous jouez déjà {held.character.name}. Rendez-le pour en changer.")
    ready_mades.hand_out(seat, character, seat.user, f"{character.name} trouve son joueur")
    return character


def give_back(seat: Seat, ready: ReadyMade) -> Character:
    """Returns what is now offered: the same character, or a fresh copy of one that was played.

    A played sheet has a history, whispers and notes that are not the next player's to read. It goes
    to its player's bin with them.
    """
    character = ready.character
    assert character is not None
    assert character.owner_id is not None
    if character.owner_id != seat.user.pk:
        heading = f"Le MJ reprend {character.name}"
        text = "Vous pouvez choisir un autre personnage."
        about = ready_mades.GIVEN_BACK
        replies.notify(seat.place, [character.owner_id], about, "withdrawn", heading, text)
    if _was_played(ready, character):
        return _replace(seat, ready, character)
    sharing.unshare(character)
    Character.objects.filter(pk=character.pk).update(shared=False)
    character.shared = False
    arrivals.take_back(seat, character)
    ReadyMade.objects.filter(pk=ready.pk).update(played=False)
    return character


def _was_played(ready: ReadyMade, character: Character) -> bool:
    changes = Change.objects.filter(character=character).exclude(entry__action="deplacer")
    since_taken = changes.filter(entry__gt=character.undo_floor)
    # Leaving the table and coming back moves the floor.
    own = changes.filter(entry__author=character.owner_id)
    private = Note.objects.filter(character=character, kind=Note.PRIVATE)
    if ready_mades.sheet_notes(character) != ready.notes:
        return True
    return since_taken.exists() or own.exists() or private.exists()


def _replace(seat: Seat, ready: ReadyMade, played: Character) -> Character:
    sheet = ready_mades.unplayed_sheet(seat, ready)
    bin.discard(Seat(seat.user, seat.table, played, seat.is_gm))
    fresh = arrivals.add_character(
        seat.user,
        seat.app,
        sheet.but(name=played.name),
        table=seat.scope,
        sentence=f"{sheet.name} attend de nouveau un joueur, avec une fiche neuve",
        replacement=True,
    )
    if played.name != sheet.name:
        # Other sheets may know it by the name that its player gave it, and follow a renaming.
        renaming = Intent("renommer", fresh.pk, {"nom": sheet.name})
        perform(lambda: load_character(seat.user, fresh.pk, "edit"), renaming, new_id())
    fresh.name = sheet.name
    # Only a GM adds one that has no owner, and here a player may be acting.
    Character.objects.filter(pk=fresh.pk).update(
        owner=None,
        colour=played.colour,
        portrait_tag=played.portrait_tag,
        brought=[],
        to_review=False,
    )
    for portrait in Portrait.objects.filter(character=played):
        Portrait.objects.create(character=fresh, image=portrait.image)
    if ready.notes:
        background = notes.blank(Note.SHEET, fresh.pk)
        background.text = ready.notes
        background.save()
    Note.objects.filter(character=played, kind=Note.GM, table=seat.place).update(
        character=fresh, slot=notes.blank(Note.GM, fresh.pk, seat.scope).slot, subject=""
    )
    ReadyMade.objects.filter(pk=ready.pk).update(character=fresh, played=False)
    return fresh
