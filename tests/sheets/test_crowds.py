import asyncio
from concurrent.futures import ThreadPoolExecutor

from sheets.common.middleware import take_turns
from sheets.live.hub import KEY, Hub


def test_requests_beyond_the_limit_wait_in_order_even_after_a_failure(settings):
    settings.REQUESTS_AT_ONCE = 2
    inside, seen = set(), []

    async def view(number):
        inside.add(number)
        seen.append((number, len(inside)))
        await asyncio.sleep(0)
        inside.remove(number)
        if number < 2:
            raise ValueError
        return number

    async def crowd():
        admit = take_turns(view)
        return await asyncio.gather(*map(admit, range(6)), return_exceptions=True)

    # In its own thread, since the browser tests leave a loop running in this one.
    with ThreadPoolExecutor() as pool:
        assert pool.submit(asyncio.run, crowd()).result()[2:] == [2, 3, 4, 5]
    assert [number for number, _ in seen] == list(range(6))
    assert max(together for _, together in seen) == 2


def test_an_event_bears_an_intent_s_key_only_if_nothing_else_happened():
    hub, tap = Hub(), {"table:all": [f"{KEY}first-tap", "maud"]}
    page = hub.subscribe(["table:all"])
    hub.deliver(tap)
    assert page.event() == "data: maud\nid: first-tap\n\n"
    for other in (["idris"], [f"{KEY}second-tap", "idris"]):
        hub.deliver(tap)
        hub.deliver({"table:all": other})
        assert page.event() == "data: idris maud\nid: \n\n"
