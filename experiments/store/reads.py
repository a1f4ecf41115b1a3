"""What each reader has read. Its results are kept only while all of that is unchanged."""

from experiments.loading.observing import Read
from experiments.loading.snapshot import UNKNOWN, Snapshot
from experiments.specs import Job, Plan
from experiments.store.database import Store

NOT_REPEATABLE = "(not repeatable)"  # in place of a name


class ReadLog:
    """A reader is stored under its key, so that its results come back when an edit is undone."""

    def __init__(self, store: Store, plan: Plan) -> None:
        self.store, self.inputs = store, plan.inputs
        self.snapshot = Snapshot(plan.inputs, store.folder.absolute() / "inputs")
        keys = {key for config in plan.configs for key in self.readers_of(Job("", "run", config))}
        self.found: dict[str, dict[str, str]] = {key: store.note(f"reads {key}", {}) for key in keys}
        self.unsaved: set[str] = set()

    def _key(self, reader: str) -> str:
        return self.inputs.sources.get(reader, reader)

    def readers_of(self, job: Job) -> list[str]:
        return [self._key(reader) for reader in self.inputs.readers_of(job)]

    def drop_stale(self) -> None:
        for key, found in self.found.items():
            if not all(self._is_unchanged(name, version) for name, version in found.items()):
                self.store.forget(key)
                found.clear()
                self.unsaved.add(key)

    def _is_unchanged(self, name: str, version: str) -> bool:
        """Nothing is copied until it is known to be the same, as a stored name may come from anyone."""
        return UNKNOWN != version == self.snapshot.present_version(name) == self.snapshot.keep(name)

    def add(self, read: Read) -> None:
        """If the reader saw anything but the sweep's version, its results will not be used again."""
        key = self._key(read.reader)
        if key not in self.found:
            return  # no run of the plan uses it
        kept = UNKNOWN if read.version == UNKNOWN else self.snapshot.keep(read.name)
        news = {read.name: kept}
        if kept != read.version or kept == UNKNOWN:
            news[NOT_REPEATABLE] = UNKNOWN
        if not news.items() <= self.found[key].items():
            self.found[key] |= news
            self.unsaved.add(key)

    def save(self) -> None:
        while self.unsaved:
            key = self.unsaved.pop()
            self.store.set_note(f"reads {key}", self.found[key])

    def as_stored(self) -> Snapshot:
        """The files that the stored results were made from."""
        for found in self.found.values():
            self.inputs.versions |= {name: version for name, version in found.items() if version != UNKNOWN}
        return self.snapshot
