"""These only read text: no address in this file is ever called."""

import pytest
from django.conf import settings

from config import services
from rules.errors import Refusal
from scripts.harness.instance import Instance
from sheets.discord import prose
from sheets.discord.addresses import Address, parse
from sheets.discord.markdown import escape, pack, size
from tests.support.discord import NUMBER, TOKEN

pytestmark = pytest.mark.sqlite
PATH = f"/api/webhooks/{NUMBER}/{TOKEN}"


def test_discords_own_addresses_are_read():
    for host in ("discord.com", "ptb.discord.com", "canary.discordapp.com", "Discord.com"):
        assert parse(f" https://{host}{PATH}\n") == Address(NUMBER, TOKEN)
    versioned = f"https://discord.com/api/v10/webhooks/{NUMBER}/{TOKEN}/"
    assert parse(f"{versioned}?wait=true&thread_id={NUMBER}") == Address(NUMBER, TOKEN, NUMBER)
    assert TOKEN not in repr(parse(versioned))


def test_any_other_is_refused_without_being_quoted():
    origins = [
        *("http://discord.com", "discord.com", "https://discord.com:443", "https://discord.com."),
        *("https://discord.com.club.test", "https://mydiscord.com", "https://cdn.discord.com"),
        *("https://discord.com@club.test", "https://nom@discord.com", "https://club.test#"),
        *("https://discord.com\\@club.test", "https://diſcord.com", "https://127.0.0.1"),
    ]
    endings = ["/github", "/../..", "%2f", "#a", "\nb", "?thread_id=1", "?thread_name=a", " a"]
    endings += [f"?thread_id={NUMBER}&thread_id={NUMBER}", "é"]
    paths = [PATH[:-20], PATH.replace("1", "١"), f"/channels/{NUMBER}/{NUMBER}"]
    paths += [PATH + ending for ending in endings]
    texts = [origin + PATH for origin in origins] + [f"https://discord.com{one}" for one in paths]
    for text in ["", *texts]:
        with pytest.raises(Refusal) as refused:
            parse(text)
        assert "ZZJETON" not in str(refused.value)


def test_the_stand_in_is_on_loopback_and_off_wins(monkeypatch):
    for url in ("http://club.test", "http://localhost:9", "http://192.0.2.1", "https://127.0.0.1"):
        monkeypatch.setenv("TABLEE_DISCORD_STAND_IN", url)
        with pytest.raises(Refusal, match="TABLEE_DISCORD_STAND_IN"):
            services.discord_origin()
    monkeypatch.setenv("TABLEE_DISCORD_STAND_IN", "http://[::1]:9000/")
    assert services.discord_origin() == ""
    monkeypatch.delenv("TABLEE_NO_DISCORD")
    assert services.discord_origin() == "http://[::1]:9000"


def test_discord_is_off_for_the_suite_and_the_servers_that_it_starts(tmp_path):
    assert settings.DISCORD_ORIGIN == ""
    assert Instance(tmp_path, TABLEE_NO_DISCORD="0").environment["TABLEE_NO_DISCORD"] == "1"


def test_users_text_stays_text():
    escaped = {
        "**a** _b_ ~~c~~ ||d|| `e` \\": r"\*\*a\*\* \_b\_ \~\~c\~\~ \|\|d\|\| \`e\` \\",
        "@everyone <@&12> <#3>": "@\u200beveryone \\<@\u200b&12\\> \\<\\#3\\>",
        "[ici](https://club.test) :eyes:": r"\[ici\](https\://club\.test) \:eyes:",
        "-# petit\n> cité": r"\-\# petit \> cité",
        "1. Jean-Luc : 7 + 2, raté.": r"1\. Jean-Luc : 7 + 2, raté.",
    }
    assert {text: escape(text) for text in escaped} == escaped


def test_a_pages_styles_are_kept():
    html = (
        "<h3>Le *plan*</h3><p>Un <strong>mot <em>fort</em></strong> et <s>faux</s>.<br>Fin</p>"
        '<ol start="3"><li>Trois</li><li>Quatre<ul><li>Puce</li></ul></li></ol>'
        "<blockquote><p>Dit-il</p></blockquote><table><tr><td>A</td>\n<td>B</td></tr></table>"
    )
    assert prose.lines(html) == [
        r"**Le \*plan\***",
        "Un **mot** **_fort_** et ~~faux~~.",
        "Fin",
        r"3\. Trois",
        r"4\. Quatre",
        "• Puce",
        "> Dit-il",
        "A · B",
    ]


def test_a_long_paragraph_is_split_with_nothing_lost():
    for text in ("*" * 3000, "🎲" * 3000, "un mot " * 900):
        messages = pack(prose.lines(f"<p>{text}</p>"))
        assert max(map(size, messages)) <= 1900
        assert "".join("".join(messages).replace("\\*", "*").split()) == "".join(text.split())
