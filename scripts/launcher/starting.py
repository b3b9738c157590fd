"""Starting the server from its environment. Like all of this package, it needs only Python."""

import os
import signal
import socket
import subprocess
import sys

from scripts.launcher import installing
from scripts.launcher.failures import Failure

_PORTS = range(8000, 8020)


def main(arguments: list[str], *, newest: str = "") -> int:
    """`newest` is the last version of Python known to work, when this one is later."""
    verb, *rest = arguments or ["open"]
    try:
        installing.ensure("".join(rest) if verb == "install" else "", newest=newest)
    except Failure as failure:
        print(f"\n{failure}", file=sys.stderr)
        return failure.status
    if verb == "install":
        return 0
    if verb == "open":
        print("Tablée démarre, et va s’ouvrir dans votre navigateur.")
        print("Laissez cette fenêtre ouverte pendant la partie.\n", flush=True)
        rest = ["--open", "--port", str(free_port()), *rest]  # A later --port wins.
    return _serve(rest)


def free_port(ports: range = _PORTS) -> int:
    """Someone who double-clicks cannot be asked for another one."""
    for port in ports:
        try:
            socket.create_server(("127.0.0.1", port)).close()
        except OSError:
            continue
        return port
    return ports[0]


def _serve(arguments: list[str]) -> int:
    # Not the `tablee` command, which names the folder where it was installed, nor by the .pth file
    # alone, which Python skips once iCloud has marked it as hidden.
    command = [str(installing.PYTHON), "-P", "-m", "config", "serve", *arguments]
    search = [str(installing.ROOT), os.environ.get("PYTHONPATH")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, search))
    if sys.platform != "win32":
        os.execv(command[0], command)
    # Ctrl-C reaches the server too, which must have the time to close its database.
    signal.signal(signal.SIGINT, lambda *_: None)
    status = subprocess.call(command)
    return 0 if status == 130 else status
