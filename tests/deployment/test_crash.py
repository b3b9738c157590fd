import pytest

from scripts.crashing.trial import Trial

pytestmark = pytest.mark.full


def test_sigkill_during_a_burst_loses_nothing(transactional_db, tmp_path):
    """`scripts/crash` does the same 20 times."""
    trial = Trial(tmp_path)
    trial.run(kills=2)
    assert trial.faults == []
    assert len(trial.acknowledged) >= 20
    assert trial.cut
