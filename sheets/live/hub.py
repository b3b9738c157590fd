"""This process's open streams, by topic."""

import asyncio
from collections.abc import Iterable, Mapping

END = "!"
"""News that ends a stream. Its page reconnects, and is authorised anew."""
KEY = "#"
"""Before the key of the intent that brought the news, if any. It then comes first."""


class Subscription:
    __slots__ = ("ended", "keys", "news", "topics", "wake")

    def __init__(self, topics: Iterable[str]) -> None:
        self.topics = tuple(topics)
        self.news: set[str] = set()
        self.keys: set[str] = set()
        self.wake = asyncio.Event()
        self.ended = False

    def event(self) -> str:
        """Takes the news. If it all comes from one intent, that intent's key is the event's id."""
        news, keys, self.news, self.keys = self.news, self.keys, set(), set()
        return f"data: {' '.join(sorted(news))}\nid: {keys.pop() if len(keys) == 1 else ''}\n\n"

    def end(self) -> None:
        self.ended = True
        self.wake.set()


class Hub:
    def __init__(self) -> None:
        self.loop: asyncio.AbstractEventLoop | None = None
        self.closing = False
        self.endings = 0
        """How many ends were delivered, for a stream that was still being authorised."""
        self._topics: dict[str, set[Subscription]] = {}

    def subscribe(self, topics: Iterable[str]) -> Subscription:
        subscription = Subscription(topics)
        for topic in subscription.topics:
            self._topics.setdefault(topic, set()).add(subscription)
        return subscription

    def unsubscribe(self, subscription: Subscription) -> None:
        for topic in subscription.topics:
            self._topics[topic].discard(subscription)
            if not self._topics[topic]:
                del self._topics[topic]

    def deliver(self, news: Mapping[str, list[str]]) -> None:
        for topic, records in news.items():
            key = ""
            if records and records[0].startswith(KEY):
                key, records = records[0].removeprefix(KEY), records[1:]
            self.endings += END in records
            for subscription in self._topics.get(topic, ()):
                subscription.ended |= END in records
                subscription.news.update(records)
                subscription.keys.add(key)
                subscription.wake.set()

    def deliver_from_thread(self, news: Mapping[str, list[str]]) -> None:
        if self.loop is not None and not self.loop.is_closed():
            self.loop.call_soon_threadsafe(self.deliver, news)

    def end_all(self) -> None:
        self.endings += 1
        for subscriptions in self._topics.values():
            for subscription in subscriptions:
                subscription.end()


hub = Hub()
