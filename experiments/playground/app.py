"""The web application: the page, and an address for each job. It answers only its own page."""

from pathlib import Path
from typing import Any

from flask import Flask, Response, abort, render_template, request, send_file
from werkzeug.exceptions import HTTPException

from experiments.playground import choosing, own_files, playing, quizzing, searching
from experiments.playground.setups import Answer, Setup
from experiments.playground.workers import Job, Worker
from reports import fonts
from reports.watch import player
from search.errors import InputError
from search.words import both

HOST = "127.0.0.1"
MAX_REQUEST = 3 * 2**20  # bytes. Files of 2 MB fit, in base 64
POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'"

JOBS: dict[str, Job] = {
    "catalog": choosing.catalog,
    "open": choosing.open_instance,
    "choices": choosing.choices,
    "run": searching.run,
    "finish": searching.finish,
    "audit": searching.audit,
    "quiz": quizzing.quiz,
    "save": choosing.save,
    "export": searching.export,
    "position": playing.position,
    "think": playing.think,
}


def make_app(files: list[str], usual_lang: str, plain: Worker, compiled: Worker) -> Flask:
    """`files` are the Python files that were named on the command line."""
    app = Flask(__name__, template_folder=Path(__file__).parent)
    app.config.update(TRUSTED_HOSTS=[HOST, "localhost"], MAX_CONTENT_LENGTH=MAX_REQUEST)
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.before_request(_refuse_other_sites)
    app.after_request(_with_policy)

    @app.get("/")
    def page() -> str:
        asked = request.args.get("lang")
        lang = asked if asked in ("en", "zh") else usual_lang
        return render_template("page.html", lang=lang, t=lambda en, zh: both(en, zh)[lang])

    @app.get("/player.js")
    def player_script() -> Response:
        return Response(player.JS, mimetype="text/javascript")

    @app.get("/player.css")
    def player_style() -> Response:
        return Response(player.CSS, mimetype="text/css")

    @app.get("/static/<name>.js")
    def module(name: str) -> Response:
        """Windows may know another type for .js, and browsers refuse a module of that type."""
        response = app.send_static_file(f"{name}.js")
        response.mimetype = "text/javascript"
        return response

    @app.get("/chinese.ttf")
    def font() -> Response:
        return send_file(fonts.FILE)

    @app.get("/versions")
    def versions() -> Answer:
        return {"versions": str(own_files.versions(files))}

    @app.post("/jobs/<name>")
    def job(name: str) -> Answer:
        if name not in JOBS:
            abort(404)
        setup = Setup.from_page(request.get_json(), files)
        worker = compiled if _is_heavy(name, setup) else plain
        return worker.do(JOBS[name], setup)

    @app.errorhandler(InputError)
    def bad_input(error: InputError) -> Answer:
        return {"error": str(error)}

    @app.errorhandler(HTTPException)
    def refused(error: HTTPException) -> Any:
        return {"error": error.description}, error.code

    return app


def _is_heavy(job: str, setup: Setup) -> bool:
    """Whether a job gains more from compiled loops than it may lose in waiting for them."""
    if job == "audit":
        return setup.problem == "puzzle" or setup.sketch is None
    return job in ("finish", "think") or "pdb" in setup.heuristics


def _refuse_other_sites() -> None:
    """Browsers say where a request comes from. Another site may link to the page, and no more."""
    own_origin = f"http://{request.host}"
    is_foreign = request.headers.get("Origin", own_origin) != own_origin
    is_foreign |= request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
    is_link = request.endpoint == "page" and request.headers.get("Sec-Fetch-Dest") == "document"
    if is_foreign and not is_link:
        abort(403, "The playground answers only its own page.")


def _with_policy(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = POLICY
    response.headers["X-Content-Type-Options"] = "nosniff"
    return response
