"""The launchers in a downloaded folder, where pip and the server are stand-ins.

Every run of CI makes a real installation by the same code.
"""

import errno
import json
import os
import shutil
import socket
import subprocess
import sys

import pytest

from scripts import launch
from scripts.harness.instance import ROOT
from scripts.harness.system import wait_until
from scripts.launcher import failures, starting

pytestmark = pytest.mark.sqlite

ENSUREPIP = """
import pathlib, sys, sysconfig
pip = pathlib.Path(sys.prefix, "bin/pip")
pip.write_text(f"#!/bin/sh\\necho 'pip from {sys.prefix}/lib'\\n", encoding="utf-8")
pip.chmod(0o755)
"""
VENV = f"""
import os, subprocess, sys
subprocess.run([sys.executable, "-I", "-m", "venv", "--without-pip", *sys.argv[1:]], check=True)
subprocess.run([os.path.join(sys.argv[-1], "bin/python"), "-c", {ENSUREPIP!r}], check=True)
"""
PIP = """
import os, pathlib, sys, sysconfig, time
with open("installs", "a") as log:
    print(sys.argv[-1], file=log)
while os.path.exists("slow"):
    time.sleep(0.02)
if os.path.exists("fault"):
    sys.exit(pathlib.Path("fault").read_text())
site = pathlib.Path(sysconfig.get_path("purelib"))
(site / "django.py").touch()
(site / "_editable_impl_tablee.pth").write_text(os.getcwd(), encoding="utf-8")
"""
SERVER = "import json, os, sys; print(json.dumps([os.getcwd(), *sys.argv]))"
OFFLINE = "WARNING: Retrying after connection broken\nERROR: No matching distribution found"


class Download:
    def __init__(self, folder):
        self.home, self.root = folder, folder / "Jeux de rôle [2]" / "tablee (1) & cie"
        shutil.copytree(ROOT / "scripts", self.root / "scripts", copy_function=shutil.copyfile)
        for name in ("pyproject.toml", "constraints.txt"):
            shutil.copyfile(ROOT / name, self.root / name)
        (self.root / "config").mkdir()
        (self.root / "config/__init__.py").touch()
        (self.root / "config/__main__.py").write_text(SERVER)
        (folder / "venv.py").write_text(VENV)
        (folder / "pip.py").write_text(PIP)
        self.environment = os.environ | {"PYTHON": sys.executable, "PYTHONPATH": str(folder)}

    def begin(self, *arguments, name="Demarrer-Mac.command"):
        return subprocess.Popen(
            ["/bin/bash", self.root / "scripts" / name, *arguments],
            cwd=self.home,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )

    def start(self, *arguments, status=0, **options):
        process = self.begin(*arguments, **options)
        output = process.communicate(timeout=120)[0]
        assert process.returncode == status, output
        return output

    def install_tools(self):
        command = [sys.executable, self.root / "scripts/launch.py", "install", "dev"]
        subprocess.run(command, env=self.environment, check=True)

    @property
    def installs(self):
        return (self.root / "installs").read_text().split()


@pytest.fixture
def download(tmp_path):
    return Download(tmp_path)


def served(output):
    return json.loads(output.splitlines()[-1])


def test_it_installs_once_and_then_starts_offline_even_after_a_move(download):
    assert served(download.start())[2:5] == ["serve", "--open", "--port"]
    (download.root / "fault").write_text(OFFLINE)
    download.root = download.root.rename(download.home / "Bureau")
    folder, program, *arguments = served(download.start("--lan", "a b", name="start"))
    assert (folder, arguments) == (str(download.home), ["serve", "--lan", "a b"])
    assert program == str(download.root / "config/__main__.py")
    assert download.installs == ["."]
    where = [download.root / ".venv/bin/python", "-I", "-c", "import config; print(config)"]
    assert "Bureau/config" in subprocess.check_output(where, text=True)


def test_the_tools_are_added_in_place_and_installed_again_after_a_move(download):
    download.start()
    (download.root / ".venv/geckodriver").touch()
    download.install_tools()
    download.install_tools()
    download.start()
    assert download.installs == [".", ".[dev]"]
    assert (download.root / ".venv/geckodriver").exists()
    download.root = download.root.rename(download.home / "Bureau")
    download.install_tools()
    assert download.installs == [".", ".[dev]", ".[dev]"]
    assert not (download.root / ".venv/geckodriver").exists()


def test_a_failed_install_says_why_and_waits_and_the_next_starts_afresh(download):
    (download.root / "fault").write_text(OFFLINE)
    output = download.start(status=1)
    assert "besoin d’Internet" in output
    assert "Appuyez sur Entrée" in output
    (download.root / "fault").unlink()
    (download.root / ".venv/half-written").touch()
    assert "--open" in served(download.start())
    assert not (download.root / ".venv/half-written").exists()


def test_new_pins_or_a_python_that_is_gone_install_again(download):
    download.start()
    (download.root / "constraints.txt").write_text("Django==5.2.99\n")
    download.start()
    (download.root / ".venv/bin/python").unlink()
    (download.root / ".venv/bin/pip").write_text("#!/gone/python\n")
    download.start()
    assert download.installs == [".", ".", "."]


def test_a_second_double_click_waits_for_the_first_install(download):
    (download.root / "slow").touch()
    try:
        first = download.begin()
        wait_until((download.root / "installs").exists, "the first install")
        second = download.begin()
        assert "une autre fenêtre" in second.stdout.readline()
    finally:
        (download.root / "slow").unlink()
    for process in (first, second):
        assert "--open" in served(process.communicate(timeout=120)[0])
    assert download.installs == ["."]


@pytest.mark.parametrize(("system", "words"), [("Darwin", "downloads/macos"), ("Linux", "Debian")])
def test_without_python_it_says_how_to_get_it(download, system, words):
    # Functions that bash inherits, and prefers to its own commands.
    download.environment["BASH_FUNC_uname%%"] = f"() {{ echo {system}; }}"
    stub = "echo /usr/bin/python3" if system == "Darwin" else "false"
    download.environment["BASH_FUNC_command%%"] = f"() {{ {stub}; }}"
    assert words in download.start(status=1)


def test_an_old_python_is_named_when_there_is_no_other(monkeypatch, capsys):
    monkeypatch.setattr(launch, "OLDEST", 99)
    assert launch.main(["open"]) == 1
    assert f"trop ancien (3.{sys.version_info.minor})" in capsys.readouterr().err


def test_the_advice_names_the_versions_that_are_accepted():
    texts = list((ROOT / "scripts/launcher").glob("python-*.txt"))
    assert len(texts) == 3
    for path in texts:
        assert f"de 3.{launch.OLDEST} à 3.{launch.NEWEST}" in path.read_text("utf-8")


@pytest.mark.parametrize(
    ("output", "newest", "words"),
    [
        (OFFLINE, "3.15", "besoin d’Internet"),
        ("ERROR: No matching distribution found for typst", "3.15", "aussi Python 3.15"),
        ("ERROR: No matching distribution found for typst", "", "n’existe pas pour cet"),
        ("OSError: [Errno 28] No space left on device", "", "disque est plein"),
        ("does not have Windows Long Path support enabled", "", "rangé trop loin"),
        ("[WinError 5] Accès refusé", "", "ne peut pas écrire"),
        ("because ensurepip is not\navailable", "", "python3-venv"),
    ],
)
def test_a_failure_names_its_cause(output, newest, words):
    assert words in str(failures.of_output(output, newest))


def test_a_folder_that_cannot_be_written_is_named():
    assert "ne peut pas écrire" in str(failures.of_system(OSError(errno.EROFS, "")))


def test_a_double_click_passes_over_a_port_that_is_taken():
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken = other.getsockname()[1]
        assert starting.free_port(range(taken, taken + 20)) > taken


def test_the_launchers_keep_the_form_that_their_systems_need():
    batch = (ROOT / "scripts/Demarrer-Windows.cmd").read_bytes()
    assert batch.isascii()
    assert batch.count(b"\n") == batch.count(b"\r\n")
    assert os.access(ROOT / "scripts/Demarrer-Mac.command", os.X_OK)
