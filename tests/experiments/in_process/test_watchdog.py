from experiments.running.journal import Progress
from experiments.running.watchdog import Watchdog, limited


def test_compiling_within_other_slow_work_does_not_end_the_pause():
    watchdog, pauses = Watchdog(), []
    building, compiling = ([Progress(what, done, 1) for done in (0, 1)] for what in ("Building", "Compiling"))
    for entry in limited("job", {}, 100), building[0], *compiling, building[1]:
        watchdog._see(entry)
        pauses.append(watchdog.paused)
    assert pauses == [False, True, True, True, False]
