"""Requests a second of the generated API on PostgreSQL, beside hand-written JDBC. Needs wrk."""

import argparse
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from statistics import median

from tests.java import maven, project
from tests.java.application import started
from tests.java.cells import FLAVORS
from tests.java.sources import SOURCES
from tests.servers import running

_ROWS = """
INSERT INTO customers (email, full_name) VALUES ('ann@example.org', 'Ann Lee');
INSERT INTO categories (name, slug) VALUES ('Tea', 'tea');
INSERT INTO products (category_id, sku, name, price)
  SELECT 1, 'S' || n, 'Product ' || n, n FROM generate_series(1, 500) n;
INSERT INTO orders (order_number, customer_id) SELECT 'N' || n, 1 FROM generate_series(1, 1000) n;
INSERT INTO order_lines (order_id, line_no, product_id, quantity, unit_price)
  SELECT n / 4 + 1, n % 4, n * 7 % 500 + 1, 2, 4.5 FROM generate_series(0, 3999) n;
ANALYZE
"""
_REQUESTS = {"One row": "order-lines/7", "A page of 20": "order-lines"}
_SERVERS = ("joined", "apart", "api")
_JVM = ("-XX:TieredStopAtLevel=4", "-XX:+UsePerfData")


def rate(port, path, seconds):
    command = ["wrk", "-t1", "-c4", f"-d{seconds}s", f"http://127.0.0.1:{port}{path}"]
    said = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "Non-2xx" not in said, said
    return float(re.search(r"Requests/sec: +([\d.]+)", said)[1])


def compiling(pid):
    """The seconds that this JVM has spent in its compilers."""
    command = [maven.jdk_home(17) / "bin/jstat", "-compiler", pid]
    names, values = map(str.split, subprocess.check_output(command, text=True).splitlines())
    return float(values[names.index("Time")])


def warm_up(root, http):
    """On two cores the compilers need minutes of load, and take half of the CPU meanwhile."""
    pid = re.search(r"with PID (\d+)", (root / "application.log").read_text())[1]
    paths = [f"/{server}/{request}" for request in _REQUESTS.values() for server in _SERVERS]
    while True:
        before = compiling(pid)
        for path in paths:
            rate(http.port, path, 2)
        if compiling(pid) - before < 0.05 * 2 * len(paths):
            return


def measure(http, request, seconds, rounds):
    """The median of each server's rounds."""
    paths = [f"/{server}/{request}" for server in _SERVERS]
    assert len({http.call("GET", path).expect(200).text for path in paths}) == 1
    rates = [[rate(http.port, path, seconds) for path in paths] for _ in range(rounds)]
    return map(median, zip(*rates, strict=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--flavor", action="append", choices=FLAVORS)
    parser.add_argument("--seconds", type=int, default=3)
    parser.add_argument("--rounds", type=int, default=3)
    asked = parser.parse_args()
    print("| Flavor | Request | Joined | Apart | Generated | Of joined | Of apart |")
    print("|---|---|--:|--:|--:|--:|--:|")
    with running("postgresql") as server, tempfile.TemporaryDirectory() as folder:
        database = server.create_database(SOURCES["shop"].sql("postgresql") + _ROWS)
        for flavor in asked.flavor or FLAVORS:
            root = project.new_project(Path(folder, flavor), database, flavor)
            project.configure(root, '[table.order_lines]\noperations = ["list", "get"]')
            project.generate(root, "--all")
            shutil.copy(
                Path(__file__).with_name("ByHand.java"), root / "src/main/java/com/acme/app"
            )
            with started(root, maven.build(root), jvm=_JVM) as http:
                warm_up(root, http)
                for name, request in _REQUESTS.items():
                    joined, apart, ours = measure(http, request, asked.seconds, asked.rounds)
                    rates = " | ".join(f"{each:,.0f}" for each in (joined, apart, ours))
                    shares = f"{ours / joined:.0%} | {ours / apart:.0%}"
                    print(f"| {flavor} | {name} | {rates} | {shares} |", flush=True)


if __name__ == "__main__":
    main()
