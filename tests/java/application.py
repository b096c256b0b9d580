"""Starts a compiled project on a free loopback port and talks to it."""

import json
import os
import re
import subprocess
import time
from contextlib import closing, contextmanager
from dataclasses import dataclass
from decimal import Decimal
from http.client import HTTPConnection, HTTPMessage
from urllib.parse import urlencode

import msgspec

from tests.databases import PASSWORD
from tests.java.maven import SHORT_LIVED_JVM, jdk_home

# 12:45 ahead, with summer time: a value that passes through the JVM's zone comes out changed.
_TIME_ZONE = "Pacific/Chatham"

_ENCODER = msgspec.json.Encoder(decimal_format="number")
_TROUBLE = re.compile(r"^(Caused by|Description:|[\w.]+(Exception|Error)\b)| (WARN|ERROR) ")


@dataclass(frozen=True)
class Answer:
    request: str
    status: int
    headers: HTTPMessage
    text: str

    @property
    def json(self):
        return json.loads(self.text, parse_float=Decimal)

    def expect(self, *statuses):
        assert self.status in statuses, f"wanted {' or '.join(map(str, statuses))}: {self}"
        return self

    def __str__(self):
        return f"{self.request[:500]} gave {self.status} {self.text[:400]}"


class Client:
    """One kept-alive connection. `get`, `post`, `put` and `delete` insist on success."""

    def __init__(self, port, log):
        self.port = port
        self._log = log
        self._connection = HTTPConnection("127.0.0.1", port, timeout=60)

    def call(self, method, path, body=None, query=None, headers=()):
        """Any answer. A body of bytes is sent as it is, anything else as JSON."""
        if query:
            path += "?" + urlencode(query, doseq=True)
        if body is not None and not isinstance(body, bytes):
            body = _ENCODER.encode(body)
        headers = ({} if body is None else {"Content-Type": "application/json"}) | dict(headers)
        self._connection.request(method, path, body, headers)
        response = self._connection.getresponse()
        request = f"{method} {path} {(body or b'').decode()}".strip()
        return Answer(request, response.status, response.headers, response.read().decode())

    def get(self, path, /, **query):
        return self.call("GET", path, query=query).expect(200).json

    def post(self, path, body):
        return self.call("POST", path, body).expect(201).json

    def put(self, path, body):
        return self.call("PUT", path, body).expect(200).json

    def patch(self, path, body):
        return self.call("PATCH", path, body).expect(200).json

    def another(self):
        """For a second thread."""
        return closing(Client(self.port, self._log))

    def delete(self, path):
        self.call("DELETE", path).expect(204)

    def trouble(self):
        """The warnings and errors that the application logged since this was last asked."""
        return _trouble(self._log.read())

    def close(self):
        self._connection.close()


@contextmanager
def started(root, class_path, jdk=17, settings=(), jvm=()):
    """A Client for the running application. `settings` are Spring's, as `name=value`."""
    log_path = root / "application.log"
    command = [
        jdk_home(jdk) / "bin/java",
        *SHORT_LIVED_JVM,
        *jvm,
        f"-Duser.timezone={_TIME_ZONE}",
        *("-classpath", class_path, _main_class(root)),
        *("--server.address=127.0.0.1", "--server.port=0"),
        "--server.tomcat.keep-alive-timeout=-1",
        "--server.tomcat.max-keep-alive-requests=-1",
        "--spring.datasource.hikari.maximum-pool-size=2",
        *(f"--{setting}" for setting in settings),
    ]
    with log_path.open("w") as output:
        process = subprocess.Popen(
            command,
            cwd=root,
            env={**os.environ, "DB_PASSWORD": PASSWORD},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    try:
        port = _wait_for_port(process, log_path)
        with log_path.open(errors="replace") as log, closing(Client(port, log)) as client:
            yield client
    finally:
        process.kill()
        process.wait()


def _main_class(root):
    sources = root / "src/main/java"
    for path in sorted(sources.rglob("*Application.java")):
        if "@SpringBootApplication" in path.read_text("utf-8"):
            return ".".join(path.relative_to(sources).with_suffix("").parts)
    raise AssertionError(f"{sources} has no application class")


def _wait_for_port(process, log_path):
    deadline = time.monotonic() + 300
    while process.poll() is None and time.monotonic() < deadline:
        log = log_path.read_text(errors="replace")
        if re.search(r"Started \w+ in ", log):
            return int(re.search(r"Tomcat started on port\D+(\d+)", log)[1])
        time.sleep(0.1)
    log = log_path.read_text(errors="replace")
    said = "\n".join(_trouble(log)[-4:]) if "FAILED TO START" not in log else log[-1500:]
    raise AssertionError(f"The application did not start; see {log_path}\n{said or log[-1500:]}")


def _trouble(log):
    return [line[:700] for line in log.splitlines() if _TROUBLE.search(line)]
