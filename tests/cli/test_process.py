"""The installed command as a process: terminals, pipes, signals and limits."""

import os
import pty
import resource
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from fix_webhooks import __version__

from ..support import COMMAND, EXAMPLES, configuration, dump, webhook

SENSOR = EXAMPLES / "transformer-files/rendered/sensor.yaml"
HEADER = b"apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\n"


def run_capped(data, *arguments):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))

    return subprocess.run(
        [COMMAND, *arguments],
        input=data,
        capture_output=True,
        preexec_fn=cap if sys.platform == "linux" else None,
        timeout=300,
    )


def test_a_terminal_gets_help_instead_of_a_wait():
    leader, follower = pty.openpty()
    done = subprocess.run([COMMAND], stdin=follower, capture_output=True, timeout=60)
    os.close(leader)
    os.close(follower)
    assert done.returncode == 2
    assert done.stdout.startswith(b"usage: fix-webhooks")


def test_version_help_and_wrong_usage():
    assert run_capped(b"", "--version").stdout.decode() == f"fix-webhooks {__version__}\n"
    assert b"--fail-on" in run_capped(b"", "check", "--help").stdout
    for arguments in (["--unknown"], ["drift"], ["check", "--format=xml"]):
        assert run_capped(b"", *arguments).returncode == 2


def test_default_settings_import_nothing_heavy():
    environment = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    done = subprocess.run([COMMAND, SENSOR], env=environment, capture_output=True, text=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "yaml" in imported
    assert not imported & {"pydantic", "subprocess", "cryptography", "cel_expr_python"}


def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([COMMAND, "-q", SENSOR], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_an_interrupt_is_quiet(tmp_path):
    os.mkfifo(tmp_path / "input")
    process = subprocess.Popen([COMMAND, tmp_path / "input"], stderr=subprocess.PIPE)
    with open(tmp_path / "input", "wb"):  # returns once the command has opened it
        time.sleep(0.1)
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=60)[1] == b""
    assert process.returncode == 130


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_an_error():
    with open("/dev/full", "wb") as full:
        done = subprocess.run([COMMAND, "-q", SENSOR], stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 1
    assert b"No space left" in done.stderr


def laughs():
    levels = (f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 30))
    return HEADER + ("a0: &a0 ha\n" + "".join(levels)).encode()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: HEADER + b"data: " + b"[" * 1_000_000, b":5: nesting is over the limit"),
        (lambda: HEADER + b"data:\n" + b"- " * 1_000_000, b":6: nesting is over the limit"),
        (lambda: b'{"a":' * 100_000 + b"{} {", b":1: nesting is over the limit"),
        (laughs, b"aliases expand past the limit"),
        (lambda: b"#" * (257 << 20), b"over the limit of 256 MiB"),
        (lambda: b"[" + b"a," * 5_000_000 + b"]", b"over the limit of 4,000,000 values"),
    ],
    ids=["flow", "block", "json", "aliases", "size", "values"],
)
def test_input_past_a_limit_is_refused(make, message):
    done = run_capped(make())
    assert (done.returncode, done.stdout, done.stderr.count(b"\n")) == (1, b"", 1)
    assert message in done.stderr


@pytest.mark.parametrize("arguments", [[], ["check"], ["explain"], ["drift", "--for=flux"]])
def test_nesting_below_the_limit_works(arguments):
    text = dump([configuration(webhook(failurePolicy="Ignore"), namespace="a")])
    text += "deep: " + "[" * 990 + "]" * 990 + "\n"
    assert run_capped(f"{text}---\n{text}".encode(), *arguments).returncode == (
        arguments == ["check"]
    )


def test_a_stream_of_100_mb_works():
    filler = b"data:\n" + b"".join(b"  key%d: %s\n" % (n, b"text " * 18) for n in range(1000))
    body = b"".join(b"---\n%s  namespace: n%d\n%s" % (HEADER, n, filler) for n in range(1000))
    done = run_capped(body + SENSOR.read_bytes())
    assert len(body) > 100_000_000
    assert done.returncode == 0
    assert done.stdout.startswith(body)
    assert done.stdout.count(b"kind: MutatingWebhookConfiguration") == 1
