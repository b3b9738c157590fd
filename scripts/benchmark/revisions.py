"""Another revision's code, taken from git."""

import subprocess
from pathlib import Path

from scripts.harness.instance import ROOT

RELEASE_1 = "d66010d"


class UnknownRevision(ValueError):
    pass


def commit_of(revision: str) -> str:
    command = ["git", "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}"]
    try:
        done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    except FileNotFoundError:
        raise UnknownRevision(f"git is needed to compare with {revision}.") from None
    if done.returncode:
        raise UnknownRevision(
            f"The revision {revision} is not in this clone. Fetch it (`git fetch --unshallow` "
            "completes a shallow clone), or name another with --against."
        )
    return done.stdout.strip()


def extract(revision: str, folder: Path) -> Path:
    command = ["git", "archive", commit_of(revision)]
    archive = subprocess.run(command, cwd=ROOT, capture_output=True, check=True)
    folder.mkdir(parents=True)
    subprocess.run(["tar", "-x"], input=archive.stdout, cwd=folder, check=True)
    return folder
