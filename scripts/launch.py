# coding: utf-8
"""What every launcher runs, with whichever Python it found.

    launch.py install [dev]   builds .venv, or brings it up to date
    launch.py serve [ARGS]    the same, then `tablee serve`
    launch.py open [ARGS]     the same, for a double click: on a free port, with the browser
    launch.py suits           succeeds if every dependency has a wheel for this Python

Python 2.7 must be able to read this one file, in order to say that it is too old.
"""

import io
import os
import subprocess
import sys
import sysconfig

OLDEST, NEWEST = 11, 15
"""The versions of Python 3 for which `scripts/wheels` checks the pins."""
HERE = os.path.dirname(os.path.abspath(__file__))


def fault():
    """Why this Python will not do, or nothing. One that is too new is still worth a try."""
    if sys.version_info < (3, OLDEST):
        return u"Le Python de cet ordinateur est trop ancien (%d.%d)." % sys.version_info[:2]
    if os.name == "nt" and sysconfig.get_platform() != "win-amd64":
        return u"Le Python de cet ordinateur n’est pas la version « 64-bit »."
    # Windows diverts what that one writes to a hidden folder, and deletes it with Python.
    if os.name == "nt" and "WindowsApps" in sys.base_prefix:
        return u"Le Python du Microsoft Store effacerait vos tables à sa désinstallation."
    return u""


def too_new():
    return sys.version_info[:2] > (3, NEWEST)


def others():
    """Commands that may start another Python."""
    for minor in range(NEWEST, OLDEST - 1, -1):
        if os.name == "nt":
            yield ["py", "-3.%d" % minor]
            for base in (r"%LocalAppData%\Programs\Python", "%ProgramFiles%"):
                yield [os.path.expandvars(base + r"\Python3%d\python.exe" % minor)]
        else:
            name = "python3.%d" % minor
            for folder in ("", "/usr/local/bin", "/opt/homebrew/bin"):
                yield [os.path.join(folder, name)]


def suits(command):
    with open(os.devnull, "r+") as nothing:
        try:
            asked = command + [os.path.join(HERE, "launch.py"), "suits"]
            return subprocess.call(asked, stdin=nothing, stdout=nothing, stderr=nothing) == 0
        except OSError:
            return False


def advice():
    """How to get Python. The launchers show the same files when there is none at all."""
    system = {"win32": "windows", "darwin": "mac"}.get(sys.platform, "linux")
    path = os.path.join(HERE, "launcher", "python-%s.txt" % system)
    with io.open(path, encoding="utf-8") as text:
        return text.read()


def main(arguments):
    if arguments == ["suits"]:
        return 1 if fault() or too_new() else 0
    if fault() or too_new():
        for command in others():
            if suits(command):
                again = command + [os.path.join(HERE, "launch.py")] + arguments
                if os.name != "nt":
                    os.execvp(again[0], again)
                return subprocess.call(again)
    if fault():
        message = fault() + u"\n\n" + advice()
        sys.stderr.write(message if sys.version_info >= (3,) else message.encode("utf-8"))
        return 1
    sys.path.insert(0, os.path.dirname(HERE))
    from scripts.launcher import starting

    return starting.main(arguments, newest="3.%d" % NEWEST if too_new() else "")


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
