"""A project in a git repository."""

import os
import subprocess

from tests.windows.left_out import NO_GIT
from tests.windows.selection import skip_if


def git(root, *arguments, expect=0):
    """Its output. `expect=None` takes any exit code."""
    skip_if(NO_GIT)
    settings = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    alone = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1", "GIT_EDITOR": "true"}
    done = subprocess.run(
        ["git", *settings, *arguments],
        cwd=root,
        capture_output=True,
        text=True,
        env=os.environ | alone,
    )
    assert expect in (None, done.returncode), done.stdout + done.stderr
    return done.stdout


def commit(root):
    git(root, "add", "--all")
    git(root, "commit", "--allow-empty", "-m", "Work")
