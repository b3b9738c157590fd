"""The program that runs typst for `worker.py`: pickled orders in, pickled results out.

It imports nothing of Tablée, so that it starts quickly.
"""

import os
import pickle
import signal
import sys
import threading
import time
import traceback
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from queue import SimpleQueue
from typing import Any, NoReturn

import typst

TOO_LARGE = 75
"""The exit status when a document needs more memory than is allowed."""
_GROWN = 300  # In megabytes. Ordinary sheets level off at about half of this.
_LONG = 2  # In seconds of processor time. An ordinary sheet takes a fraction of one.


@dataclass(frozen=True)
class Order:
    root: Path
    inputs: dict[str, str]
    accessible: bool
    system_fonts: bool


def main(megabytes: int) -> NoReturn:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C reaches us too: stop without a traceback.
    with suppress(OSError):
        # When Linux runs out of memory, it ends this process rather than the server.
        Path("/proc/self/oom_score_adj").write_text("1000")
    orders: SimpleQueue[dict[str, Any]] = SimpleQueue()
    threading.Thread(target=_listen, args=[orders], daemon=True).start()
    try:
        while True:
            order = Order(**orders.get())
            pickle.dump(_answer(order, megabytes), sys.stdout.buffer)
            sys.stdout.buffer.flush()
    except BaseException:  # A panic in typst is no `Exception`.
        traceback.print_exc()
    finally:
        os._exit(1)  # An ordinary exit would trip over the thread that reads the input.


def _listen(orders: SimpleQueue[dict[str, Any]]) -> NoReturn:
    """The input closes however the server ends, and we stop then, even within a document."""
    try:
        while True:
            orders.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _answer(order: Order, megabytes: int) -> tuple[bytes | Exception, bool]:
    """The PDF or the error, and whether this process has grown enough to be replaced."""
    started, done = time.process_time(), threading.Event()
    threading.Thread(target=_watch_memory, args=[megabytes, done], daemon=True).start()
    result: bytes | Exception
    try:
        result = _compile(order)
    except MemoryError:
        os._exit(TOO_LARGE)
    except Exception as error:
        result = error
    done.set()
    peak = _peak_megabytes()
    if peak is None:
        return result, time.process_time() - started > _LONG
    return result, peak > min(_GROWN, megabytes * 3 // 4)


def _compile(order: Order) -> bytes:
    document = order.root / "printing" / "document.typ"
    compiler = typst.Compiler(document, root=order.root, font_paths=_fonts(order.system_fonts))
    pdf = compiler.compile(
        sys_inputs=order.inputs, pdf_standards=["ua-1"] if order.accessible else []
    )
    assert isinstance(pdf, bytes)
    return pdf


@cache
def _fonts(system: bool) -> typst.Fonts:
    return typst.Fonts(include_system_fonts=system)


def _watch_memory(megabytes: int, done: threading.Event) -> None:
    while not done.wait(0.05):
        peak = _peak_megabytes()
        if peak is not None and peak > megabytes:
            os._exit(TOO_LARGE)


def _peak_megabytes() -> int | None:
    """None where Python cannot tell, as on Windows."""
    if sys.platform == "darwin":
        import resource

        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 2**20
    # On Linux, `getrusage` would count the peak of the server that started us.
    with suppress(OSError):
        for line in Path("/proc/self/status").read_bytes().splitlines():
            if line.startswith(b"VmHWM:"):
                return int(line.split()[1]) // 1024
    return None


if __name__ == "__main__":
    main(int(sys.argv[1]))
