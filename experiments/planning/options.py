"""The keys that concern the whole command, and Hydra's own keys that mean the same."""

from dataclasses import dataclass

from experiments.planning.values import Reference, Typed, unquoted
from search.errors import InputError, one_of, require_int

FOLDER_KEYS = ("hydra.run.dir", "hydra.sweep.dir")


@dataclass
class Options:
    """conf/config.yaml says what each means."""

    out: str | None
    report: bool | str
    title: str | None
    lang: str
    trace: bool
    answer: str | None
    match: bool
    exercise: bool | str
    mark: str | None
    jobs: int | None
    backend: str
    scheduler: str | None
    replay: str | None
    trust: bool
    compare: str | None

    def __post_init__(self) -> None:
        self.report = {"true": True, "false": False}.get(str(self.report).lower(), self.report)
        self.out = None if self.out is None else str(self.out)
        one_of("lang", self.lang, ("en", "zh"))
        one_of("backend", self.backend, ("local", "dask"))
        one_of("value of trace", self.trace, (True, False))
        one_of("value of match", self.match, (True, False))
        one_of("value of exercise", self.exercise, (True, False, "inconsistent", "inadmissible"))
        one_of("value of trust", self.trust, (True, False, "yes", "no"))
        self.trust = self.trust in (True, "yes")
        self.jobs = None if self.jobs in (None, -1) else require_int("jobs", self.jobs, 1, 10_000)
        if self.scheduler and self.backend != "dask":
            raise InputError("A scheduler needs backend=dask.")


def from_hydra(keys: Typed) -> Typed:
    """The keys, with each of Hydra's own replaced by ours."""
    ours: Typed = {}
    for key, value in keys.items():
        if key in FOLDER_KEYS:
            ours["out"] = Reference(unquoted(str(value)))
        elif key == "hydra.launcher.n_jobs":
            ours["jobs"] = value
        elif key == "hydra/launcher" and value == "basic":
            ours.setdefault("jobs", "1")
        elif key.startswith("hydra.sweeper.params."):
            ours[key.removeprefix("hydra.sweeper.params.").lstrip("+")] = value
        elif (key, value) in [("hydra/launcher", "joblib"), ("hydra/sweeper", "basic")] or key == "hydra.mode":
            continue
        elif key.startswith(("hydra.", "hydra/")):
            raise InputError(f"{key}={value} is not supported. {_instead(key)}")
        else:
            ours[key] = value
    return ours


def _instead(key: str) -> str:
    if "launcher" in key:
        return "Type jobs=N for more workers, or backend=dask for a cluster."
    if "searchpath" in key:
        return "Type --config-dir FOLDER."
    if "sweeper" in key:
        return "Sweep with commas, choice(), range() or glob()."
    return "Leave it out. To say where results go, type out=FOLDER."
