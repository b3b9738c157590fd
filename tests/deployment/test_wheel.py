import io
import subprocess
import sys
import venv
from zipfile import ZipFile

import pytest
from pypdf import PdfReader

from scripts.harness.instance import ROOT, Instance
from tests.support.visitor import Visitor

pytestmark = pytest.mark.full


@pytest.mark.sqlite
def test_the_wheel_serves_the_demo_and_prints_outside_the_checkout(tmp_path):
    python, scripts = [sys.executable, "-m"], tmp_path / "env" / "bin"
    subprocess.run([*python, "build", "-wn", "-o", tmp_path, ROOT], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    with ZipFile(wheel) as archive:
        tops = {name.split("/")[0] for name in archive.namelist() if ".dist-info" not in name}
    assert tops == {"config", "rules", "sheets"}
    venv.create(tmp_path / "env")
    install = ["install", "-q", "--no-compile", "-c", ROOT / "constraints.txt", wheel]
    subprocess.run([*python, "pip", "--python", scripts / "python", *install], check=True)

    instance = Instance(tmp_path / "elsewhere", [str(scripts / "tablee")])
    with instance.serve("--demo") as server, Visitor(server.url) as player:
        player.get(server.demo_link("Joueur"))
        sheets = player.links("/", r"/personnages/(?!nouveau)\w+/")
        assert sheets
        for sheet in sheets:
            assert player.get(sheet).status_code == 200
            assert player.get(f"{sheet}fiche.pdf").content.startswith(b"%PDF")
        assert "Les Veilleurs" in player.get("/atelier/aide/").text
        for path in player.links("/", '/static/[^"]+'):
            assert player.get(path).status_code == 200

    instance.check("pdf", ROOT / "tests/fixtures/v1/orpheus.json", "-o", "fiche.pdf")
    printed = PdfReader(io.BytesIO((instance.folder / "fiche.pdf").read_bytes()))
    assert "Maëlle Lecœur" in printed.pages[0].extract_text()
