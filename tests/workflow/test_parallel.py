"""Each case runs in a new process, which has no other threads and so is safe to fork."""

import ast
import os
import subprocess
import sys
import textwrap

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux shares work")

PRELUDE = """
import os, signal, sys, threading
from dbjavagenix_tui.workflow.plan.parallel import can_share, shared_map
parent = os.getpid()
"""


def started(code):
    command = [sys.executable, "-c", PRELUDE + textwrap.dedent(code)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def printed(code):
    output, errors = started(code).communicate(timeout=60)
    assert errors == ""
    return ast.literal_eval(output)


def test_a_copy_does_the_second_half_and_the_order_is_kept():
    found = printed("print(list(shared_map(lambda n: (n, os.getpid() == parent), range(5))))")
    assert found == [(0, True), (1, True), (2, False), (3, False), (4, False)]


def test_only_the_caller_hears_an_interrupt():
    work = "lambda n: signal.SIGINT in signal.pthread_sigmask(signal.SIG_BLOCK, ())"
    assert printed(f"print(list(shared_map({work}, [0, 1])))") == [False, True]


def test_the_half_of_a_copy_that_is_killed_is_done_again():
    code = """
        def work(number):
            if os.getpid() != parent:
                signal.raise_signal(signal.SIGKILL)
            return number
        print(list(shared_map(work, range(4))))
    """
    assert printed(code) == [0, 1, 2, 3]


def test_all_is_done_where_no_process_can_be_started():
    code = """
        def refuse():
            raise BlockingIOError
        os.fork = refuse
        print(list(shared_map(abs, range(4))))
    """
    assert printed(code) == [0, 1, 2, 3]


def test_an_error_in_the_second_half_is_raised_once_in_the_caller():
    code = """
        try:
            list(shared_map(lambda number: 1 / number, [2, 1, 1, 0]))
        except ZeroDivisionError as error:
            print(repr(str(error)))
    """
    assert printed(code) == "division by zero"


@pytest.mark.parametrize(
    ("ending", "in_the_copy"),
    [("sys.exit()", "signal.pause()"), ("signal.raise_signal(signal.SIGKILL)", "'x' * 10**6")],
)
def test_the_copy_does_not_outlive_the_caller(ending, in_the_copy):
    work = f"lambda n: {ending} if os.getpid() == parent else {in_the_copy}"
    # The pipes close only once the copy, which shares them, has ended too.
    assert started(f"list(shared_map({work}, [0, 1]))").communicate(timeout=60) == ("", "")


def test_a_process_with_threads_is_not_copied():
    code = """
        alone = can_share()
        threading.Thread(target=threading.Event().wait, daemon=True).start()
        print([alone, can_share()])
    """
    assert printed(code) == [len(os.sched_getaffinity(0)) > 1, False]
