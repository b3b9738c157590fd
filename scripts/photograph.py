"""Photographs the demo for the README."""

import io
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from shutil import which

from PIL import Image
from playwright.sync_api import Page, expect, sync_playwright

OUT = Path("docs/screenshots")
GAMES = ("orpheus", "sos", "tenebres", "kane", "teocali")
"""One phone for each, however many games the demo has."""


def main() -> None:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "config", "serve", "--demo", "--port", str(port)]
    with tempfile.TemporaryDirectory() as data:
        environment = os.environ | {"TABLEE_DATA_DIR": data, "DATABASE_URL": ""}
        with subprocess.Popen(
            command, env=environment, stdout=subprocess.PIPE, text=True
        ) as server:
            try:
                assert server.stdout is not None
                printed = "".join(server.stdout.readline() for _ in range(3))
                _wait_for(port)
                _photograph(dict(re.findall(r"(MJ|Joueur) : (\S+)", printed)))
            finally:
                server.terminate()


def _wait_for(port: int) -> None:
    for _ in range(300):
        with socket.socket() as client:
            if client.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)


def _photograph(links: dict[str, str]) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=which("chromium-headless-shell") or which("chromium")
        )
        laptop = browser.new_page(viewport={"width": 1440, "height": 900}, color_scheme="dark")
        laptop.goto(links["MJ"])
        laptop.locator("[data-game=orpheus]").get_by_role("link", name="Écran du MJ").click()
        laptop.locator("#encounters summary").click()
        _press(laptop, "Révéler et commencer")

        phone = browser.new_page(
            viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True
        )
        phone.goto(links["Joueur"])
        sheets = [
            phone.locator(f".book[data-game={game}] .btn").first.evaluate("link => link.href")
            for game in GAMES
        ]
        phone.goto(sheets[0])
        _press(phone, "Garder ces dégâts")
        _press(laptop, "Noter un Beat")
        _advance_to(laptop, "Maud")
        strip = Image.new("RGB", (402 * len(sheets) - 12, 844), "#e9e2d2")
        for index, sheet in enumerate(sheets):
            phone.emulate_media(color_scheme="light" if index % 2 else "dark")
            phone.goto(sheet)
            phone.locator("html[data-connected]").wait_for()
            if (close := phone.get_by_role("button", name="Ranger ce jet")).count():
                close.dispatch_event("click")
            strip.paste(_shot(phone), (402 * index, 0))
        _save(strip, "phones")

        _advance_to(laptop, "Le Plongeur")
        _press(laptop, "Mes dés")
        laptop.get_by_role("dialog").get_by_role("button", name="8", exact=True).click()
        _press(laptop, "Valider mes dés")
        _press(laptop, "Opposer sa Défense")
        laptop.reload()  # Without the last tap's notice.
        _save(_shot(laptop), "dashboard")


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
    return Image.open(io.BytesIO(page.screenshot(animations="disabled"))).convert("RGB")


def _save(image: Image.Image, name: str) -> None:
    OUT.mkdir(exist_ok=True)
    image.quantize(256, dither=Image.Dither.NONE).save(OUT / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
