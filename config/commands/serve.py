import argparse
import os
import secrets
import socket
from typing import Any

import django
import ifaddr
import segno
import uvicorn
from django.core.management import call_command
from django.db import OperationalError, connection, connections

from config.environment import ROOT, prepare_data_dir
from rules.errors import Refusal
from rules.text import one_line


def register(commands: Any) -> None:
    parser = commands.add_parser("serve", help="migrate the database and serve the site")
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--lan", action="store_true", help="serve the local network too")
    parser.add_argument("--demo", action="store_true", help="add a playable table per game, once")
    parser.add_argument("--workers", type=int, default=1, help="processes (PostgreSQL only)")
    parser.add_argument("--reload", action="store_true", help="restart when the source changes")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    prepare_data_dir()
    host = "0.0.0.0" if args.lan else "127.0.0.1"
    _check_port(host, args.port)
    address = f"http://{_lan_address() if args.lan else host}:{args.port}"
    # Workers are new processes, which learn all this from the environment.
    if args.lan:
        os.environ["TABLEE_LAN_URL"] = address
    if args.demo:
        os.environ["TABLEE_DEMO_SECRET"] = secrets.token_urlsafe(24)
    if args.reload:
        os.environ.setdefault("TABLEE_DEBUG", "1")
    django.setup()
    if args.workers > 1 and connection.vendor == "sqlite":
        raise Refusal("SQLite se sert avec un seul processus. Pour --workers, utilisez PostgreSQL.")
    try:
        call_command("migrate", interactive=False, verbosity=0)
    except OperationalError as error:
        raise Refusal(f"La base de données ne répond pas : {one_line(str(error))}") from None
    print(f"Tablée : {address}/")
    if args.demo:
        from sheets.demo import seeding, views

        seeding.seed()
        for label, role in (("MJ", "mj"), ("Joueur", "joueur")):
            print(f"{label} : {address}{views.link(role)}")
    if args.lan:
        segno.make(f"{address}/").terminal(compact=True)
    print("Ctrl-C pour arrêter.", flush=True)
    connections.close_all()
    uvicorn.run(
        "config.asgi:application",
        host=host,
        port=args.port,
        workers=args.workers,
        reload=args.reload,
        reload_dirs=[str(ROOT)] if args.reload else None,
        ws="none",
        log_level="warning",
        timeout_graceful_shutdown=3,
    )
    return 0


def _check_port(host: str, port: int) -> None:
    try:
        socket.create_server((host, port)).close()
    except (OSError, OverflowError):
        raise Refusal(
            f"Le port {port} n’est pas libre. Choisissez-en un autre avec --port."
        ) from None


def _lan_address() -> str:
    """This machine's address on the local network, read from its interfaces."""
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    usable = [ip for ip in found if isinstance(ip, str) and not ip.startswith(("127.", "169.254."))]
    # Home routers hand out 192.168.x.x; 172.x.x.x is more often a container bridge.
    usable.sort(key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172.")))
    return usable[0] if usable else socket.gethostname()
