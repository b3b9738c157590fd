"""Photographs the demo for the README, and a first evening for docs/demarrer.md."""

import io
import os
import re
import secrets
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from shutil import which
from urllib.parse import urljoin, urlsplit

from PIL import Image
from playwright.sync_api import Browser, Page, expect, sync_playwright

OUT = Path("docs/screenshots")
GAMES = ("orpheus", "sos", "tenebres", "kane", "teocali")
"""One phone for each, however many games the demo has."""
_ON_A_HOME_WIFI = """
from config import cli, networks
from sheets.regie.server import Server
networks.available = lambda: [networks.Network("192.168.1.20", "Wi-Fi", default=True)]
Server.open_to_phones = lambda server, address: None
cli.main()
"""
"""The guide shows an ordinary address rather than this machine's, and nothing listens there."""


def main() -> None:
    wanted = sys.argv[1:] or ["demo", "guide"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=which("chromium-headless-shell") or which("chromium")
        )
        if "demo" in wanted:
            with _served("-m", "config", "serve", "--demo") as links:
                _demo(browser, links)
        if "guide" in wanted:
            with _served("-c", _ON_A_HOME_WIFI, "serve") as links:
                _guide(browser, links["Régie"])


@contextmanager
def _served(*arguments: str) -> Iterator[dict[str, str]]:
    """An empty instance, as the links that it prints."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, *arguments, "--port", str(port)]
    with tempfile.TemporaryDirectory() as data:
        environment = os.environ | {"TABLEE_DATA_DIR": data, "DATABASE_URL": ""}
        with subprocess.Popen(
            command, env=environment, stdout=subprocess.PIPE, text=True
        ) as server:
            try:
                links: dict[str, str] = {}
                for line in server.stdout or ():
                    links.update(re.findall(r"(\w+) : (\S+)", line))
                    if "Régie" in links:
                        break
                _wait_for(port)
                yield links
            finally:
                server.terminate()


def _wait_for(port: int) -> None:
    for _ in range(300):
        with socket.socket() as client:
            if client.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)


def _demo(browser: Browser, links: dict[str, str]) -> None:
    laptop = browser.new_page(viewport={"width": 1440, "height": 900}, color_scheme="dark")
    laptop.goto(links["MJ"])
    laptop.locator("[data-game=orpheus]").get_by_role("link", name="Écran du MJ").click()
    laptop.locator("#encounters summary").click()
    _press(laptop, "Révéler et commencer")

    phone = browser.new_page(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
    phone.goto(links["Joueur"])
    sheets = [
        phone.locator(f".book[data-game={game}] .btn").first.evaluate("link => link.href")
        for game in GAMES
    ]
    phone.goto(sheets[0])
    _press(phone, "Garder ces dégâts")
    _press(laptop, "Noter un Beat")
    _advance_to(laptop, "Maud")
    shots = []
    for index, sheet in enumerate(sheets):
        phone.emulate_media(color_scheme="light" if index % 2 else "dark")
        phone.goto(sheet)
        phone.locator("html[data-connected]").wait_for()
        if (close := phone.get_by_role("button", name="Ranger ce jet")).count():
            close.dispatch_event("click")
        shots.append(_shot(phone))
    _save(_side_by_side(shots), "phones")

    _advance_to(laptop, "Le Plongeur")
    _press(laptop, "Mes dés")
    laptop.get_by_role("dialog").get_by_role("button", name="8", exact=True).click()
    _press(laptop, "Valider mes dés")
    _press(laptop, "Opposer sa Défense")
    laptop.reload()  # Without the last tap's notice.
    _save(_shot(laptop), "dashboard")


def _guide(browser: Browser, link: str) -> None:
    laptop = browser.new_page(viewport={"width": 900, "height": 535}, color_scheme="light")
    laptop.goto(link)
    _save(_still(laptop), "demarrer-regie")
    laptop.get_by_role("button", name="Ouvrir aux téléphones").click()
    laptop.get_by_role("button", name="Fermer aux téléphones").wait_for()
    laptop.get_by_role("link", name="Créer ma première table").click()
    laptop.get_by_label("Votre nom").fill("Camille")
    laptop.get_by_label("Mot de passe").fill(secrets.token_urlsafe())
    laptop.get_by_role("button", name="Créer mon compte").click()
    laptop.get_by_label("Son nom").fill("Les Chambres froides")
    _save(_still(laptop), "demarrer-table")
    _press(laptop, "Orpheus")
    _press(laptop, "Inviter des joueurs")
    invitation = laptop.get_by_label("Lien d’invitation").input_value()
    laptop.set_viewport_size({"width": 900, "height": 440})
    _save(_still(laptop), "demarrer-invitation")

    phone = browser.new_page(viewport={"width": 390, "height": 720}, has_touch=True, is_mobile=True)
    phone.goto(urljoin(link, urlsplit(invitation).path))
    phone.get_by_label("Votre nom").fill("Léa")
    shots = [_still(phone)]
    _press(phone, "Prendre place")
    phone.get_by_role("link", name="Créer un personnage").click()
    phone.get_by_label("Son nom").fill("Maud Kerlan")
    _press(phone, "Commencer")
    shots.append(_shot(phone))
    _press(phone, "Compléter au hasard")
    _press(phone, "Entrer en jeu")
    _press(phone, "Percevoir")
    phone.get_by_role("dialog").get_by_role("button", name="Lancer").click()
    phone.get_by_role("button", name="Ranger ce jet").wait_for()
    shots.append(_shot(phone))
    _save(_side_by_side(shots), "demarrer-telephones")


def _side_by_side(shots: list[Image.Image]) -> Image.Image:
    strip = Image.new("RGB", (402 * len(shots) - 12, shots[0].height), "#e9e2d2")
    for index, shot in enumerate(shots):
        strip.paste(shot, (402 * index, 0))
    return strip


def _press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()
    page.locator("body:not(.busy) .status[data-state=ok]").wait_for()


def _advance_to(screen: Page, name: str) -> None:
    acting = screen.locator(".entrant[aria-current] .serif")
    while not (present := acting.inner_text()).startswith(name):
        _press(screen, "Suivant")
        expect(acting).not_to_have_text(present)


def _shot(page: Page) -> Image.Image:
    page.locator("html[data-connected]").wait_for()
    return _still(page)


def _still(page: Page) -> Image.Image:
    return Image.open(io.BytesIO(page.screenshot(animations="disabled"))).convert("RGB")


def _save(image: Image.Image, name: str) -> None:
    OUT.mkdir(exist_ok=True)
    image.quantize(256, dither=Image.Dither.NONE).save(OUT / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
