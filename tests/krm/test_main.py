"""`krm.main` as a process."""

import os
import resource
import subprocess
import sys

import pytest

THING = b"apiVersion: v1\nkind: Thing\nmetadata:\n  name: a\n"
FUNCTION = """
from fix_webhooks import krm

log = open("log", "w")  # takes the lowest free descriptor

def mark(resources):
    for obj in resources.items:
        print("looking at", obj.name)
        obj["seen"] = True
        yield obj["seen"].changed("marked")

krm.main(mark)
"""


@pytest.fixture
def start(tmp_path):
    (tmp_path / "mark.py").write_text(FUNCTION)
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return lambda **options: subprocess.Popen(
        [sys.executable, "mark.py"], cwd=tmp_path, **pipes | options
    )


def test_what_a_function_prints_stays_out_of_the_manifests(start):
    process = start()
    assert process.communicate(THING) == (
        THING + b"seen: true\n",
        b"looking at a\nmark.py: changed: <stdin>:1: Thing/a: marked\n",
    )
    assert process.returncode == 0


def test_non_blocking_pipes_lose_nothing(start):
    data = THING + b"".join(b"key%d: value\n" % n for n in range(50_000))
    (stdin, feed), (drain, stdout) = os.pipe(), os.pipe()
    os.set_blocking(stdin, False)
    os.set_blocking(stdout, False)
    process = start(stdin=stdin, stdout=stdout)
    os.close(stdin)
    os.close(stdout)
    with open(feed, "wb", buffering=0) as pipe:
        for line in data.splitlines(keepends=True):  # slowly, so that the reader runs dry
            pipe.write(line)
    with open(drain, "rb") as pipe:
        assert pipe.read() == data + b"seen: true\n"
    process.communicate()
    assert process.returncode == 0


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces this limit")
def test_a_tiny_file_needs_little_address_space(start):
    process = start(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (250_000 << 10,) * 2))
    assert process.communicate(THING)[0] == THING + b"seen: true\n"


def test_a_closed_standard_error_costs_nothing_and_spoils_no_file(start, tmp_path):
    process = start(preexec_fn=lambda: os.close(2))
    assert process.communicate(THING)[0] == THING + b"seen: true\n"
    assert (process.returncode, (tmp_path / "log").read_text()) == (0, "")


def test_a_closed_standard_output_is_an_error_and_spoils_no_file(start, tmp_path):
    process = start(preexec_fn=lambda: os.close(1))
    assert b"error: standard output is closed" in process.communicate(THING)[1]
    assert (process.returncode, (tmp_path / "log").read_text()) == (1, "")


def test_a_closed_standard_input_asks_for_input(start):
    process = start(preexec_fn=lambda: os.close(0))
    assert b"pipe a ResourceList or manifests in" in process.communicate()[1]
    assert process.returncode == 2
