"""Times every interface beside yq and PyYAML, as whole processes, and prints Markdown tables.

It needs the corpus, `make tools` and GNU time; the container also needs root and debootstrap.
"""

import argparse
import compileall
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.real.containers import Podman
from tests.real.tools import search_path, succeed, tool
from tests.support import BIN, COMMAND, ROOT

from . import benchmark_inputs as inputs

SELECTOR_EDIT = (
    '(%s select(.kind == "*WebhookConfiguration") | .webhooks[].namespaceSelector.matchExpressions)'
    ' += [{"key": "kubernetes.io/metadata.name", "operator": "NotIn", "values": ["a"]}]'
)
LOAD_AND_DUMP = (
    "import sys, yaml\n"
    "yaml.CSafeLoader.add_constructor('tag:yaml.org,2002:value', lambda _, node: node.value)\n"
    "yaml.dump_all(yaml.load_all(sys.stdin.buffer, yaml.CSafeLoader), sys.stdout, yaml.CSafeDumper)"
)
SUBCOMMANDS = {
    "stream": [],
    "check": ["check"],
    "explain": ["explain"],
    "drift": ["drift", "--for=argocd"],
}
SECONDS_PER_CELL = 1.5


def measure(command, stdin=os.devnull, env=None):
    """The best time in seconds, and the peak memory in MiB."""

    def run(*words):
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
        assert done.returncode == 0 or found_errors, done.stderr[-500:]
        return time.perf_counter() - start, done.stderr

    # Through `time`, because a child of this process would inherit its peak.
    memory = int(run("time", "--quiet", "--format=\n%M", *command)[1].split()[-1]) / 1024
    times = []
    while len(times) < 2 or sum(times) < SECONDS_PER_CELL:
        times.append(run(*command)[0])
    return min(times), memory


def table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    print("\n".join(f"| {' | '.join(cells)} |" for cells in lines), end="\n\n", flush=True)


def measure_interfaces(manifests, folder, packaged):
    folder.mkdir()
    stream, listed = folder / "stream.yaml", folder / "list.yaml"
    stream.write_bytes(manifests)
    if manifests == inputs.LARGE_INSTALL.read_bytes():
        listed.write_bytes(inputs.as_resource_list(manifests, folder / "kustomization"))
    else:
        listed.write_bytes(inputs.wrapped_in_resource_list(manifests))
    template = ["template", "--include-crds", inputs.as_chart(manifests, folder / "chart")]
    return {
        "yq, stream": measure([tool("yq"), SELECTOR_EDIT % ""], stream),
        "yq, ResourceList": measure([tool("yq"), SELECTOR_EDIT % ".items[] |"], listed),
        "PyYAML load and dump": measure([sys.executable, "-c", LOAD_AND_DUMP], stream),
        "ResourceList": measure([COMMAND], listed),
        **{name: measure([COMMAND, *words], stream) for name, words in SUBCOMMANDS.items()},
        "stream, with a setting": measure([COMMAND, "--set=onConflict=last"], stream),
        "helm alone": measure([tool("helm"), *template]),
        "helm wrapper": measure([BIN / "fix-webhooks-helm", *template]),
        **{name: measure(command, stream, env) for name, (command, env) in packaged.items()},
    }


def build_packages(folder):
    succeed("make", "static", cwd=ROOT)
    podman = Podman(folder)
    podman.build_project("fix-webhooks:benchmark")
    run = [tool("podman"), "run", "--rm", "-i", "--network=none", "--log-driver=none"]
    return {
        "static executable": ([ROOT / "dist/fix-webhooks"], None),
        "container": ([*run, "fix-webhooks:benchmark"], podman.env),
    }


def print_interfaces(folder, packaged):
    manifests = {
        "Small chart": inputs.SMALL_CHART.read_bytes(),
        "5 MB install": inputs.LARGE_INSTALL.read_bytes(),
        "10,000 objects": inputs.small_objects(10_000),
        "2,000 configurations": inputs.webhook_configurations(2_000),
    }
    start_up = measure([sys.executable, "-c", "import yaml"])[0]
    results = [
        measure_interfaces(data, folder / name, packaged) for name, data in manifests.items()
    ]

    def cell(result, row):
        # For the container, the memory would be that of podman's client.
        return f"{result[row][0] * 1000:.0f} ms" + (
            f", {result[row][1]:.0f} MiB" * (row != "container")
        )

    def against_yq(result, row):
        (seconds, memory), (yq_seconds, yq_memory) = result[row], result[f"yq, {row}"]
        return f"{yq_seconds / seconds:.1f}x the speed, {memory / yq_memory:.2f} of the memory"

    table(["", *manifests], [[row, *(cell(r, row) for r in results)] for row in results[0]])
    rows = [[row, *(against_yq(r, row) for r in results)] for row in ("stream", "ResourceList")]
    table(["Against yq", *manifests], rows)
    ratio = results[0]["stream"][0] / start_up
    print(f"The small chart takes {ratio:.2f} times `import yaml` ({start_up * 1000:.0f} ms).\n")


def print_scaling(folder):
    sizes = {
        "5,000 to 50,000 objects": (inputs.small_objects, 5_000),
        "500 to 5,000 configurations": (inputs.webhook_configurations, 500),
    }
    rows = {name: [name] for name in SUBCOMMANDS}
    for make, count in sizes.values():
        small, large = folder / "small.yaml", folder / "large.yaml"
        small.write_bytes(make(count))
        large.write_bytes(make(10 * count))
        for name, words in SUBCOMMANDS.items():
            before, after = (measure([COMMAND, *words], path) for path in (small, large))
            rows[name].append(
                f"{after[0] / before[0]:.1f}x the time, {after[1] / before[1]:.1f}x the memory"
            )
    table(["Ten times the input", *sizes], rows.values())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="no container, executable or scaling")
    quick = parser.parse_args().quick
    compileall.compile_dir(ROOT / "function", quiet=1)  # as an installed package has it
    with tempfile.TemporaryDirectory() as scratch:
        print_interfaces(Path(scratch), {} if quick else build_packages(Path(scratch)))
        if not quick:
            print_scaling(Path(scratch))


if __name__ == "__main__":
    main()
