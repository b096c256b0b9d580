"""After a project's first build, javac alone is quicker than Maven."""

import os
import shutil
import subprocess

from tests.java import maven


def libraries_of(root):
    libraries = maven.build(root).partition(os.pathsep)[2]
    (root / "strict-pom.xml").unlink()
    return libraries


def compiled(root, libraries, sources):
    """The class path. The project's other classes are compiled if the `sources` use them."""
    classes = root / "target/classes"
    shutil.rmtree(classes, ignore_errors=True)
    command = [maven.jdk_home() / "bin/javac", *(f"-J{each}" for each in maven.SHORT_LIVED_JVM)]
    command += ["-parameters", "-proc:none", "-d", classes, "-classpath", libraries]
    command += ["-sourcepath", root / "src/main/java", *sources]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[:3000]
    return os.pathsep.join((str(classes), str(root / "src/main/resources"), libraries))
