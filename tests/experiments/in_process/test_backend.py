"""How joblib shares out the jobs, with workers that only pretend."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from experiments.running import worker
from experiments.running.backend import Backend
from experiments.running.sweep import all_jobs
from experiments.specs import Done


def share_out(jobs, work, monkeypatch):
    monkeypatch.setattr(worker, "work", lambda batch: work(batch, backend.arrivals.put))
    with ThreadPoolExecutor(1) as thread:
        backend = Backend(lambda task: thread.submit(lambda: (task(), [])), workers=2)
        return [done.id for events in backend.run(jobs) for done in events]


def test_jobs_that_come_back_are_done_once_and_batches_begin_with_other_configs(plan, monkeypatch):
    jobs = all_jobs(plan("strategy=bfs,dfs,ucs problem=hanoi problem.start=random instances=40"))

    def only_the_first(batch, deliver):
        deliver([Done(batch[0].id, "")])
        return [job.id for job in batch[1:]]

    done = share_out(jobs, only_the_first, monkeypatch)
    by_id = {job.id: job for job in jobs}
    assert sorted(done) == sorted(by_id)
    assert {by_id[job].config.strategy for job in done[:4] if by_id[job].kind == "run"} == {"bfs", "dfs", "ucs"}


def test_a_fault_of_the_harness_is_raised(plan, monkeypatch):
    with pytest.raises(ZeroDivisionError):
        share_out(all_jobs(plan("strategy=bfs problem=hanoi")), lambda batch, deliver: 1 / 0, monkeypatch)
