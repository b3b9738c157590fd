"""A played table with some of everything, its archive, and what a table stores."""

import io
import json
import zipfile

from rules.files import portrait
from rules.records import Npc
from sheets.access.seats import load_table
from sheets.campaign.models import Page, Picture, Seance, Showing
from sheets.characters.models import Note, Portrait
from sheets.common.games import shelf
from sheets.demo.seeding import GM, Demo, demo_user
from sheets.exchange.characters import set_portrait
from sheets.play import notes
from sheets.story import seances
from sheets.story.drafting import outline
from sheets.tables.models import NpcPortrait, Table
from tests.support.exchange import confirm, upload
from tests.support.files import picture
from tests.support.party import client_of, text_of


def played(game):
    """The game's demo, then a whisper, a clock, a date, notes, pages and a fight."""
    demo = Demo(shelf()[game])
    demo.app.seed(demo)
    table = Table.objects.get(pk=demo.table)
    hero = table.characters.filter(npc=False).earliest("created")
    npc = demo.add_npc("Le Mouchard", reserve=True)
    tag = NpcPortrait.objects.create(table=table, image=portrait.prepare(picture())).pk
    demo.act("pnj_portrait", pnj=npc, image=tag)
    demo.add_encounter("Le guet-apens", [], [npc])
    demo.act("murmurer", a=[hero.pk], texte="CHUCHOTÉ")
    demo.act("horloge", nom="La marée")
    demo.act("recit_dater", jour=3, mois=11, annee=2003)
    if demo.app.rules.has_initiative and not table.round:
        demo.act("combat", qui=[hero.pk])
    set_portrait(hero, portrait.prepare(picture(colour="red")))
    for note in (notes.blank(Note.GM, None, table.pk), notes.blank(Note.GM, hero.pk, table.pk)):
        Note.objects.filter(slot=note.slot).delete()
        note.text, note.rival = "<html> COULISSE\n\n", "L’autre"
        note.save()
    write_dossier(table, hero.owner, npc)
    Seance.objects.update_or_create(
        table=table, number=1, defaults={"title": "L’arrivée", "text": "Il pleut.", "given": True}
    )
    return Table.objects.get(pk=table.pk)


def write_dossier(table, player, npc):
    table.pages.all().delete()
    plan = Page.objects.create(table=table, title="Le plan", folder="Lieux")
    image = Picture.objects.create(page=plan, image=portrait.prepare(picture(colour="gold")))
    plan.text = f"![Le plan](image:{image.pk})\n:::secret\n[Lui](pnj:{npc}) PASSAGE\n:::"
    plan.save()
    Showing.objects.create(page=plan, seance=table.seance)
    letter = Page.objects.create(table=table, title="La lettre", text=f"PRIVÉ [](page:{plan.pk})")
    Showing.objects.create(page=letter, user=player, seance=table.seance)
    Page.objects.create(table=table, title="Le scénario", text="INTRIGUE", rival="Autre fin")
    Page.objects.create(
        table=table, title="Nos pistes", text="GROUPE", of_group=True, author=player
    )


def gm_of(table):
    return table.memberships.filter(is_gm=True).earliest("joined").user


def exported(table):
    return client_of(gm_of(table)).get(f"{table.get_absolute_url()}fichiers/table.zip").content


def imported(content, user=None):
    client = client_of(user or demo_user(GM))
    preview = upload(client, "/importer/", content)
    assert preview.status_code == 200, preview.context["error"]
    response = confirm(client, preview)
    assert response.status_code == 302, response.context["error"]
    return Table.objects.get(pk=response.url.split("/")[2])


def replayed(table, **data):
    response = client_of(gm_of(table)).post(f"{table.get_absolute_url()}rejouer/", data)
    assert response.status_code == 302, text_of(response)
    return load_table(gm_of(table), response.url.split("/")[2])


def zipped(files, method=zipfile.ZIP_DEFLATED):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return output.getvalue()


def files_of(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _told(table, number):
    seance, draft = seances.load(table, number), outline(table, number)
    return [seance.title, seance.text, seance.given, sorted(draft.lines), sorted(draft.apart)]


def stored(table):
    """A table's ids in a set order, and all that it holds, read without the archive's code."""
    seat = load_table(gm_of(table), table.pk)
    ids, held = [], {"game": [table.game, table.definition]}
    for name, kind in seat.app.rules.record_types.items():
        records = seat.world.all(kind)
        ids += records
        held[name] = [[id, one.dump()] for id, one in records.items()]
    ids += filter(None, (one.casting.portrait for one in seat.world.all(Npc).values()))
    pages = list(table.pages.order_by("created"))
    pictures = list(Picture.objects.filter(page__table=table).order_by("created"))
    ids += [one.pk for one in (*pages, *pictures)]
    characters = table.characters.order_by("created")
    texts = Note.objects.filter(table=table) | Note.objects.filter(character__table=table)
    images = [
        *Portrait.objects.filter(character__table=table),
        *NpcPortrait.objects.filter(table=table),
    ]
    held |= {
        "characters": [
            [one.owner_id, one.shared, one.colour, one.brought, one.to_review] for one in characters
        ],
        "images": {one.pk: bytes(one.image).hex() for one in (*images, *pictures)},
        "notes": {one.slot: [one.text, one.rival] for one in texts},
        "pages": [
            [one.title, one.folder, one.text, one.rival, one.of_group, one.author_id, one.on_screen]
            for one in pages
        ],
        "shown": [
            sorted(map(str, one.showings.values_list("user", "seance", "at"))) for one in pages
        ],
        "pictures": [one.page_id for one in pictures],
        "seances": [_told(table, number) for number in range(1, table.seance + 1)],
    }
    return ids, json.dumps(held)


def assert_same(original, copy):
    """Field by field, once each id of the original is replaced by the one in its place."""
    (old_ids, old), (new_ids, new) = stored(original), stored(copy)
    assert not [id for id in old_ids if id in new]
    for old_id, new_id in zip(old_ids, new_ids, strict=True):
        old = old.replace(old_id, new_id)
    expected = json.loads(old)
    for name, found in json.loads(new).items():
        assert found == expected[name], f"{name}: {found} for {expected[name]}"
