"""Times whole processes, and prints Markdown tables."""

import os
import subprocess
import time
from dataclasses import dataclass

from tests.real.tools import search_path

SECONDS_PER_CELL = 1.5


@dataclass
class Cost:
    seconds: float
    memory: float  # the peak of the largest process, in MiB

    def __str__(self):
        return f"{self.seconds * 1000:.0f} ms" + (f", {self.memory:.0f} MiB" if self.memory else "")


def measure(command, stdin=os.devnull, env=None, before=lambda: None):
    """The best of at least two runs. `before` sets up each, and is not timed."""

    def run(*words):
        before()
        with open(stdin, "rb") as file:
            start = time.perf_counter()
            done = subprocess.run(
                words,
                stdin=file,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                env=os.environ | {"PATH": search_path()} | (env or {}),
            )
        found_errors = "check" in words and done.returncode == 1 and b": error:" not in done.stderr
        assert done.returncode == 0 or found_errors, (words, done.stderr[-500:])
        return time.perf_counter() - start, done.stderr

    # Through `time`, because a child of this process would inherit its peak.
    seconds, printed = run("time", "--quiet", "--format=\n%M", *command)
    times = [seconds]
    while len(times) < 2 or sum(times) < SECONDS_PER_CELL:
        times.append(run(*command)[0])
    return Cost(min(times), int(printed.split()[-1]) / 1024)


def table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    print(
        "\n".join(f"| {' | '.join(map(str, cells))} |" for cells in lines), end="\n\n", flush=True
    )
