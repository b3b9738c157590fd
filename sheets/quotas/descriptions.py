"""Whether a whole table fits, before it is made from an archive or played again."""

from django.conf import settings

from rules.files.archive.checking import at_most
from rules.files.archive.description import Description
from rules.files.limits import MEGABYTE, check_size
from sheets.accounts.models import User
from sheets.quotas import counts, space

_REMEDY = "Cette table en a davantage : demandez à qui gère le serveur de relever la limite."


def check(gm: User, source: Description) -> None:
    most = settings.LIMITS
    npcs = sum(source.sheet(person).npc for person in source.people)
    text = sum(len(page.text.text) for page in source.pages)
    for held, limit, what in (
        (npcs, most.npc_sheets, "PNJ à fiche complète"),
        (len(source.people) - npcs, most.table_characters, "personnages"),
        (len(source.pages), most.pages, "pages"),
        (text, most.dossier_text, "caractères de Dossier"),
    ):
        if held > limit:
            raise counts.reached(f"{limit} {what} par table", _REMEDY)
    pictures = [len(image) for page in source.pages for image in page.pictures.values()]
    at_most(len(pictures), most.pictures, "images dans son Dossier")
    check_size(sum(pictures), most.picture_megabytes * MEGABYTE, "Avec ses images, ce Dossier")
    faces = [*source.portraits.values(), *(person.portrait for person in source.people)]
    space.check_account(gm, sum(pictures) + sum(map(len, faces)))
