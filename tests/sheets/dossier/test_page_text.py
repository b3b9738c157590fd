import pytest

from sheets.access.seats import load_table, onlooker
from sheets.campaign.models import Page, Picture, Showing
from sheets.dossier import markup
from sheets.dossier.passages import public_source
from tests.support.cast import short_npc

pytestmark = pytest.mark.sqlite


@pytest.mark.parametrize(
    ("source", "public"),
    [
        ("a\n:::secret\nS\n:::\nb", "a\n\nb"),
        ("a\n:::secret\nS", "a"),
        ("a\n::: SECRET S\nS\n  :::  \nb", "a\n\nb"),
        ("a\n> - :::secret\n> S\n> :::\nS", "a"),
        ("a\nS :::secret S ::: S\nS", "a"),
        ("a\n:::secret\n:::secret\nS\n:::\nS\n:::\nb", "a\n\nb"),
        ("a\n:::secrt\nS\n:::\nb", "a\n\nb"),
        ("a\n::secret\nS", "a"),
        ("secret\nS\n:::\nS", ""),
        (":::\nS\n:::", ""),
    ],
)
def test_a_doubtful_passage_stays_secret(source, public):
    assert public_source(source) == public


def shown(party, text):
    page = Page.objects.create(table=party.table, title="Plan", text=text)
    Showing.objects.create(page=page, seance=1)
    return page


def test_a_page_runs_no_html_and_loads_nothing_from_elsewhere(party):
    text = (
        "**Gras** <script>x</script> ![a](https://example.org/a.png) [b](javascript:x) "
        "[c](/compte/) [d](https://example.org/)\n\n| e |\n|:-:|\n| f |"
    )
    html = markup.html(onlooker(party.table), shown(party, text))
    assert "<strong>Gras</strong> &lt;script&gt;" in html
    assert html.count("href") == html.count('href="https://example.org/"') == 1
    assert "<img" not in html
    assert "<td>f</td>" in html


def test_links_and_pictures_give_a_player_only_what_they_know(party):
    secret = Page.objects.create(table=party.table, title="Crypte", text="Os")
    npc, page = short_npc(party, "Plongeur"), shown(party, "")
    seen, hidden = (Picture.objects.create(page=page, image=b"").pk for _ in range(2))
    foreign = Picture.objects.create(page=secret, image=b"").pk
    page.text = (
        f"[Crypte](page:{secret.pk}) `[Plongeur](pnj:{npc})` [clé] ![Os](image:{foreign})\n\n"
        f"![Vu par [Plongeur](pnj:{npc})](image:{seen})\n"
        f":::secret\n[clé]: https://example.org/indice\n\n![Cave](image:{hidden})\n:::"
    )
    player, gm = onlooker(party.table), load_table(party.gm, party.table.pk)
    assert markup.plain_text(player, page) == "[…] `[…]` [clé] […]\nVu par […]"
    html = markup.html(player, page, lambda id: f"/tv/{id}", links=False)
    assert f'src="/tv/{seen}"' in html
    assert not [word for word in (secret.pk, npc, hidden, "indice", "passage") if word in html]
    assert markup.picture_ids(player, page) == [seen]
    assert markup.picture_ids(gm, page) == [seen, hidden]
    assert "Plongeur" in markup.html(gm, page)
    assert markup.html(player, secret) == ""
    party.act("pnj_presenter", pnj=npc)
    assert f'#role-{npc}">Plongeur</a>' in markup.html(onlooker(party.table), page)


@pytest.mark.parametrize(
    ("text", "laid_out"),
    [
        ("![" * 8000, False),
        ("|a" * 200 + "\n" + "|-" * 200 + "\n" + "a\n" * 200, False),
        ("| d100 | **Objet** |\n|-|-|\n" + "| 1 | *Une clé* |\n" * 1000, True),
    ],
    ids=["brackets", "cells", "a long table"],
)
def test_a_page_too_dense_to_parse_says_so_and_shows_no_source(party, text, laid_out):
    html = markup.html(onlooker(party.table), shown(party, f"[Plongeur](pnj:a)\n\n{text}"))
    assert ("Son texte est conservé" not in html) == ("<td>" in html) == laid_out
    assert "Plongeur" not in html


def test_a_copy_names_its_own_pages_and_pictures():
    old, new, other = "a" * 14, "b" * 14, "c" * 14
    text = f"[x](page:{old}) ![](image:{old}) [y](pnj:{other}) {old}"
    assert markup.rewrite_ids(text, {old: new}) == (
        f"[x](page:{new}) ![](image:{new}) [y](pnj:{other}) {old}"
    )
