from rules.files import portrait
from sheets.tables.models import Npc, NpcPortrait
from tests.support.files import picture
from tests.support.routes import GM, MEMBERS, OWNER_AND_GM, Route, hero, table


def _npc(**args):
    def made(party):
        party.act("pnj_creer", **args)
        id = Npc.objects.get().pk
        stored = NpcPortrait.objects.create(table=party.table, image=portrait.prepare(picture()))
        party.act("pnj_portrait", pnj=id, image=stored.pk)
        return [party.table.pk, id]

    return made


ROUTES = [
    Route("cast", MEMBERS, table()),
    Route("cast-member", GM, _npc(visible=True)),
    Route("npc-portrait", MEMBERS, _npc(visible=True, reserve=True)),
    Route("npc-portrait", GM, _npc()),
    Route("npc-portrait", GM, _npc(visible=True), "post", {"retirer": ""}),
    Route("colour", OWNER_AND_GM, hero(), "post", {"couleur": "lagon"}),
]
