"""Keeping typst in a process of its own.

typst keeps the memory that a long document took, and aborts its process when it cannot get more.
"""

import atexit
import logging
import pickle
import subprocess
import sys
import threading
from contextlib import suppress

from config import environment as env
from rules.errors import Refusal
from sheets.printing import compiler

SECONDS = 180
_SHORTEN = "Imprimez les fiches une par une, ou raccourcissez leurs notes."
_log = logging.getLogger(__name__)


class PrintFailure(Refusal):
    """The worker stopped before the end of a document. The next document gets a new worker."""


class Worker:
    """Prints one document at a time. Its process starts when it is first needed."""

    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self._turn = threading.Lock()

    def compile(self, order: compiler.Order) -> bytes:
        with self._turn:
            replace = True  # After an interruption, its next reply would be for this order.
            try:
                result, replace = self._exchange(self._running(), order)
            finally:
                if replace:
                    self.stop()
        if isinstance(result, Exception):
            raise result
        return result

    def stop(self) -> None:
        process, self.process = self.process, None
        if process is not None:
            process.kill()
            # Leaving the block closes the pipes and waits. Half an order may be left to flush.
            with suppress(OSError), process:
                pass
            process.wait()

    def _running(self) -> subprocess.Popen[bytes]:
        if self.process is not None and self.process.poll() is None:
            return self.process
        self.stop()
        # Not multiprocessing, which would run the caller's main script again. With -P, the files
        # beside the program cannot hide modules of the same name.
        command = [sys.executable, "-P", compiler.__file__, str(env.pdf_megabytes())]
        try:
            self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        except OSError as error:
            _log.warning("The PDF worker could not start: %s", error)
            raise PrintFailure("La mise en page n’a pas pu démarrer. Réessayez bientôt.") from None
        return self.process

    def _exchange(
        self, process: subprocess.Popen[bytes], order: compiler.Order
    ) -> tuple[bytes | Exception, bool]:
        assert process.stdin is not None
        assert process.stdout is not None
        late = threading.Event()

        def give_up() -> None:
            late.set()
            process.kill()

        timer = threading.Timer(SECONDS, give_up)
        timer.daemon = True
        timer.start()
        try:
            pickle.dump(vars(order), process.stdin)
            process.stdin.flush()
            result, grown = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise _failure(process.wait(), late=late.is_set()) from None
        finally:
            timer.cancel()
        return result, grown or late.is_set()


def _failure(status: int, *, late: bool) -> PrintFailure:
    if late:
        _log.warning("The PDF worker was stopped after %s seconds.", SECONDS)
        return PrintFailure(f"Ce document est trop long à mettre en page. {_SHORTEN}")
    if status == compiler.TOO_LARGE:
        _log.warning("A PDF needed more memory than TABLEE_PDF_MEGABYTES allows.")
        return PrintFailure(f"Ce document demande trop de mémoire. {_SHORTEN}")
    _log.warning("The PDF worker stopped with status %s.", status)
    return PrintFailure(
        "La mise en page s’est interrompue, peut-être faute de mémoire. "
        "Réessayez, ou imprimez les fiches une par une."
    )


WORKER = Worker()
atexit.register(WORKER.stop)
