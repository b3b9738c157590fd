"""One request to Discord, and what its answer means. Nothing here touches the database."""

import asyncio
import json
import math
import re
import ssl
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Literal

import httpx

from sheets.discord.addresses import Address

SECONDS = 20.0
"""For a whole request, however slowly its answer trickles in."""
_MOST_BYTES = 64 * 1024
_LONGEST_PAUSE = 24 * 3600
_HEADERS = {
    # Discord asks for this form. A compressed answer could be of any size once opened.
    "User-Agent": "DiscordBot (tablee, 1.0)",
    "Accept-Encoding": "identity",
}
_SUPPRESS_EMBEDS = 4
_UNKNOWN_CHANNEL, _UNKNOWN_WEBHOOK = 10003, 10015
_REFUSALS = {
    40005: "l’image est trop lourde pour ce serveur",
    50083: "le fil est archivé",
    160005: "le fil est verrouillé",
    200000: "la modération automatique du serveur l’a bloqué",
    220001: "ce salon est un forum, ajoutez à l’adresse ?thread_id= et le numéro d’un de ses fils",
}


@dataclass(frozen=True)
class Call:
    method: Literal["POST", "PATCH", "DELETE"]
    address: Address
    message: str = ""
    content: str = ""
    image: bytes = field(default=b"", repr=False)


@dataclass(frozen=True)
class Answer:
    verdict: Literal["done", "gone", "refused", "limited", "failed", "stopped"]
    """`gone` and `refused` are about one message, and `stopped` about the webhook.

    After `limited` or `failed`, the same message is tried again.
    """
    cause: str = ""
    message: str = ""
    pause: float = 0
    """The seconds that Discord wants before the next request."""


def new_client(origin: str) -> httpx.AsyncClient:
    real = origin.startswith("https:")
    return httpx.AsyncClient(
        base_url=f"{origin}/api/v10/webhooks/",
        headers=_HEADERS,
        follow_redirects=False,
        trust_env=real,  # A proxy may lead to Discord, but not to loopback.
        # A stand-in speaks plain HTTP: it needs no certificates, and this context trusts none.
        verify=real or ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
        timeout=None,
        limits=httpx.Limits(max_connections=None),  # Each table has one at most, and may hang.
    )


async def make(client: httpx.AsyncClient, call: Call) -> Answer:
    """A cause is always in our own words: an error's text may quote the address."""
    try:
        async with asyncio.timeout(SECONDS), client.stream(**_request(call)) as response:
            body = await _body(response)
    except TimeoutError:
        return Answer("failed", "Discord n’a pas répondu à temps.")
    except httpx.ConnectError:
        return Answer("failed", "Discord est injoignable : ce serveur a-t-il accès à Internet ?")
    except (httpx.HTTPError, httpx.InvalidURL, OSError):
        return Answer("failed", "La connexion à Discord a été coupée.")
    return _understand(call, response, body)


def _request(call: Call) -> dict[str, Any]:
    path, query = f"{call.address.number}/{call.address.token}", {}
    payload: dict[str, Any] = {"content": call.content, "allowed_mentions": {"parse": []}}
    if call.method == "POST":
        query["wait"] = "true"
        payload["flags"] = _SUPPRESS_EMBEDS
    else:
        path += f"/messages/{call.message}"
    if call.address.thread:
        query["thread_id"] = call.address.thread
    request: dict[str, Any] = {"method": call.method, "url": path, "params": query}
    if call.image:
        request["data"] = {"payload_json": json.dumps(payload)}
        request["files"] = {"files[0]": ("image.jpg", call.image, "image/jpeg")}
    elif call.method != "DELETE":
        request["json"] = payload
    return request


async def _body(response: httpx.Response) -> dict[str, Any]:
    """Empty unless it is a JSON object of a sensible size."""
    raw = b""
    async for chunk in response.aiter_raw():
        raw += chunk
        if len(raw) > _MOST_BYTES:
            return {}
    with suppress(ValueError, RecursionError):
        body = json.loads(raw)
        if isinstance(body, dict):
            return body
    return {}


def _understand(call: Call, response: httpx.Response, body: dict[str, Any]) -> Answer:
    status, code, pause = response.status_code, body.get("code"), 0.0
    if not isinstance(code, int):
        code = 0
    if response.headers.get("X-RateLimit-Remaining") == "0":
        pause = _seconds(response.headers.get("X-RateLimit-Reset-After"))
    if response.is_success:
        id = re.fullmatch("[0-9]{1,20}", str(body.get("id")))
        return Answer("done", message=id[0] if id else "", pause=pause)
    if status == 429:
        pause = _seconds(body.get("retry_after")) or _seconds(response.headers.get("Retry-After"))
        pause = pause or 5
        cause = f"Discord a demandé une pause de {math.ceil(pause)} s (erreur 429)."
        return Answer("limited", cause, pause=pause)
    if status == 404 and call.message and code not in (_UNKNOWN_CHANNEL, _UNKNOWN_WEBHOOK):
        return Answer("gone", pause=pause)
    if status == 404:
        return Answer("stopped", "Ce webhook, ou son salon, n’existe plus (erreur 404).")
    if status == 401:
        return Answer("stopped", "Discord ne reconnaît pas cette adresse (erreur 401).")
    if 300 <= status < 400:
        return Answer("failed", f"La réponse renvoie ailleurs ({status}) : Tablée ne la suit pas.")
    # Without one of Discord's codes, a 403 comes from a firewall, and is not about this message.
    if status in (400, 413) or (status < 500 and code):
        reason = _REFUSALS.get(code, f"erreur {status}")
        return Answer("refused", f"Discord a refusé un message : {reason}.", pause=pause)
    if status < 500:
        return Answer("failed", f"L’accès à Discord est refusé à ce serveur (erreur {status}).")
    return Answer("failed", f"Discord est en panne (erreur {status}).")


def _seconds(value: Any) -> float:
    with suppress(TypeError, ValueError, OverflowError):
        if float(value) > 0:
            return min(float(value), _LONGEST_PAUSE)
    return 0
