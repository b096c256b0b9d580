"""The README's three commands lead from a dump to an answered request."""

import base64
import os
import re
import shlex
import shutil
import signal
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from tests.java.application import Client
from tests.java.maven import SHORT_LIVED_JVM, jdk_home
from tests.shop import run

ROOT = Path(__file__).parents[2]


@pytest.mark.java
def test_the_commands_of_the_readme(tmp_path, monkeypatch):
    block = re.search(
        r"(?s)three commands.*?```sh\n(.*?)```", (ROOT / "README.md").read_text("utf-8")
    )
    new, generate, start, curl = (shlex.split(e, True) for e in block[1].splitlines() if e)
    shutil.copytree(ROOT / "templates/demo", tmp_path / "templates/demo")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DBJAVAGENIX_NO_WRAPPER")
    run(*new[1:])
    run(*generate[1:])
    assert os.access("shop/mvnw", os.X_OK)
    assert Path("shop/.mvn/wrapper/maven-wrapper.properties").exists()

    settings = {"SERVER_ADDRESS": "127.0.0.1", "SERVER_PORT": "0", "JAVA_HOME": str(jdk_home())}
    settings["MAVEN_OPTS"] = " ".join([os.environ.get("MAVEN_OPTS", ""), *SHORT_LIVED_JVM])
    with subprocess.Popen(
        ["env", *start],
        env=os.environ | settings,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
        start_new_session=True,
    ) as process:
        log = ""
        for line in process.stdout:
            log += line
            if "Started Application" in line:
                break
        assert "Started Application" in log, log[-3000:]
        try:
            port = int(re.search(r"Tomcat started on port\D+(\d+)", log)[1])
            _, _, login, url = curl
            path = url.removeprefix("localhost:8080")
            headers = {"Authorization": f"Basic {base64.b64encode(login.encode()).decode()}"}
            with closing(Client(port, None)) as http:
                order = http.call("GET", path, headers=headers).expect(200).json
                http.call("GET", path).expect(401)
        finally:
            os.killpg(process.pid, signal.SIGKILL)
    assert (order["user"]["label"], len(order["items"])) == ("buyer", 2)
