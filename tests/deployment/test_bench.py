"""The benchmark still runs, at a tiny size, and refuses to time a failure. No time is asserted."""

import asyncio
import math
import subprocess
import sys
from dataclasses import replace

import pytest

from scripts.benchmark import comparison, defined, evening, growth
from scripts.benchmark.bench import SMALL, Bench
from scripts.benchmark.players import TRACKERS, BadReply, Player, Tracker
from scripts.harness.instance import ROOT
from scripts.harness.wire import Person, Reply

pytestmark = pytest.mark.full

TINY = replace(SMALL, warm_up=1, rounds=1, seconds=evening.PERIOD)


@pytest.fixture
def bench(transactional_db, tmp_path):
    return Bench(tmp_path, TINY, games=["kane"], against="HEAD", tables=2)


def test_two_revisions_answer_in_turns(bench):
    lines = list(comparison.lines(bench, ["tap", "fight"]))
    names = [work.name for work in comparison.WORKS if work.row in ("tap", "fight")]
    assert [line.cells[:2] for line in lines] == [[name, "kane"] for name in names]


def test_every_game_answers_each_work_and_a_failure_is_never_timed(bench):
    async def play(sitting):
        for work in comparison.WORKS:
            if work.row not in ("pdf", "fight"):
                await work.run(sitting)
        sitting.player.tracker = Tracker("vitalite", arguments=(("inconnu", "1"),))
        with pytest.raises(BadReply, match="answered 422"):
            await sitting.tap()
        sitting.player.character = "personne"
        with pytest.raises(BadReply, match="answered 404"):
            await sitting.play_page()
        sitting.close()

    groups = [bench.demo(game) for game in TRACKERS]
    with bench.instance.serve() as server:
        for group in groups:
            asyncio.run(play(comparison.Sitting(server.port, group)))


def test_a_defined_game_is_tapped_beside_a_built_in_one(bench):
    games = ["blades", "autre_jeu"]  # Boxes, and a counter on a row.
    assert [line.cells[0] for line in defined.lines(bench, games)] == games


def test_each_tap_of_an_evening_reaches_the_gm(bench):
    (line,) = evening.lines(bench)
    cells = dict(zip(evening.HEADINGS, line.cells, strict=True))
    assert cells["Taps made"] == "2 of 2"
    assert cells["Errors, lost changes, taps never shown"] == "0, 0, 0"


def test_a_tap_counts_from_when_it_was_due_to_the_first_screen_that_holds_it():
    player = Player(Person("someone", "session"), "hero", TRACKERS["kane"])

    def tap(due, entry, status=200):
        text = f'<div id="live">{player.buttons}<div id="toast">/journal/{entry}/annuler/'
        return evening.Tap(player, entry, due, Reply(status, {}, text.encode()))

    def screen(when, entry):
        return when, Reply(200, {}, f"/journal/{entry}/annuler/".encode())

    taps = [tap(0, "a"), tap(5, "b"), tap(10, "c", status=503), tap(15, "d"), tap(20, "e")]
    screens = [screen(1, "older"), screen(2, "a"), screen(6, "a"), screen(18, "d")]
    play = evening.TablePlay(None, taps, screens)
    # No screen lists "b", but the one that lists "d" was drawn after it.
    assert play.delays() == [2, 13, math.inf, 3, math.inf]
    assert not play.caught_up()


@pytest.mark.sqlite
@pytest.mark.parametrize(
    ("row", "outcome"),
    [
        ("pack", "100 entries: preview"),
        ("xp", "the fifth from last undone"),
        ("prompts", "; 0 still open a year later"),
        ("booklet", "then printed"),
        ("portrait", ": 5 saved"),
        ("notes", "2 kept, 0 dropped, 8 refused"),
        ("home", "10 tables: "),
    ],
)
def test_growth_is_measured_at_ten_times_the_usual_size(bench, row, outcome):
    (line,) = growth.lines(bench, [row])
    assert outcome in line.cells[growth.HEADINGS.index("Ten times it")]


@pytest.mark.sqlite
def test_the_flags_of_release_1_still_give_a_profile():
    flags = ["--small", "--tables", "2", "--profile", "--database", "sqlite"]
    command = [sys.executable, "-m", "scripts.benchmark", "tap", *flags, "--game", "kane"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    assert "| A tracker tap | kane |" in done.stdout
    assert "| Queries | 0 |" not in done.stdout
