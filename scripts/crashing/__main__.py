import argparse
import sys
from pathlib import Path

from scripts.harness.runner import on_each_database


def _work(args: argparse.Namespace, folder: Path) -> bool:
    from scripts.crashing.trial import Trial

    trial = Trial(folder)
    trial.run(args.kills)
    print(
        f"{args.database}: {args.kills} kills, {len(trial.acknowledged)} actions acknowledged, "
        f"{trial.cut} cut short (of which {trial.unanswered} had been applied), "
        f"{len(trial.faults)} faults",
        *trial.faults,
        sep="\n",
    )
    return not trial.faults


parser = argparse.ArgumentParser("scripts/crash", description="Kill a busy server, then check it.")
parser.add_argument("--kills", type=int, default=20, help="on each database")
sys.exit(on_each_database(parser, _work))
