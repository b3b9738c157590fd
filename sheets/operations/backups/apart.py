"""`tablee backup` in a process of its own, where a server's taps do not wait for it."""

import os
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

import config
from rules.errors import Refusal


def save_apart(path: Path, settings: Mapping[str, str] = os.environ) -> None:
    source = str(Path(config.__file__).parents[1])
    search = os.pathsep.join(filter(None, [source, settings.get("PYTHONPATH")]))
    done = subprocess.run(
        [sys.executable, "-P", "-m", "config", "backup", str(path)],
        env={**settings, "PYTHONPATH": search, "PYTHONIOENCODING": "utf-8"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        said = done.stderr.strip().splitlines() or ["La sauvegarde a été interrompue."]
        raise Refusal(said[-1])
