from sheets.campaign.models import FormerPlayer
from sheets.characters.models import Character
from tests.support.routes import GM, MEMBERS, SIGNED_IN, Route, table


def _awaited(party):
    Character.objects.filter(pk=party.ally.pk).update(owner=None)
    former = FormerPlayer.objects.create(table=party.table, name="Max")
    former.characters.add(party.ally)
    return [party.table.pk, former.pk]


def _member(party):
    return {"membre": party.fellow.pk}


ROUTES = [
    Route("import-table", SIGNED_IN),
    Route("replay-table", GM, table()),
    Route("replay-table", GM, table(), "post"),
    Route("old-journal", MEMBERS, table()),
    Route("claim-place", MEMBERS, _awaited, "post"),
    Route("hand-back", GM, _awaited, "post", _member),
    Route("take-place-back", GM, _awaited, "post"),
    Route("release-place", GM, _awaited, "post"),
    Route("refuse-claim", GM, _awaited, "post", _member),
]
