import asyncio

from sheets.common import middleware
from sheets.live.hub import KEY, Hub


def serve(view, requests):
    async def crowd():
        admit = middleware.take_turns(view)
        return await asyncio.gather(*map(admit, requests), return_exceptions=True)

    return asyncio.run(crowd())


def test_requests_beyond_the_limit_wait_in_order_even_after_a_failure(rf, settings):
    settings.REQUESTS_AT_ONCE = 2
    inside, seen = set(), []

    async def view(request):
        inside.add(number := int(request.GET["n"]))
        seen.append((number, len(inside)))
        await asyncio.sleep(0)
        inside.remove(number)
        if number < 2:
            raise ValueError
        return number

    assert serve(view, [rf.get("/", {"n": n}) for n in range(6)])[2:] == [2, 3, 4, 5]
    assert [number for number, _ in seen] == list(range(6))
    assert max(together for _, together in seen) == 2


def test_a_tap_and_a_dialog_pass_the_updates_that_wait(rf):
    script, table, seen = {"X-Tablee-User": "a"}, f"/tables/{'a' * 14}/", []

    async def view(request):
        seen.append(request)
        await asyncio.sleep(0)

    updates = [rf.get(table, headers=script) for _ in range(3)]
    urgent = [send(f"{table}actions/temps/", headers=script) for send in (rf.post, rf.get)]
    serve(view, updates + urgent)
    assert seen == [updates[0], *urgent, *updates[1:]]


def test_an_update_does_not_wait_for_ever_behind_another(rf, monkeypatch):
    monkeypatch.setattr(middleware, "_COURTESY", 0)
    both = asyncio.Barrier(2)

    async def view(request):
        return await asyncio.wait_for(both.wait(), 20)

    update = rf.get(f"/tables/{'a' * 14}/", headers={"X-Tablee-User": "a"})
    assert sorted(serve(view, [update, update])) == [0, 1]


def test_an_event_bears_an_intent_s_key_only_if_nothing_else_happened():
    hub, tap = Hub(), {"table:all": [f"{KEY}first-tap", "maud"]}
    page = hub.subscribe(["table:all"])
    hub.deliver(tap)
    assert page.event() == "data: maud\nid: first-tap\n\n"
    for other in (["idris"], [f"{KEY}second-tap", "idris"]):
        hub.deliver(tap)
        hub.deliver({"table:all": other})
        assert page.event() == "data: idris maud\nid: \n\n"
