import argparse
import errno
import os
import secrets
import socket
import sys
from contextlib import suppress
from typing import Any

import django
import ifaddr
import segno
import uvicorn
from django.core.management import call_command

from config import environment as env
from config import services
from rules.errors import Refusal

_WATCHED = ["*.html", "*.txt", "*.typ", "*.toml", "*.css", "*.js"]
"""Besides Python: templates, catalogues, and the static files from which the build is named."""


def register(commands: Any) -> None:
    parser = commands.add_parser("serve", help="migrate the database and serve the site")
    parser.add_argument("--port", type=int, default=8000)
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--lan", action="store_true", help="serve the local network too")
    where.add_argument("--host", default="127.0.0.1", help="the address to listen on, for a proxy")
    parser.add_argument("--demo", action="store_true", help="add a playable table per game, once")
    parser.add_argument("--workers", type=int, default=1, help="processes (PostgreSQL only)")
    parser.add_argument("--reload", action="store_true", help="restart when the source changes")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    env.prepare_data_dir()
    host, proxies = "0.0.0.0" if args.lan else args.host, env.proxies()
    _check_options(args)
    _check_port(host, args.port)
    address = _address(args)
    # Workers are new processes, which learn all this from the environment.
    if args.lan:
        os.environ["TABLEE_LAN_URL"] = address
    if args.demo:
        os.environ["TABLEE_DEMO_SECRET"] = secrets.token_urlsafe(24)
    if args.reload:
        os.environ.setdefault("TABLEE_DEBUG", "1")
    django.setup()
    links = _prepare_database(demo=args.demo)
    print(f"Tablée : {address}/")
    for label, link in links.items():
        print(f"{label} : {address}{link}")
    if args.lan:
        segno.make(f"{address}/").terminal(compact=True)
    print("Ctrl-C pour arrêter.", flush=True)
    allow_many_sockets()
    uvicorn.run(
        "config.asgi:application",
        host=host,
        port=args.port,
        workers=args.workers,
        reload=args.reload,
        reload_dirs=[str(env.ROOT)] if args.reload else None,
        reload_includes=_WATCHED if args.reload else None,
        forwarded_allow_ips=proxies,
        ws="none",
        log_level="warning",
        timeout_graceful_shutdown=3,
        timeout_worker_healthcheck=30,  # A worker that starts on a busy machine is not hung.
    )
    return 0


def allow_many_sockets() -> None:
    """Each open page holds one, and the usual soft limit is 1,024, or 256 on a Mac."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 65536 if hard == resource.RLIM_INFINITY else min(hard, 65536)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _prepare_database(*, demo: bool) -> dict[str, str]:
    """Returns the demo's links, by label."""
    from sheets.demo import seeding, views
    from sheets.operations import database
    from sheets.play import bin

    with database.maintenance():
        if copy := database.copy_before_migrating():
            print(f"Copie de la base avant sa mise à jour : {copy}")
        call_command("migrate", interactive=False, verbosity=0)
        call_command("clearsessions")
        bin.purge()
        if demo:
            seeding.seed()
    return {"MJ": views.link("mj"), "Joueur": views.link("joueur")} if demo else {}


def _check_options(args: argparse.Namespace) -> None:
    if args.workers < 1:
        raise Refusal("--workers vaut 1 au moins.")
    if args.workers > 1 and services.database()["ENGINE"].endswith("sqlite3"):
        raise Refusal("SQLite se sert avec un seul processus. Pour --workers, utilisez PostgreSQL.")
    if args.lan and services.site_url().startswith("https:"):
        raise Refusal(
            "--lan sert en HTTP, alors que TABLEE_URL impose HTTPS. Retirez l’un des deux."
        )


def _check_port(host: str, port: int) -> None:
    if not 0 < port < 65536:
        raise Refusal("--port va de 1 à 65535.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        if error.errno not in (errno.EADDRINUSE, errno.EACCES):
            raise Refusal(f"--host : {host} n’est pas une adresse de cette machine.") from None
        raise Refusal(
            f"Le port {port} n’est pas libre. Choisissez-en un autre avec --port."
        ) from None


def _address(args: argparse.Namespace) -> str:
    if args.lan:
        return f"http://{_lan_address()}:{args.port}"
    host = "localhost" if args.host in ("0.0.0.0", "::", "::1") else args.host
    return services.site_url() or f"http://{host}:{args.port}"


def _lan_address() -> str:
    """This machine's address on the local network, read from its interfaces."""
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    usable = [ip for ip in found if isinstance(ip, str) and not ip.startswith(("127.", "169.254."))]
    # Home routers hand out 192.168.x.x; 172.x.x.x is more often a container bridge.
    usable.sort(key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172.")))
    return usable[0] if usable else socket.gethostname()
