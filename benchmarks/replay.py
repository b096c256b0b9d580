"""Reading a schema from SQL files: long histories of migrations, and a dump that is mostly rows."""

import argparse
import json
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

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


def read(engine, path):
    """In a process of its own, so that loading the parser counts."""
    started = time.process_time()
    from dbjavagenix_tui.schema.replay.model import Product, SqlFiles
    from dbjavagenix_tui.schema.replay.read import read_sql

    schema = read_sql(SqlFiles((path,), Product(engine), path.parent))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    print(json.dumps([time.process_time() - started, megabytes, len(schema.tables)]))


def measure(engine, path, label, tables, rounds):
    command = [sys.executable, "-m", "benchmarks.replay", "--read", engine, str(path)]
    runs = [json.loads(subprocess.check_output(command)) for _ in range(rounds)]
    seconds, megabytes, found = (statistics.median(each) for each in zip(*runs, strict=True))
    if found != tables:
        sys.exit(f"{label} on {engine} gave {found} tables, and not {tables}")
    print(f"| {engine} | {label} | {tables:,} | {seconds:.2f} | {megabytes:.0f} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--megabytes", type=int, default=500)
    parser.add_argument("--read", nargs=2, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.read:
        read(options.read[0], Path(options.read[1]))
        return
    print("| Engine | Input | Tables | CPU seconds | Peak MB |\n|---|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        for size in _SIZES:
            Path(scratch, str(size)).mkdir()
            for version in range(size):
                Path(scratch, str(size), f"V{version + 1}__step.sql").write_text(migration(version))
        for engine in ("mysql", "postgresql", "sqlite"):
            for size in _SIZES:
                folder = Path(scratch, str(size))
                measure(engine, folder, f"{size:,} migrations", size // 4, options.rounds)
            write_dump(dump := Path(scratch, "dump.sql"), engine, options.megabytes)
            measure(engine, dump, f"A dump of {options.megabytes} MB", 100, 1)


if __name__ == "__main__":
    main()
