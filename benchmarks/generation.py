"""Whole runs of `generate` and `check` beside other generators, in turn, on the same databases."""

import argparse
import itertools
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from benchmarks.peers import PEERS
from benchmarks.schemas import statements, table_names
from tests.servers import running

_PROGRAM = Path(sys.executable).with_name("dbjavagenix-tui")
_FIRST = "`generate --all`"


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    files: int = 0
    lines: int = 0


def measure(command, output=None):
    with tempfile.TemporaryFile() as log:
        started = time.perf_counter()
        process = subprocess.Popen(command, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            log.seek(0)
            sys.exit(f"{command[0]} failed:\n{log.read().decode()[-2000:]}")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    if output is None:
        return Run(seconds, megabytes)
    files = [path for path in output.rglob("*") if path.suffix in (".java", ".xml", ".py")]
    if not files:
        sys.exit(f"{command[0]} wrote nothing")
    return Run(seconds, megabytes, len(files), sum(f.read_bytes().count(b"\n") for f in files))


def one_round(database, size, folder, peers):
    project = folder / "ours"
    measure(
        [
            _PROGRAM,
            "new",
            project,
            "--no-security",
            "--no-tests",
            "--no-wrapper",
            "--package",
            "com.example.bench",
            "--url",
            database.url,
        ]
    )
    place = ["--project", project, "--url", database.url]
    yield _FIRST, measure([_PROGRAM, "generate", "--all", *place], project / "src")
    yield "`check`, nothing changed", measure([_PROGRAM, "check", *place])
    few = ",".join(table_names(size)[:3])
    yield "`generate` of 3 tables", measure([_PROGRAM, "generate", "--tables", few, *place])
    for name, command in peers.items():
        output = folder / command.__name__
        output.mkdir()
        yield name, measure(command(database, output), output)


def compare(server, size, rounds, peers, scratch):
    database = server.create_database()
    scripts = statements(server.engine, size)
    while batch := "".join(itertools.islice(scripts, 50)):
        database.execute(batch)
    if server.engine == "postgresql":
        database.execute("ANALYZE")
    runs = defaultdict(list)
    for _ in range(rounds):
        for name, run in one_round(database, size, Path(tempfile.mkdtemp(dir=scratch)), peers):
            runs[name].append(run)
    ours = statistics.median(run.seconds for run in runs[_FIRST])
    for name, each in runs.items():
        seconds = statistics.median(run.seconds for run in each)
        megabytes = statistics.median(run.megabytes for run in each)
        written = f"{each[0].files:,} | {each[0].lines:,}" if each[0].files else " | "
        figures = f"{seconds:.2f} | {seconds / ours:.2f} | {megabytes:.0f} | {written}"
        print(f"| {server.engine} | {size:,} | {name} | {figures} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engines", nargs="+", default=["mariadb", "postgresql"])
    parser.add_argument("--sizes", nargs="+", type=int, default=[20, 200, 2000])
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--no-peers", action="store_true")
    parser.add_argument("--peer", default="", help="Only the peers with this in their name.")
    arguments = parser.parse_args()
    wanted = () if arguments.no_peers else [name for name in PEERS if arguments.peer in name]
    peers = {name: PEERS[name] for name in wanted}
    print("| Database | Tables | Run | Seconds | Times ours | Peak MB | Files | Lines |")
    print("|---|--:|---|--:|--:|--:|--:|--:|")
    # Nothing is deleted until the end: a file system is slower to create files just after that.
    with tempfile.TemporaryDirectory() as scratch:
        for engine in arguments.engines:
            with running(engine) as server:
                for size in arguments.sizes:
                    compare(server, size, arguments.rounds, peers, scratch)


if __name__ == "__main__":
    main()
