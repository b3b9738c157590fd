"""What reaches the channel."""

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from rules.files import portrait
from sheets.campaign.models import Dispatch, Page, Picture, Seance
from sheets.campaign.signals import page_shown, summary_shared
from sheets.discord import delivery
from sheets.discord.webhooks import KINDS
from sheets.journal.models import Roll
from tests.sheets.screen.test_secrecy import plant_gm_secrets, shared_party
from tests.support.ambush import add_npc
from tests.support.company import GAMES
from tests.support.discord import NUMBER, call, connect, deliver, roll
from tests.support.files import picture
from tests.support.party import Party, client_of, send
from tests.support.skirmish import skirmish

pytestmark = pytest.mark.sqlite


def change(party, page, how, **data):
    url = reverse(f"dossier-{how}", args=[party.table.pk, page.pk])
    assert send(client_of(party.gm), url, **data).status_code == 200


def show(party, page):
    change(party, page, "show", tous="1")


def take_back(party, page):
    """One player keeps it, which is not enough."""
    change(party, page, "show", a=party.player.pk)


def test_a_roll_is_posted_struck_out_and_restored(party, discord):
    connect(party, query=f"?thread_id={NUMBER}")
    party.act("renommer", party.hero, nom="*Maud* @everyone")
    rolled = roll(party, "Crocheter")
    deliver(party)
    (text,) = discord.texts()
    assert text.startswith("**\\*Maud\\* @\u200beveryone** · 2d6 (Crocheter)\n**7**\n`3` `4`")
    undone = party.undo(rolled)
    deliver(party)
    assert discord.texts() == ["~~" + text.replace("\n", "~~\n~~") + "~~\n_Jet annulé._"]
    party.undo(undone)
    deliver(party)
    assert discord.texts() == [text]
    assert [(one.method, one.query) for one in discord.requests] == [
        ("POST", f"wait=true&thread_id={NUMBER}"),
        *[("PATCH", f"thread_id={NUMBER}")] * 2,
    ]
    for request in discord.requests:
        assert request.payload["allowed_mentions"] == {"parse": []}
        assert request.headers["User-Agent"].startswith("DiscordBot (")


def test_a_secret_roll_leaves_only_while_it_is_revealed(party, discord):
    connect(party)
    secret = roll(party, "Guetter", by=party.gm, secret=True)
    assert not Dispatch.objects.exists()
    revealed = party.act("reveler_jet", jet=[secret.roll])
    deliver(party)
    assert "Guetter" in discord.texts()[0]
    party.undo(revealed)
    deliver(party)
    assert discord.texts() == []
    assert not Dispatch.objects.exists()


def test_a_revised_roll_is_edited(db, discord):
    party = Party("kane")
    connect(party)
    blow = party.act("encaisser", party.hero, by=party.gm, secret=True, dice="1 1")
    party.act("reveler_jet", jet=blow.roll)
    deliver(party)
    (text,) = discord.texts()
    party.answer(None, "Laisser sans effet")
    deliver(party)
    (revised,) = discord.texts()
    assert set(revised.split("\n")) - set(text.split("\n")) == {"Sans effet : rien n’est appliqué"}


def test_what_is_withdrawn_before_it_leaves_does_not(party, discord):
    connect(party)
    party.undo(roll(party, "Erreur"))
    page = Page.objects.create(table=party.table, title="Trop tôt")
    show(party, page)
    take_back(party, page)
    with transaction.atomic():
        roll(party, "Jamais validé")
        transaction.set_rollback(True)
    deliver(party)
    roll(party, "Décoché")
    connect(party, kinds=[Dispatch.PAGE])
    roll(party, "Pas voulu")
    deliver(party)
    assert discord.requests == []
    assert not Dispatch.objects.exists()


def test_a_roll_undone_on_its_way_is_struck_out(party, discord):
    connect(party)
    rolled = roll(party, "Erreur")
    errand = delivery.take(party.table.pk)
    party.undo(rolled)
    delivery.settle(errand, call(errand))
    deliver(party)
    assert discord.texts()[0].endswith("_Jet annulé._")


def test_turns_pass_over_a_hidden_npc(db, discord):
    party = skirmish("orpheus")
    party.act("pnj_cacher", pnj=party.foes[0])
    connect(party)
    for _ in range(3):
        party.act("combat_suivant")
    party.undo(party.act("combat_suivant"))
    party.act("combat_fin")
    deliver(party)
    assert discord.texts() == [
        "**Tour 1** · Au tour d’Idris Valmont",
        "**Tour 1** · Au tour de Noyé 2",
        "**Fin du combat**",
    ]


def test_a_page_follows_what_players_read(party, discord):
    connect(party)
    page = Page.objects.create(table=party.table, title="La lettre")
    image = Picture.objects.create(page=page, image=portrait.prepare(picture()))
    page.text = f"Venez **seul**.\n\nSigné Odile.\n\n![Le sceau](image:{image.pk})"
    page.save()
    assert not Dispatch.objects.exists()
    show(party, page)
    deliver(party)
    letter = "**La lettre**\nVenez **seul**."
    assert discord.texts() == [f"{letter}\nSigné Odile.\nLe sceau", "(image)"]
    assert discord.requests[1].files == [bytes(image.image)]
    text = page.text.replace("Signé", ":::secret\nSigné") + "\n:::"
    change(party, page, "write", texte=text, version=0)
    deliver(party)
    assert discord.texts() == [letter]
    take_back(party, page)
    deliver(party)
    assert discord.texts() == []


def test_a_link_names_a_page_only_while_it_is_shown(party, discord):
    connect(party)
    plan = Page.objects.create(table=party.table, title="Le plan")
    show(
        party,
        Page.objects.create(table=party.table, title="Note", text=f"[Le plan](page:{plan.pk})"),
    )
    show(party, plan)
    deliver(party)
    assert discord.texts() == ["**Note**\nLe plan", "**Le plan**"]
    take_back(party, plan)
    deliver(party)
    assert discord.texts() == ["**Note**\n\\[…\\]"]


def test_a_link_names_an_npc_only_while_players_know_it(party, discord):
    connect(party)
    id = add_npc(party, "Odile", visible=False)
    show(party, Page.objects.create(table=party.table, title="Note", text=f"[Odile](pnj:{id})"))
    revelation = party.act("pnj_reveler", pnj=id)
    deliver(party)
    assert discord.texts() == ["**Note**\nOdile"]
    party.undo(revelation)
    deliver(party)
    assert discord.texts() == ["**Note**\n\\[…\\]"]


def test_a_summary_is_split_edited_and_taken_back(party, discord):
    connect(party)
    seance = Seance.objects.create(table=party.table, number=1, title="Le bassin")
    seance.text = "Ils plongent *encore* 🎲. " * 3000
    seance.save()
    send(client_of(party.gm), reverse("seance-give", args=[party.table.pk, 1]))
    seance.refresh_from_db()
    deliver(party)
    assert len(discord.texts()) == 5
    assert discord.texts()[-1].endswith("_La suite est dans le journal de la table._")
    seance.text = "Maud <b>meurt</b>.\nFin."
    seance.save()
    deliver(party)
    assert discord.texts() == ["**Séance 1 · Le bassin**\nMaud \\<b\\>meurt\\</b\\>.\nFin."]
    send(client_of(party.gm), reverse("seance-take-back", args=[party.table.pk, 1]))
    deliver(party)
    assert discord.texts() == []


def test_only_a_public_event_at_a_table_with_a_webhook_costs_a_query(party, discord):
    with CaptureQueriesContext(connection) as without:
        roll(party, "Seul")
    connect(party)
    with CaptureQueriesContext(connection) as tap:
        party.act("vitalite", party.hero, de=-1)
    for query in [*without, *tap]:
        assert "campaign_webhook" not in query["sql"]
        assert "campaign_dispatch" not in query["sql"]


@pytest.mark.parametrize("game", GAMES)
def test_no_planted_secret_is_in_the_outbox_or_reaches_the_channel(db, discord, game):
    party = shared_party(game)
    connect(party, kinds=KINDS)
    ids = plant_gm_secrets(party)
    party.act("murmurer", a=party.hero.pk, texte="ZZMJmurmure")
    secret = Page.objects.create(table=party.table, title="ZZMJpage", text="ZZMJcorps")
    page_shown.send(Page, page=secret)  # Even a false signal gives nothing away.
    page = Page.objects.create(table=party.table, title="ZZTEMOINpage")
    hidden = Picture.objects.create(page=page, image=b"ZZMJimage")
    page.text = (
        f"[ZZMJlien](page:{secret.pk}) [ZZMJnom](pnj:{ids[0]})\n\n"
        f":::secret\nZZMJpassage ![ZZMJlegende](image:{hidden.pk})\n:::"
    )
    page.save()
    show(party, page)
    summary_shared.send(Seance, seance=Seance(table=party.table, number=1, text="ZZMJresume"))
    if party.app.rules.has_initiative:
        for _ in range(6):
            party.act("combat_suivant")
    assert Roll.objects.filter(secret=True).count() >= 2
    party.act("reveler_jet", jet=[ids[2]])
    slip = Roll.objects.get(pk=ids[2]).slip
    roll(party, "ZZTEMOINjet")
    stored = repr(list(Dispatch.objects.values()))
    deliver(party)
    received = repr([(one.payload, one.files) for one in discord.requests])
    for everything in (stored, received):
        assert "ZZTEMOINpage" in everything
        assert "ZZTEMOINjet" in everything
        for marker in ["ZZMJ", "Portier 2", secret.pk, hidden.pk, *ids[:2], *ids[3:]]:
            assert marker not in everything
    rolls = Dispatch.objects.filter(kind=Dispatch.ROLL).order_by("pk")
    assert [one.subject == ids[2] for one in rolls] == [True, False]
    assert slip["title"] in rolls[0].content
