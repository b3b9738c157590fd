from django.http import HttpRequest
from django.urls import reverse

from rules.errors import Refusal
from rules.text import listing, of
from sheets.access.audience import topics
from sheets.access.seats import load_character
from sheets.accounts.models import user_of
from sheets.characters.faces import COLOURS, fellows, own_colour
from sheets.characters.models import Character
from sheets.common.intents import Done, intent, param
from sheets.journal.perform import locked
from sheets.live.publishing import tell


@intent
def choose(request: HttpRequest, id: str) -> Done:
    """Like its portrait, a character's colour is outside the journal."""
    colour = param(request, "couleur")
    with locked(lambda: load_character(user_of(request), id, "edit")) as seat:
        character = seat.subject
        if character.npc:
            raise Refusal("La couleur d’un PNJ se choisit sur la page des PNJ.")
        if colour not in COLOURS:
            raise Refusal(f"Couleur inconnue : choisissez {listing(COLOURS.values(), 'ou')}.")
        wearers = {own_colour(one): one.name for one in fellows(character)}
        if colour in wearers and len(wearers) < len(COLOURS):
            raise Refusal(f"{COLOURS[colour]} est déjà la couleur {of(wearers[colour])}.")
        Character.objects.filter(pk=id).update(colour=colour)
        tell(topics(seat.scope, "table", character), id)
    back = reverse("colour", args=[id], query={"couleur": own_colour(character)})
    return Done(f"Couleur {of(character.name)} : {COLOURS[colour]}", undo=back)
