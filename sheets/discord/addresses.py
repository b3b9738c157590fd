"""Reading a webhook's address. Only its numbers and its token are kept, never its host."""

import re
from dataclasses import dataclass, field

from rules.errors import Refusal

_HOST = r"(?i:https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com)"
_WEBHOOK = re.compile(
    rf"{_HOST}/api(?:/v[0-9]{{1,2}})?/webhooks/"
    r"(?P<number>[0-9]{17,20})/(?P<token>[\w-]{60,200})/?(?:\?(?P<query>[\w=&]+))?",
    re.ASCII,
)
_THREAD = re.compile("thread_id=([0-9]{17,20})")
_WHERE = "Dans les paramètres du salon, ouvrez Intégrations, puis Webhooks, et copiez son URL."


@dataclass(frozen=True)
class Address:
    number: str
    token: str = field(repr=False)
    thread: str = ""


def parse(text: str) -> Address:
    """A refusal never quotes the text, which may be a real address with one letter missing."""
    text = text.strip()
    found = _WEBHOOK.fullmatch(text)
    if found is None:
        raise Refusal(f"{_fault(text)} {_WHERE}")
    options = [one for one in (found["query"] or "").split("&") if one not in ("", "wait=true")]
    if not options:
        return Address(found["number"], found["token"])
    thread = _THREAD.fullmatch("&".join(options))
    if thread is None:
        raise Refusal("Après le « ? », l’adresse n’accepte que thread_id= et le numéro d’un fil.")
    return Address(found["number"], found["token"], thread[1])


def _fault(text: str) -> str:
    if not text:
        return "Collez l’adresse du webhook."
    if not re.match(f"{_HOST}/", text, re.ASCII):
        return "L’adresse d’un webhook commence par https://discord.com/api/webhooks/."
    if "/webhooks/" not in text:
        return "C’est un lien vers Discord, mais pas l’adresse d’un webhook."
    return "Cette adresse de webhook est incomplète, ou a des caractères en trop."
