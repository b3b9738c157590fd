import argparse
import os
import secrets
import sys
import threading
import time
import webbrowser
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from typing import Any

import django
import segno
import uvicorn
from django.core.management import call_command

from config import environment as env
from config import hosts, listening, runs
from config.listening import Plan

_APPLICATION = "config.asgi:application"
_WATCHED = ["*.html", "*.txt", "*.typ", "*.toml", "*.css", "*.js"]
"""Besides Python: templates, catalogues, and the static files from which the build is named."""


def register(commands: Any) -> None:
    parser = commands.add_parser("serve", help="migrate the database and serve the site")
    parser.add_argument("--port", type=int, default=8000)
    where = parser.add_mutually_exclusive_group()
    where.add_argument(
        "--lan",
        nargs="?",
        const=hosts.EVERYWHERE,
        metavar="ADDRESS",
        help="serve the local network too: on every interface, or at this address",
    )
    where.add_argument("--host", default="127.0.0.1", help="the address to listen on, for a proxy")
    parser.add_argument("--open", action="store_true", help="open the régie in the browser")
    parser.add_argument("--demo", action="store_true", help="add a playable table per game, once")
    parser.add_argument("--workers", type=int, default=1, help="processes (PostgreSQL only)")
    parser.add_argument("--reload", action="store_true", help="restart when the source changes")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    env.prepare_data_dir()
    plan = listening.plan(args)
    try:
        with runs.alone():
            _serve(args, plan)
    except runs.AlreadyServed:
        if args.open:
            # A second double click. The browser still has the cookie that the first one gave it.
            webbrowser.open(f"{runs.Addresses.read().own}/regie/")
        raise
    return 0


def _serve(args: argparse.Namespace, plan: Plan) -> None:
    options = _options(args, plan)
    listening.check_port(plan.host, plan.port)
    if plan.phones:
        listening.check_port(plan.phones, plan.port)
    runs.note_start(plan.own)
    _export(args, plan)
    django.setup()
    from sheets.regie import access, daily, moves, server

    _prepare_database(plan, demo=args.demo)
    daily.keep_in_background()
    regie = plan.own + access.link()
    _announce(plan, regie, moves.warning(), demo=args.demo)
    if args.open:
        threading.Thread(target=_open_when_ready, args=(plan, regie), daemon=True).start()
    allow_many_sockets()
    try:
        if args.reload or args.workers > 1:
            uvicorn.run(_APPLICATION, **options)
        else:
            server.run(uvicorn.Config(_APPLICATION, **options), plan)
    finally:
        runs.note_closing()


def _options(args: argparse.Namespace, plan: Plan) -> dict[str, Any]:
    options = {
        "host": plan.host,
        "port": plan.port,
        "workers": args.workers,
        "forwarded_allow_ips": env.proxies(),
        "ws": "none",
        "log_level": "warning",  # Below it, each request is logged, with the régie's secret.
        "timeout_graceful_shutdown": 3,
        "timeout_worker_healthcheck": 30,  # A worker that starts on a busy machine is not hung.
    }
    if args.reload:
        options |= {"reload": True, "reload_dirs": [str(env.ROOT)], "reload_includes": _WATCHED}
    if sys.platform == "win32":
        options["loop"] = "asyncio:SelectorEventLoop"  # psycopg cannot listen on the default one.
    return options


def _export(args: argparse.Namespace, plan: Plan) -> None:
    """Workers are new processes, which learn all this from the environment."""
    answered = [hosts.of(url) for url in (plan.own, plan.phones_url) if url]
    if plan.lan and not env.words("TABLEE_HOSTS"):
        answered = ["*"]
    os.environ["TABLEE_RUN_HOSTS"] = " ".join(answered)
    os.environ["TABLEE_LAN_URL"] = plan.phones_url
    os.environ["TABLEE_REGIE_SECRET"] = secrets.token_urlsafe(24)
    os.environ["TABLEE_DEMO_SECRET"] = secrets.token_urlsafe(24)
    if args.reload:
        os.environ.setdefault("TABLEE_DEBUG", "1")


def _prepare_database(plan: Plan, *, demo: bool) -> None:
    from sheets.demo import seeding
    from sheets.operations import database
    from sheets.play import bin
    from sheets.regie import moves

    with database.maintenance():
        if copy := database.copy_before_migrating():
            print(f"Copie de la base avant sa mise à jour : {copy}")
        call_command("migrate", interactive=False, verbosity=0)
        call_command("clearsessions")
        bin.purge()
        if demo:
            seeding.seed()
        if plan.phones:
            moves.note(plan.phones_url)


def _announce(plan: Plan, regie: str, warning: str, *, demo: bool) -> None:
    from sheets.demo import views

    site = plan.phones_url or plan.own
    print(f"Tablée : {site}/")
    if demo:
        print(f"MJ : {site}{views.link('mj')}")
        print(f"Joueur : {site}{views.link('joueur')}")
    if plan.phones:
        _print_code(f"{site}/")
    elif plan.lan:
        print("Aucun réseau trouvé : connectez cet ordinateur au Wi-Fi, puis ouvrez la régie.")
    if warning:
        print(warning)
    print(f"Régie : {regie}")
    print("Ctrl-C pour arrêter.", flush=True)


def _print_code(url: str) -> None:
    with suppress(UnicodeEncodeError):
        "▀▄█".encode(sys.stdout.encoding)  # cp1252 has none of them. The régie shows the code too.
        segno.make(url).terminal(compact=True)


def _open_when_ready(plan: Plan, link: str) -> None:
    while not _answers(plan):
        time.sleep(0.2)
    webbrowser.open(link)


def _answers(plan: Plan) -> bool:
    try:
        with closing(HTTPConnection(plan.local, plan.port, timeout=60)) as connection:
            connection.request("GET", "/healthz", headers={"Host": "localhost"})
            connection.getresponse().read()
    except (OSError, HTTPException):
        return False
    return True


def allow_many_sockets() -> None:
    """Each open page holds one, and the usual soft limit is 1,024, or 256 on a Mac."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 65536 if hard == resource.RLIM_INFINITY else min(hard, 65536)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
