"""The real process, with the outputs, locales and signals that shells give it."""

import os
import signal
import socket
import subprocess
import sys

import pytest

from dbjavagenix_tui.workflow.new_project.starters import open_demo
from tests.shop import Shop

COMMAND = [sys.executable, "-m", "dbjavagenix_tui"]


def test_chinese_names_and_folders_pass_through_a_locale_that_lacks_them(tmp_path):
    shop = Shop(open_demo(tmp_path / "项目"))
    shop.sql("CREATE TABLE 订单 (id INTEGER PRIMARY KEY)")
    shop.write("dbjavagenix.toml", 'tables = ["订单"]\n')
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(
        [*COMMAND, "generate", "--diff"],
        cwd=shop.root,
        env=os.environ | locale,
        capture_output=True,
    )
    assert done.returncode == 0, done.stderr
    assert rb"\u8ba2\u5355" in done.stdout
    shop.run("check")


def test_arguments_arrive_as_they_were_typed(shop):
    (shop.root / "demo.db").rename(shop.root / "a$$b%%c.db")
    shop.write("products.txt", "")
    arguments = ["generate", "--dry-run", "--url", "a$$b%%c.db", "--tables", "product*"]
    done = subprocess.run([*COMMAND, *arguments], cwd=shop.root, capture_output=True)
    assert (done.returncode, b"Product.java" in done.stdout) == (0, True), done.stderr


def test_a_reader_that_stops_early_changes_no_exit_code(shop):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [*COMMAND, "doctor"], cwd=shop.root, stdout=writer, stderr=subprocess.PIPE
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_under_the_output_is_named(shop):
    with open("/dev/full", "w") as full:
        done = subprocess.run(
            [*COMMAND, "doctor"], cwd=shop.root, stdout=full, stderr=subprocess.PIPE
        )
    assert (done.returncode, done.stderr[:23]) == (2, b"Cannot print the result")


def test_ctrl_c_is_not_taken_for_drift(shop):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        silent.settimeout(60)
        url = f"mysql://app@127.0.0.1:{silent.getsockname()[1]}/shop"
        process = subprocess.Popen(
            [*COMMAND, "check", "--url", url],
            cwd=shop.root,
            stderr=subprocess.PIPE,
            # A test run in the background inherits an ignored SIGINT.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        with silent.accept()[0]:
            process.send_signal(signal.SIGINT)
            assert process.communicate()[1].strip() == b"Interrupted."
    assert process.returncode == 130
