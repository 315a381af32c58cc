"""The only threading in the window: slow work goes out, and its result comes back."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache
from typing import Any, TypeVar

from PySide6.QtCore import QCoreApplication, QEventLoop, QObject, Qt, Signal
from shiboken6 import isValid

from tracker.errors import TidebookError

T = TypeVar("T")


class _Courier(QObject):
    """Lives in the window's thread, and runs there whatever is sent to it."""

    sent = Signal(object)

    def __init__(self) -> None:
        super().__init__(QCoreApplication.instance())
        self.sent.connect(self._run, Qt.ConnectionType.QueuedConnection)

    def _run(self, call: Callable[[], object]) -> None:
        call()


_running: set[threading.Thread] = set()  # touched only in the window's thread


@cache
def _the_courier() -> _Courier:
    return _Courier()


def from_any_thread(owner: QObject, call: Callable[..., object]) -> Callable[..., None]:
    """Wraps `call` to run in the window's thread, unless `owner` has been deleted by then."""
    courier = _the_courier()
    return lambda *arguments: courier.sent.emit(lambda: isValid(owner) and call(*arguments))


def in_background(
    owner: QObject,
    work: Callable[[], T],
    on_done: Callable[[T], object],
    on_error: Callable[[TidebookError], object] | None = None,
) -> None:
    """Runs `work` on a thread. It must not touch widgets; the two callbacks may.

    `on_error` also hears of a bug, so that nothing is left waiting. The bug is then raised.
    """

    def finish(outcome: Future[T]) -> None:
        error = outcome.exception()
        if on_error and isinstance(error, TidebookError):
            on_error(error)
            return
        if on_error and error:
            on_error(TidebookError("That did not work, because of a fault in Tidebook."))
        on_done(outcome.result())

    _start(owner, work, finish)


def _start(owner: QObject, work: Callable[[], T], finish: Callable[[Future[T]], object]) -> None:
    def run() -> None:
        outcome: Future[T] = Future()
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)
        deliver(outcome)
        forget()

    deliver = from_any_thread(owner, finish)
    forget = from_any_thread(_the_courier(), lambda: _running.discard(thread))
    thread = threading.Thread(target=run)
    _running.add(thread)
    thread.start()


def finish_background_work() -> None:
    """Waits until all work, and any that it leads to, has been delivered."""
    while True:
        finished = set(_running)
        for thread in finished:
            thread.join()
        QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        _running.difference_update(finished)
        if not _running:
            return


class Latest(QObject):
    """Background work of which only the newest request matters."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._busy = False
        self._waiting: tuple[Callable[[], Any], Callable[[Any], object]] | None = None

    def request(self, work: Callable[[], T], on_done: Callable[[T], object]) -> None:
        self._waiting = work, on_done
        if not self._busy:
            self._start_next()

    def _start_next(self) -> None:
        if self._waiting is None:
            return
        (work, on_done), self._waiting = self._waiting, None

        def finish(outcome: Future[Any]) -> None:
            self._busy = False
            if self._waiting:
                self._start_next()
            else:
                on_done(outcome.result())

        self._busy = True
        _start(self, work, finish)
