"""Ctrl-C. It raises no exception, as one could surface anywhere: inside an import, a compiler or a transaction."""

import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

EXIT_CODE = 130
PATIENCE = 3  # seconds, before the user is told what is being waited for
asked = threading.Event()
_last_words: list[str] = []


def listen() -> None:
    """For the command line, where Ctrl-C ends the process."""
    signal.signal(signal.SIGINT, _quit)


@contextmanager
def deferred() -> Iterator[None]:
    """While there are results to save, the first Ctrl-C only asks to stop."""
    before = signal.getsignal(signal.SIGINT)

    def ask(*_: object) -> None:
        signal.signal(signal.SIGINT, before)
        asked.set()
        _tell("\nStopping. Press Ctrl-C again to quit at once.")

    if before is None or threading.current_thread() is not threading.main_thread():
        yield
        return
    signal.signal(signal.SIGINT, ask)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


@contextmanager
def loading(file: str) -> Iterator[None]:
    """Around the import of a user's file, which may never end."""
    advice = 'Loading runs its top-level code. Put any loop or input() under `if __name__ == "__main__":`.'
    reminder = threading.Timer(PATIENCE, _tell, [f"Waiting for {file} to load. {advice}"])
    _last_words.append(f"\nStopped while loading {file}. {advice}")
    reminder.start()
    try:
        yield
    finally:
        reminder.cancel()
        _last_words.pop()


def _tell(*lines: str) -> None:
    """Past `sys.stderr`, which a signal may interrupt in the middle of a write."""
    os.write(2, os.fsencode("".join(f"{line}\n" for line in lines)))


def _quit(*_: object) -> None:
    _tell(*_last_words)
    os._exit(EXIT_CODE)  # as safe as a power cut: the store is whole, and workers end with their command
