from copy import deepcopy

from rules.memory import Recent, remembered
from rules.state import Count, Id, State


class Purse(State):
    coins: Count = 0
    owner: Id = ""


def test_a_result_is_worked_out_again_for_another_state_or_argument():
    calls = []

    @remembered
    def worth(purse, rate):
        calls.append(purse.coins)
        return purse.coins * rate.coins

    purse, double, triple = Purse(coins=5), Purse(coins=2), Purse(coins=3)
    assert [worth(purse, double), worth(purse, double)] == [10, 10]
    assert calls == [5]
    assert worth(purse, triple) == 15
    assert worth(purse.but(coins=6), triple) == 18
    assert worth(purse.model_copy(update={"coins": 7}), triple) == 21


def test_memory_is_no_part_of_the_value():
    purse = Purse(coins=5)
    purse.memory()["seen"] = True
    assert purse == Purse(coins=5)
    assert purse.dump() == {"coins": 5, "owner": ""}
    assert deepcopy(purse).memory() == {}


def test_a_full_cache_drops_what_was_used_least_recently():
    cache = Recent(10)
    cache.put("a", 1, 4)
    cache.put("b", 2, 4)
    cache.put("b", 3, 4)
    assert cache.get("a") == 1
    cache.put("c", 4, 4)
    assert [cache.get(key) for key in "abc"] == [1, None, 4]
    assert cache.put("huge", 5, 11) == 5
    assert cache.get("huge") is None


def test_only_a_clean_id_is_taken_as_it_is():
    typed = ["tir_2", "_tir", "tir__2", "Tir", "tir\n", "épée"]
    ids = ["tir_2", "tir", "tir_2", "tir", "tir", "epee"]
    assert [Purse(owner=text).owner for text in typed] == ids
