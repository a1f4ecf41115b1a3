"""What a new process does first. It imports little, so that it ends with its command even while the library loads."""

import ctypes
import gc
import os
import signal
import sys
import threading
from contextlib import suppress

import psutil

PR_SET_PDEATHSIG = 1


def start(parent: int) -> None:
    """Make a new process fit for the user's code."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the command decides when to stop
    _end_with(parent)
    gc.freeze()
    gc.set_threshold(200_000)  # searches make many objects and little garbage
    os.environ.pop("PYTHONSAFEPATH", None)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr  # which is written line by line, so that a killed process loses none


def _end_with(parent: int) -> None:
    def wait() -> None:
        with suppress(psutil.Error):
            psutil.Process(parent).wait()
        os._exit(0)

    if sys.platform == "linux":  # this works even in the middle of a call to C
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
        if os.getppid() != parent:
            os._exit(0)
    else:
        threading.Thread(target=wait, daemon=True).start()
