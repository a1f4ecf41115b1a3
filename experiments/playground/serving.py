"""From the command line to a server that runs until Ctrl-C."""

import errno
import logging
import socket
import webbrowser
from collections.abc import Iterator
from contextlib import closing, contextmanager

from werkzeug.serving import BaseWSGIServer, make_server

from experiments.playground.app import HOST, make_app
from experiments.playground.workers import Worker
from search.errors import InputError, one_of, require_int
from search.files import find_file
from search.words import both

USUAL = {"port": "8642", "browser": "true", "lang": "en"}  # a browser keeps the drawings for each port


def play(arguments: list[str]) -> None:
    files, options = _parse(arguments)
    port = options["port"]
    number = require_int("port", int(port) if port.isdecimal() else port, 0, 65535)
    opens_browser = one_of("browser", options["browser"].lower(), ("true", "false")) == "true"
    lang = one_of("lang", options["lang"], ("en", "zh"))
    with listening(files, number, lang) as server:
        address = f"http://{HOST}:{server.port}/"
        said = both(f"The playground is at {address} (Ctrl-C ends it)", f"演练场地址：{address} （按 Ctrl-C 结束）")
        print(said[lang], flush=True)
        if opens_browser:
            webbrowser.open(address)
        server.serve_forever()


def _parse(arguments: list[str]) -> tuple[list[str], dict[str, str]]:
    files = []
    options = dict(USUAL)
    for argument in arguments:
        key, equals, value = argument.partition("=")
        if argument.endswith(".py"):
            if not find_file(argument):
                raise InputError(f"The file '{argument}' does not exist.")
            files.append(argument)
        elif equals:
            options[one_of("key for --play:", key, USUAL)] = value
        else:
            raise InputError(f"--play takes Python files, and not '{argument}'. Open other files on the page.")
    return list(dict.fromkeys(files)), options


@contextmanager
def listening(files: list[str], port: int, lang: str) -> Iterator[BaseWSGIServer]:
    """A server that has its port and its workers. `files` are the user's Python files."""
    logging.getLogger("werkzeug").setLevel(logging.WARNING)  # no line for each request
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            why = f"a playground may be running already, at http://{HOST}:{port}/"
        else:
            why = str(error.strerror)
        raise InputError(f"Port {port} cannot be used ({why}). Take a free one with port=0.") from None
    with listener, closing(Worker(compiles=False)) as plain, closing(Worker(compiles=True)) as compiled:
        app = make_app(files, lang, plain, compiled)
        yield make_server(HOST, port, app, threaded=True, fd=listener.fileno())
