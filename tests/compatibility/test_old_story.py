"""The séances that were played under release 1."""

import pytest

from tests.support.release1 import OldTable
from tests.support.story import drafted, read

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("one_source")]


def test_each_old_seance_has_its_own_draft():
    old = OldTable("tenebres")
    first, second, third = (drafted(old, number) for number in (1, 2, 3))
    assert second.lines == ["Les personnages rencontrent Le Concierge."]
    assert "Judith Arnal acquiert Occulte 1." in second.apart
    assert "Élie Mancini développe un dérangement : Fixation" in second.apart[-1]
    assert first.lines + first.apart + third.lines + third.apart == []


def test_old_entries_are_found_by_their_words():
    old = OldTable("kane")
    assert "Fin de la séance 1" in read(old.player, f"{old.url}journal/?q=SEANCE+fin")
    assert "Volonté de 8 à 9" in read(old.gm, f"{old.url}journal/?q=prudence+volonte+9")
