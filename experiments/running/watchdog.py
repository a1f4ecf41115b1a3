"""Tells when a job in the user's code is well past its time or memory. Other searches stop by themselves."""

from contextlib import suppress

import psutil

from experiments.running.journal import Activity
from experiments.specs import Job
from search import Status
from search.budget import MEGABYTE, USUAL_SECONDS

RUN_GRACE_SECONDS, STUDY_GRACE_SECONDS, GRACE_MB = 2.0, 5.0, 128
MESSAGES = {
    Status.MEMORY_LIMIT: "Your code took too much memory, so its process was stopped.",
    Status.TIMEOUT: "Your code did not return, so its process was stopped.",
}
ENDED = "The process of this run ended by itself, with exit code {}."


def overrun(activity: Activity, job: Job, memory_mb: float) -> Status | None:
    limits = {} if activity.phase == "loading" else job.config.limits
    seconds = USUAL_SECONDS if limits.get("seconds") is None else limits["seconds"]
    if job.kind == "run" and limits.get("memory_mb") is not None:
        memory_mb = limits["memory_mb"]
    resident = _resident_mb(activity.pid)
    activity.lowest_mb = min(activity.lowest_mb, resident)
    if resident - activity.lowest_mb > memory_mb + GRACE_MB:
        return Status.MEMORY_LIMIT
    if activity.silence > seconds + (RUN_GRACE_SECONDS if job.kind == "run" else STUDY_GRACE_SECONDS):
        return Status.TIMEOUT
    return None


def _resident_mb(pid: int) -> float:
    """The worker gives its own pid: in a virtual environment on Windows, the process that is started is a launcher."""
    with suppress(psutil.Error):
        return psutil.Process(pid).memory_info().rss / MEGABYTE
    return 0
