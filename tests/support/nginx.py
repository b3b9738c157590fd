"""A real nginx, running the block that docs/hosting.md gives, with a certificate of its own."""

import re
import ssl
import subprocess
from contextlib import contextmanager

from scripts.harness.instance import ROOT
from scripts.harness.system import program, wait_until


def _configuration(folder, port, servers):
    block = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.S)[1]
    for documented, actual in {
        "server 127.0.0.1:8000;": " ".join(f"server 127.0.0.1:{one.port};" for one in servers),
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/ssl/tablee": str(folder),
    }.items():
        assert documented in block
        block = block.replace(documented, actual)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = " ".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    return (
        f"daemon off; master_process off; pid {folder}/pid; error_log stderr; events {{}}\n"
        f"http {{ access_log off; {paths}\n{block} }}"
    )


def make_certificate(folder):
    folder.mkdir()
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=tablee"
    output = "-addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
    subprocess.run([program("openssl"), *request.split(), *output.split()], cwd=folder, check=True)


@contextmanager
def nginx(folder, port, servers):
    """Yields the TLS context that trusts it."""
    make_certificate(folder)
    (folder / "nginx.conf").write_text(_configuration(folder, port, servers))
    command = [program("nginx"), "-e", "stderr", "-p", folder, "-c", "nginx.conf"]
    with subprocess.Popen(command) as process:
        try:
            wait_until(lambda: (folder / "pid").exists() or process.poll() is not None, "nginx")
            assert process.poll() is None
            yield ssl.create_default_context(cafile=folder / "fullchain.pem")
        finally:
            process.terminate()
