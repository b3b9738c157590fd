from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connections


def at_once(work, threads=8):
    """Run `work(index)` in several threads that start together, each with its own connection."""
    barrier = Barrier(threads)

    def run(index):
        barrier.wait()
        try:
            return work(index)
        finally:
            connections.close_all()

    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(run, range(threads)))
