"""Building `.venv`, or bringing it up to date. Once it is, nothing here needs the network."""

import errno
import hashlib
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from scripts.launcher import failures

ROOT = Path(__file__).resolve().parents[2]
VENV = ROOT / ".venv"
_WINDOWS = sys.platform == "win32"
PYTHON = VENV / ("Scripts/python.exe" if _WINDOWS else "bin/python")
_UNFINISHED = VENV / ".unfinished"
"""pip takes a half-written package for a whole one, so what was interrupted is started afresh."""


def ensure(extra: str = "", *, newest: str = "") -> None:
    try:
        if _is_current(extra):
            return
        with _alone():
            if not _is_current(extra):
                _install(extra, newest)
    except OSError as error:
        raise failures.of_system(error) from None


def _fingerprint(extra: str) -> str:
    content = (ROOT / "pyproject.toml").read_bytes() + (ROOT / "constraints.txt").read_bytes()
    if extra:
        content += os.fsencode(ROOT)  # The server survives a move, but the tools' commands do not.
    return hashlib.sha256(content).hexdigest()


def _is_current(extra: str) -> bool:
    stamp = VENV / f".built{extra}"
    if _UNFINISHED.exists() or not stamp.is_file():
        return False
    if stamp.read_bytes().strip() != _fingerprint(extra).encode():
        return False
    # The Python that it was built from may be gone, or it came from another computer.
    return "django" in _said(PYTHON, "-I", "-c", "import django; print('django')")


def _is_reusable() -> bool:
    pip = PYTHON.with_stem("pip")
    return not _UNFINISHED.exists() and f"{VENV}{os.sep}" in _said(pip, "--version")


def _install(extra: str, newest: str) -> None:
    print("Tablée s’installe, par Internet. Comptez quelques minutes.", file=sys.stderr)
    reused = _is_reusable()
    if not reused:
        status, output = _run(sys.executable, "-m", "venv", "--clear", VENV)
        if status:
            raise failures.of_output(output, newest)
    _UNFINISHED.touch()
    status, output = _run(PYTHON, "-m", "pip", "install", *_pip_options(extra))
    if status:
        if reused and "Installing collected" not in output:
            _UNFINISHED.unlink()
        raise failures.of_output(output, newest)
    _point_at_source()
    for name in {"", extra}:
        (VENV / f".built{name}").write_text(f"{_fingerprint(name)}\n", encoding="ascii")
    _UNFINISHED.unlink()
    print(" C’est fait.", file=sys.stderr)


def _pip_options(extra: str) -> list[str]:
    options = ["--disable-pip-version-check", "--no-input", "--progress-bar=off", "--retries=2"]
    # Most modules are never imported, and the others are compiled when they first are.
    options.append("--no-compile")
    if sys.platform in ("win32", "darwin"):
        options.append("--only-binary=:all:")  # Or pip would ask for a compiler.
    return [*options, "--constraint=constraints.txt", "--editable", f".[{extra}]" if extra else "."]


def _point_at_source() -> None:
    """By a relative path, which survives a move, and has no accent for Python 3.11 to misread."""
    for pattern in ("Lib/site-packages", "lib/*/site-packages"):
        for path in VENV.glob(f"{pattern}/*tablee*.pth"):
            path.write_text(f"{os.path.relpath(ROOT, path.parent)}\n", encoding="ascii")


def _run(*command: str | Path, dots: bool = True) -> tuple[int, str]:
    """A tool's English is kept for a failure. Meanwhile, dots show that something is happening."""
    lines = []
    with subprocess.Popen(
        command,
        cwd=ROOT,
        env=os.environ | {"PYTHONIOENCODING": "utf-8"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as process:
        for line in process.stdout or ():
            lines.append(line)
            if dots and line.startswith(("Collecting", "Installing")):
                print(".", end="", file=sys.stderr, flush=True)
    return process.returncode, "".join(lines)


def _said(*command: str | Path) -> str:
    """Nothing, if the command fails or does not exist."""
    try:
        status, output = _run(*command, dots=False)
    except OSError:
        return ""
    return "" if status else output


@contextmanager
def _alone() -> Iterator[None]:
    """A second double click waits for the first. The system frees the lock of a closed window."""
    with (ROOT / ".venv.lock").open("ab") as file:
        if not _lock(file):
            print("Tablée s’installe déjà dans une autre fenêtre. Patientez…", file=sys.stderr)
            while not _lock(file):
                time.sleep(0.5)
        yield


def _lock(file: IO[bytes]) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        return error.errno in (errno.EINVAL, errno.ENOLCK, errno.ENOTSUP)  # A disk with no locks.
    return True
