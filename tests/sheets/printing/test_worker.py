import asyncio
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import typst

from scripts.harness.instance import ROOT
from scripts.harness.system import wait_until
from sheets.common.middleware import take_turns
from sheets.printing import worker
from sheets.printing.compiler import Order
from sheets.printing.typeset import typeset
from sheets.printing.worker import WORKER, PrintFailure
from tests.support.party import client_of

pytestmark = pytest.mark.sqlite
linux = pytest.mark.skipif(sys.platform != "linux", reason="Reads /proc.")

SHORT = "Bonjour"
ENDLESS = "#for a in range(100000) { for b in range(100000) { } }"
GREEDY = '#let text = "x" * 20000 * 16000\n#text.len()'


@pytest.fixture
def order(tmp_path):
    (tmp_path / "printing").mkdir()
    (tmp_path / "printing/document.typ").write_text('#eval(sys.inputs.source, mode: "markup")')
    WORKER.stop()
    yield lambda source: Order(tmp_path, {"source": source}, False, False)
    WORKER.stop()


def test_a_document_is_a_single_input_so_that_typst_can_reuse_its_work(monkeypatch):
    orders = []
    monkeypatch.setattr(WORKER, "compile", orders.append)
    typeset("atelier", {}, portraits=[None], attachments={}, theme={"accent": "#000"})
    assert [len(order.inputs) for order in orders] == [1]


def test_one_process_serves_ordinary_documents_and_tells_their_mistakes(order):
    assert WORKER.compile(order(SHORT)).startswith(b"%PDF")
    first = WORKER.process
    with pytest.raises(typst.TypstError) as raised:
        WORKER.compile(order("#inconnue"))
    assert "document.typ" in raised.value.diagnostic
    assert WORKER.process is first
    assert first.poll() is None


@linux
def test_a_process_that_has_grown_delivers_and_ends(order):
    WORKER.compile(order(SHORT))
    first = WORKER.process
    assert WORKER.compile(order(GREEDY)).startswith(b"%PDF")
    assert first.poll() is not None


@linux
def test_a_document_past_the_ceiling_is_refused(order, monkeypatch):
    monkeypatch.setenv("TABLEE_PDF_MEGABYTES", "200")
    with pytest.raises(PrintFailure, match="trop de mémoire"):
        WORKER.compile(order(f"{GREEDY}\n{ENDLESS}"))
    assert WORKER.compile(order(SHORT)).startswith(b"%PDF")


def test_an_endless_document_is_given_up(order, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(worker, "SECONDS", 0.2)
        with pytest.raises(PrintFailure, match="trop long"):
            WORKER.compile(order(ENDLESS))
    assert WORKER.compile(order(SHORT)).startswith(b"%PDF")


def test_a_death_fails_only_the_document_in_hand(order):
    with ThreadPoolExecutor(1) as pool:
        printing = pool.submit(WORKER.compile, order(ENDLESS))
        wait_until(lambda: WORKER.process, "the worker")
        WORKER.process.kill()
        with pytest.raises(PrintFailure, match="interrompue"):
            printing.result()
    WORKER.compile(order(SHORT))
    WORKER.process.kill()
    WORKER.process.wait()
    assert WORKER.compile(order(SHORT)).startswith(b"%PDF")


SERVER = """
import pathlib, sys
from sheets.printing.worker import WORKER, compiler
for source in sys.argv[2:]:
    WORKER.compile(compiler.Order(pathlib.Path(sys.argv[1]), {"source": source}, False, False))
    print(WORKER.process.pid, flush=True)
"""


@linux
def test_a_busy_worker_does_not_outlive_a_killed_server(order):
    command = [sys.executable, "-c", SERVER, order(SHORT).root, SHORT, ENDLESS]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as server:
        try:
            pid = int(server.stdout.readline())
            wait_until(lambda: state(pid) == "R", "the long document")
        finally:
            server.kill()
    try:
        wait_until(lambda: state(pid) in ("gone", "Z"), "the end of the worker")
    except TimeoutError:
        os.kill(pid, 9)
        raise


def state(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0]
    except OSError:
        return "gone"


def test_the_reader_is_told_why_and_can_try_again(party, monkeypatch):
    client, booklet = client_of(party.gm), f"{party.url}fichiers/livret.pdf"
    WORKER.stop()
    with monkeypatch.context() as patch:
        patch.setattr(worker, "SECONDS", 0)
        refused = client.get(booklet)
    assert refused.status_code == 503
    assert "trop long à mettre en page" in refused.text
    assert client.get(booklet).content.startswith(b"%PDF")


def test_waiting_pdfs_leave_room_for_other_pages(rf, settings):
    settings.REQUESTS_AT_ONCE = 2

    async def evening():
        printed, entered = asyncio.Event(), []

        async def view(request):
            entered.append(request.path)
            await printed.wait()

        admit = take_turns(view)
        paths = ["/a.pdf", "/b.pdf", "/c.pdf", "/"]
        requests = asyncio.gather(*(admit(rf.get(path)) for path in paths))
        asyncio.get_running_loop().call_soon(printed.set)
        await requests
        return entered

    assert asyncio.run(evening()) == ["/a.pdf", "/", "/b.pdf", "/c.pdf"]
