"""Whole runs of `inspect --sql`: on long histories of migrations, and on a dump of mostly rows."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

_PROGRAM = Path(sys.executable).with_name("dbjavagenix-tui")
_SIZES = (400, 4000)
_ROW = (
    "{n}, 'a name, with a '' and a ; in it', '2024-01-02 03:04:05', 12.50, '" + "text " * 20 + "'"
)


def migration(version):
    """Of each four, one creates a table and three change it."""
    table, before = f"t{version // 4}", f"t{max(version // 4 - 1, 0)}"
    columns = "".join(f"  c{n} VARCHAR(40) NOT NULL DEFAULT 'x',\n" for n in range(10))
    return (
        f"CREATE TABLE {table} (\n  id BIGINT PRIMARY KEY,\n{columns}  amount DECIMAL(9,2) "
        f"CHECK (amount >= 0),\n  made TIMESTAMP DEFAULT CURRENT_TIMESTAMP,\n  other BIGINT,\n"
        f"  FOREIGN KEY (other) REFERENCES {before} (id)\n);\n",
        f"ALTER TABLE {table} ADD COLUMN note TEXT;\nUPDATE {table} SET note = 'a;b';\n",
        f"CREATE UNIQUE INDEX {table}_c1 ON {table} (c1, c2);\n",
        f"ALTER TABLE {table} RENAME COLUMN c3 TO title;\nALTER TABLE {table} DROP COLUMN c4;\n",
    )[version % 4]


def write_dump(path, engine, megabytes):
    rows = [_ROW.format(n=n) for n in range(5000)]
    block = f"INSERT INTO t0 VALUES ({'),('.join(rows)});\n"
    if engine == "postgresql":
        block = "\n".join(row.replace(", ", "\t") for row in rows) + "\n"
    with path.open("w") as file:
        file.writelines(map(migration, range(200)))
        file.write("COPY t0 FROM stdin;\n" * (engine == "postgresql"))
        for _ in range(megabytes * 2**20 // len(block) + 1):
            file.write(block)
        file.write("\\.\n" * (engine == "postgresql"))
        file.writelines(map(migration, range(200, 400)))


def inspect(engine, path, tables):
    """Seconds, CPU seconds and peak megabytes."""
    command = [_PROGRAM, "inspect", "--json", "--engine", engine, "--sql", path]
    with tempfile.TemporaryFile() as output:
        started = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, cwd=path.parent)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        if process.returncode or len(json.load(output)["tables"]) != tables:
            sys.exit(f"{path.name} on {engine} did not give {tables} tables")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return seconds, usage.ru_utime + usage.ru_stime, megabytes


def report(engine, label, runs, shorter=None):
    """Prints the medians, and returns that of the seconds."""
    seconds, cpu, megabytes = map(statistics.median, zip(*runs, strict=True))
    ratio = f"{seconds / shorter:.1f}" if shorter else ""
    cells = engine, label, f"{seconds:.2f}", f"{cpu:.2f}", f"{megabytes:.0f}", ratio
    print(f"| {' | '.join(cells)} |", flush=True)
    return seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--megabytes", type=int, default=500)
    options = parser.parse_args()
    print("| Engine | Input | Seconds | CPU seconds | Peak MB | Times as long |")
    print("|---|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        for size in _SIZES:
            Path(scratch, str(size)).mkdir()
            for version in range(size):
                Path(scratch, str(size), f"V{version + 1}__step.sql").write_text(migration(version))
        for engine in ("mysql", "postgresql", "sqlite"):
            shorter = None
            for size in _SIZES:
                folder = Path(scratch, str(size))
                runs = [inspect(engine, folder, size // 4) for _ in range(options.rounds)]
                shorter = report(engine, f"{size:,} migrations", runs, shorter)
            write_dump(dump := Path(scratch, "dump.sql"), engine, options.megabytes)
            report(engine, f"A dump of {options.megabytes} MB", [inspect(engine, dump, 100)])


if __name__ == "__main__":
    main()
