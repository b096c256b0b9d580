"""Compiles a project with Maven, taking every warning and unused import for an error."""

import hashlib
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

# These JVMs live for seconds, and spend most of them loading classes.
SHORT_LIVED_JVM = (
    *("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xms512m", "-Xmn256m"),
    *("-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote"),
)

_STRICT_PROFILE = """\
<profiles><profile><id>strict</id><build><plugins><plugin>
  <groupId>org.apache.maven.plugins</groupId>
  <artifactId>maven-compiler-plugin</artifactId>
  <configuration>
    <showWarnings>true</showWarnings>
    <compilerArgs combine.children="append">
      <arg>-Xlint:all,-processing</arg>
      <arg>-Werror</arg>
    </compilerArgs>
    %s
  </configuration>
</plugin></plugins></build></profile></profiles>
</project>"""

_IMPORT = re.compile(r"^import (?:static )?[\w.$]+\.([\w$]+|\*);$", re.MULTILINE)
_TEXT_OR_COMMENT = re.compile(r'"(?:\\.|[^"\\\n])*"|//.*|(?s:/\*.*?\*/)')
_JAVADOC_LINK = re.compile(r"(?:\{@link|@throws|@see) ([\w$]+)")

_class_paths = {}


class UnresolvedError(Exception):
    """Maven could not get an artifact, so nothing was learnt about the generated code."""


def jdk_home(version=17):
    """JDK 17 is the one on the PATH; any other is named by a variable such as JAVA25_HOME."""
    if home := os.environ.get(f"JAVA{version}_HOME"):
        return Path(home)
    javac = shutil.which("javac")
    if version != 17 or not javac:
        pytest.skip(f"install JDK {version} and set JAVA{version}_HOME")
    return Path(javac).resolve().parent.parent


def mvn(root, *arguments, jdk=17):
    """Runs Maven in a project and returns its output. A failed build fails the test."""
    if not shutil.which("mvn"):
        pytest.skip("install Maven")
    options = " ".join([os.environ.get("MAVEN_OPTS", ""), *SHORT_LIVED_JVM])
    done = subprocess.run(
        ["mvn", "--batch-mode", "--no-transfer-progress", *arguments],
        cwd=root,
        env={**os.environ, "JAVA_HOME": str(jdk_home(jdk)), "MAVEN_OPTS": options},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode == 0:
        return done.stdout
    if unresolved := re.search(r"(Could not resolve|Non-resolvable).*", done.stdout):
        raise UnresolvedError(unresolved[0])
    lines = done.stdout.replace(f"{root}/", "").splitlines()
    said = dict.fromkeys(line[:400] for line in lines if not line.startswith("[INFO]"))
    raise AssertionError(f"The build of {root} failed:\n" + "\n".join(list(said)[:40]))


def build(root, jdk=17, release=None):
    """Compiles the project and returns its run-time class path. Its pom.xml is left as it is."""
    unused = unused_imports(root / "src/main/java")
    assert not unused, "Unused imports:\n" + "\n".join(unused[:40])
    profile = _STRICT_PROFILE % (f"<release>{release}</release>" if release else "")
    pom = (root / "pom.xml").read_text("utf-8-sig")
    (root / "strict-pom.xml").write_text(pom.replace("</project>", profile), "utf-8")

    digest = hashlib.sha256(pom.encode()).digest()
    goals = ["compile"]
    if digest not in _class_paths:
        goals += ["dependency:build-classpath", "-DincludeScope=runtime"]
        goals += ["-Dmdep.outputFile=target/class-path.txt"]
    mvn(root, "--file=strict-pom.xml", "--activate-profiles=strict", *goals, jdk=jdk)
    if digest not in _class_paths:
        _class_paths[digest] = (root / "target/class-path.txt").read_text("utf-8")
    return f"{root / 'target/classes'}{os.pathsep}{_class_paths[digest]}"


def unused_imports(folder):
    """`File.java: Name` for each import that neither the code nor a Javadoc link uses."""
    found = []
    for path in sorted(folder.rglob("*.java")):
        source = path.read_text("utf-8")
        code = _TEXT_OR_COMMENT.sub("", _IMPORT.sub("", source))
        used = {*re.findall(r"(?<![\w$.])[\w$]+", code), *_JAVADOC_LINK.findall(source)}
        found += [f"{path.name}: {name}" for name in _IMPORT.findall(source) if name not in used]
    return found
