"""Throw-away database servers on loopback, from whichever binaries are installed.

with running("postgresql") as server:
    database = server.create_database("CREATE TABLE book (id int PRIMARY KEY)")
"""

import glob
import itertools
import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from tests.databases import PASSWORD, USER, TestDatabase
from tests.windows.left_out import NO_SERVER

ENGINES = ("sqlite", "postgresql", "mariadb", "mysql")

_FOLDERS = (
    "/usr/lib/postgresql/*/bin",
    "/usr/sbin",
    "/opt/homebrew/opt/postgresql*/bin",
    "/opt/homebrew/opt/mariadb*/bin",
    "/usr/local/opt/postgresql*/bin",
    "/usr/local/opt/mariadb*/bin",
)

# Stops the server and removes its files when stdin closes, so even a killed test run leaves none.
_WATCHDOG = """
folder=$1 signal=$2; shift 2
exec 3<&0
"$@" </dev/null & server=$!
(read -r _ <&3; touch stopped; kill -s "$signal" $server) & watcher=$!
wait $server
if [ -e stopped ]; then rm -rf "$folder"; else kill $watcher; fi
"""

_ACCOUNT = f"""\
CREATE USER IF NOT EXISTS '{USER}'@'127.0.0.1' IDENTIFIED BY '{PASSWORD}';
GRANT ALL ON *.* TO '{USER}'@'127.0.0.1' WITH GRANT OPTION;
DROP USER IF EXISTS 'root'@'127.0.0.1';
"""

_PGBOUNCER = """\
[databases]
* = host=127.0.0.1 port={port}
[pgbouncer]
listen_addr = 127.0.0.1
unix_socket_dir =
auth_type = scram-sha-256
auth_file = users
pool_mode = transaction
default_pool_size = 2
server_round_robin = 1
"""

_SMALL_INNODB = (
    "--innodb-buffer-pool-size=64M",
    "--innodb-doublewrite=0",
    "--innodb-file-per-table=0",
    "--innodb-flush-log-at-trx-commit=0",
    "--innodb-stats-persistent=0",
    "--innodb-use-native-aio=0",
    "--performance-schema=0",
    "--skip-log-bin",
)


class MissingServerError(Exception):
    """The engine is not installed. The message says how to get it."""


@dataclass
class Server:
    engine: str
    folder: Path
    port: int = 0
    pid: int = 0
    _numbers: itertools.count = field(default_factory=lambda: itertools.count(1))

    def create_database(self, sql="", name=None):
        name = name or f"db{next(self._numbers)}"
        if self.engine == "sqlite":
            name = str(self.folder / f"{name}.db")
            Path(name).touch()
        else:
            system = "postgres" if self.engine == "postgresql" else "mysql"
            TestDatabase(self.engine, system, self.port).execute(f"CREATE DATABASE {name}")
        database = TestDatabase(self.engine, name, self.port)
        database.execute(sql)
        return database


@dataclass(frozen=True)
class _Launch:
    initialize: list
    serve: list
    """Takes the port as its last argument."""
    ready: str
    stop_signal: str
    user: str | None = None


@contextmanager
def running(engine, parent="/tmp"):
    """A server of one of ENGINES. It and its databases are gone afterwards."""
    # Not where TMPDIR says: a socket's path is limited to about 100 bytes.
    parent = None if engine == "sqlite" else parent
    if parent and os.name == "nt":
        raise MissingServerError(NO_SERVER)
    with tempfile.TemporaryDirectory(prefix=f"dbjavagenix-{engine}-", dir=parent) as name:
        folder = Path(name)
        if engine == "sqlite":
            yield Server(engine, folder)
            return
        launch = _LAUNCHES[engine](folder)
        done = subprocess.run(
            launch.initialize, user=launch.user, cwd=folder, capture_output=True, text=True
        )
        if done.returncode:
            raise RuntimeError(f"Cannot set up {engine}:\n{done.stdout}{done.stderr}")
        process, port = _start(launch, folder)
        try:
            yield Server(engine, folder, port, process.pid)
        finally:
            process.communicate()


@contextmanager
def pgbouncer(database):
    """Yields the port of a pool of two connections, which it hands out by turns per transaction."""
    program = _find("pgbouncer", "install it (apt install pgbouncer; brew install pgbouncer)")
    with tempfile.TemporaryDirectory(prefix="dbjavagenix-pgbouncer-", dir="/tmp") as name:
        folder = Path(name)
        user = "nobody" if os.geteuid() == 0 else None
        if user:
            shutil.chown(folder, user)
        (folder / "users").write_text(f'"{USER}" "{PASSWORD}"\n')
        (folder / "shared.ini").write_text(_PGBOUNCER.format(port=database.port))
        # It takes its port only from a file.
        serve = '{ cat shared.ini; echo "listen_port = ${1#*=}"; } >pool.ini; exec "$0" pool.ini'
        launch = _Launch([], ["sh", "-c", serve, program], "process up", "KILL", user)
        process, port = _start(launch, folder)
        try:
            yield port
        finally:
            process.communicate()


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def _start(launch, folder):
    log = folder / "server.log"
    for _ in range(3):  # Another test run may take the port first.
        port = free_port()
        command = [folder, launch.stop_signal, *launch.serve, f"--port={port}"]
        with log.open("w") as output:
            process = subprocess.Popen(
                ["sh", "-c", _WATCHDOG, "sh", *command],
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=output,
                user=launch.user,
                cwd=folder,
                env={**os.environ, "LC_ALL": "C"},
                start_new_session=True,
            )
        deadline = time.monotonic() + 120
        while process.poll() is None and time.monotonic() < deadline:
            if launch.ready in log.read_text():
                return process, port
            time.sleep(0.05)
        said, too_slow = log.read_text(), process.poll() is None
        process.communicate()
        if too_slow:
            break
    raise RuntimeError(f"The server did not start:\n{said}")


def _find(program, advice):
    folders = [path for pattern in _FOLDERS for path in sorted(glob.glob(pattern), reverse=True)]
    found = shutil.which(program, path=os.pathsep.join([os.environ.get("PATH", ""), *folders]))
    if not found:
        raise MissingServerError(f"{program} was not found: {advice}")
    return Path(found)


def _postgresql(folder):
    initdb = _find("initdb", "install PostgreSQL (apt install postgresql; brew install postgresql)")
    (folder / "password").write_text(PASSWORD)
    user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.
    if user:
        shutil.chown(folder, user)
        shutil.chown(folder / "password", user)
    data = f"-D{folder}/data"
    login = [f"-U{USER}", f"--pwfile={folder}/password", "--auth=scram-sha-256"]
    return _Launch(
        initialize=[initdb, data, *login, "--encoding=UTF8", "--locale=C", "--no-sync"],
        serve=[
            initdb.resolve().with_name("postgres"),
            data,
            "--listen_addresses=127.0.0.1",
            f"--unix_socket_directories={folder}",
            "--fsync=off",
            "--full_page_writes=off",
            "--synchronous_commit=off",
            "--shared_buffers=32MB",
            "--max_connections=200",
            "--max_locks_per_transaction=512",
            "--timezone=UTC",
        ],
        ready="ready to accept connections",
        stop_signal="INT",
        user=user,
    )


def _mysql_family(folder, server, initializer, tuning):
    (folder / "account.sql").write_text(_ACCOUNT)
    shared = ["--no-defaults", f"--datadir={folder}/data", f"--tmpdir={folder}", *_SMALL_INNODB]
    shared += [*tuning, *(["--user=root"] if os.geteuid() == 0 else [])]
    program, *setup = initializer
    return _Launch(
        initialize=[program, *shared, *setup],
        serve=[
            server,
            *shared,
            "--bind-address=127.0.0.1",
            "--skip-name-resolve",
            f"--socket={folder}/socket",
            f"--init-file={folder}/account.sql",
            f"--secure-file-priv={folder}",
            "--character-set-server=utf8mb4",
        ],
        ready="ready for connections",
        stop_signal="KILL",
    )


def _mariadb(folder):
    advice = "install MariaDB (apt install mariadb-server; brew install mariadb)"
    return _mysql_family(
        folder,
        _find("mariadbd", advice),
        [_find("mariadb-install-db", advice), "--skip-test-db", "--skip-name-resolve"],
        ["--innodb-log-file-size=16M", "--debug-no-sync", "--innodb-flush-method=nosync"],
    )


def _mysql(folder):
    # Never from PATH, where `mysqld` is as likely to be MariaDB's.
    server = shutil.which(os.environ.get("DBJAVAGENIX_MYSQLD", ""))
    if not server:
        raise MissingServerError(
            "MySQL was not found: install MySQL 8.4 (conda-forge's mysql-server) "
            "and set DBJAVAGENIX_MYSQLD to its mysqld"
        )
    tuning = ["--innodb-redo-log-capacity=32M", "--innodb-flush-method=nosync", "--mysqlx=0"]
    return _mysql_family(folder, server, [server, "--initialize-insecure"], tuning)


_LAUNCHES = {"postgresql": _postgresql, "mariadb": _mariadb, "mysql": _mysql}
