"""A real Caddy on loopback, running the shipped Caddyfile with a certificate of its own."""

import re
import socket
import ssl
import subprocess
from contextlib import contextmanager

from scripts.harness.instance import ROOT
from scripts.harness.system import program, wait_until
from tests.support.nginx import make_certificate


def _configuration(server):
    text = (ROOT / "Caddyfile").read_text()
    assert "skip_install_trust" in text
    for shipped, actual in {
        # It then asks no authority for a certificate, nor about one.
        "admin off\n": "admin off\nauto_https off\nocsp_stapling off\n",
        "{$TABLEE_URL} {\n": "{$TABLEE_URL} {\nbind 127.0.0.1\ntls fullchain.pem privkey.pem\n",
        "web:8000": f"127.0.0.1:{server.port}",
    }.items():
        assert shipped in text
        text = text.replace(shipped, actual)
    return text


def _command():
    """Compose's own, which must cope with the final slash of `TABLEE_URL`."""
    script = re.search(r"""\["sh", "-c", '(.*)'""", (ROOT / "docker-compose.yml").read_text())[1]
    script = script.replace("$$", "$").replace("/etc/caddy/", "")
    return script.replace("exec caddy", f"exec {program('caddy')}")


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def caddy(folder, port, server):
    """Yields the TLS context that trusts it."""
    make_certificate(folder)
    (folder / "Caddyfile").write_text(_configuration(server))
    environment = {"HOME": str(folder), "TABLEE_URL": f"https://127.0.0.1:{port}/"}
    with subprocess.Popen(_command(), shell=True, cwd=folder, env=environment) as process:
        try:
            wait_until(lambda: _listens(port) or process.poll() is not None, "Caddy")
            assert process.poll() is None
            yield ssl.create_default_context(cafile=folder / "fullchain.pem")
        finally:
            process.kill()
