"""The real Liquibase and H2, which give the tests their right answers."""

import subprocess
import tempfile
from functools import cache
from pathlib import Path

from tests.java import maven

_JARS = (
    "org.liquibase:liquibase-core:4.31.1",
    "info.picocli:picocli:4.7.6",
    "com.h2database:h2:2.3.232",
    "org.postgresql:postgresql:42.7.7",
    "com.mysql:mysql-connector-j:9.2.0",
    "org.mariadb.jdbc:mariadb-java-client:3.5.3",
)
_POM = """<project><modelVersion>4.0.0</modelVersion><groupId>a</groupId><artifactId>a</artifactId>
<version>1</version><dependencies>{}</dependencies></project>"""
_DEPENDENCY = (
    "<dependency><groupId>{}</groupId><artifactId>{}</artifactId><version>{}</version></dependency>"
)


@cache
def _class_path():
    with tempfile.TemporaryDirectory() as folder:
        listed = "".join(_DEPENDENCY.format(*each.split(":")) for each in _JARS)
        Path(folder, "pom.xml").write_text(_POM.format(listed))
        maven.mvn(folder, "dependency:build-classpath", "-Dmdep.outputFile=jars.txt")
        return Path(folder, "jars.txt").read_text()


def java(main, *arguments):
    command = [maven.jdk_home() / "bin/java", *maven.SHORT_LIVED_JVM, "-Dfile.encoding=UTF-8"]
    command += ["-cp", _class_path(), main, *arguments]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, (done.stdout + done.stderr)[-2500:]
    return done.stdout


def liquibase_update(url, folder, changelog, *flags):
    start = ["--analytics-enabled=false", "--show-banner=false", f"--search-path={folder}"]
    update = ["update", f"--url={url}", f"--changelog-file={changelog}", *flags]
    java("liquibase.integration.commandline.LiquibaseCommandLine", *start, *update)


def jdbc_url(database):
    place = f"{database.engine}://{database.host}:{database.port}/{database.name}"
    login = f"user={database.user}&password={database.password}"
    return f"jdbc:{place}?{login}&allowPublicKeyRetrieval=true"
