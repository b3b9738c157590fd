import shutil
from contextlib import suppress

import httpx
import pytest

from scripts.harness.instance import ROOT, Instance
from scripts.harness.system import wait_until


@pytest.mark.sqlite
def test_serve_reload_notices_a_template(tmp_path):
    source = tmp_path / "source"
    for folder in ("config", "rules", "sheets", "static", "templates"):
        shutil.copytree(ROOT / folder, source / folder)
    template = source / "templates" / "frame" / "page.html"
    edited = template.read_text().replace("Aller au contenu", "Sauter au contenu")

    with Instance(tmp_path / "site", PYTHONPATH=str(source)).serve("--reload") as server:
        url = f"{server.url}/compte/connexion/"
        before = httpx.get(url, trust_env=False)
        assert "Aller au contenu" in before.text
        template.write_text(edited)

        def shown():
            with suppress(httpx.TransportError):
                return "Sauter au contenu" in httpx.get(url, trust_env=False).text
            return False

        wait_until(shown, "the edited template")
        after = httpx.get(url, trust_env=False)
        assert after.headers["X-Tablee-Build"] != before.headers["X-Tablee-Build"]
