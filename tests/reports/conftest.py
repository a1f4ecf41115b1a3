import json
import shutil

import pytest

import reports
from experiments.store.publishing import OUTCOME, WHAT
from reports import findings
from reports.results import FORMAT, write_csv

USUAL = {"problem": "p", "dataset": "p", "family": "paths", "status": "solved", "instance": 1, "seconds": 0.01}


@pytest.fixture
def results_of(tmp_path):
    """`results_of(rows, **sweep)` loads a results folder with these rows, which need only what a test is about."""

    def made(rows, folder=tmp_path, **sweep):
        rows = [USUAL | {"run": f"r{number}"} | row for number, row in enumerate(rows)]
        columns = dict.fromkeys([*WHAT, *OUTCOME, "message", *(key for row in rows for key in row)])
        write_csv(folder / "runs.csv", list(columns), rows)
        about = {"command": "searchlab", "date": "", "versions": {"searchlab": "0"}, "source": "", "machine": ""}
        usual = {"format": FORMAT, "title": None, "about": about, "planned": len(rows), "details": {}}
        usual |= {key: [] for key in ("varied", "skipped", "claims", "studies")}
        usual["configurations"] = list(dict.fromkeys(row["configuration"] for row in rows))
        (folder / "sweep.json").write_text(json.dumps(usual | sweep))
        for name in "config.yaml", "solutions.jsonl":
            (folder / name).touch()
        return reports.load(folder)

    return made


@pytest.fixture
def told():
    """`told(results)` is the text of the findings."""
    return lambda results, lang="en": " ".join(s for group in findings.grouped(results, lang).values() for s in group)


@pytest.fixture(scope="session")
def chromium():
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not path:
        pytest.skip("no chromium on PATH (on Debian: apt-get install chromium)")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


@pytest.fixture
def open_page(chromium):
    """`open_page(path)` is a playwright page. A console error, or a request for anything else, fails the test."""
    context, faults = chromium.new_context(offline=True), []

    def opened(path):
        page, address = context.new_page(), path.resolve().as_uri()

        def requested(request):
            if request.url != address and not request.url.startswith(("data:", "blob:")):
                faults.append(f"request for {request.url}")

        page.on("request", requested)
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.goto(address)
        return page

    yield opened
    context.close()
    assert not faults
