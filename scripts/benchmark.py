"""Times every interface beside yq and Kustomize, as whole processes.

It needs `make tools` and GNU time; the packages also need root and debootstrap.
"""

import argparse
import compileall
import sys
import tempfile
from pathlib import Path

from tests.real.containers import Podman
from tests.real.tools import EXEC_FLAGS, succeed, tool
from tests.support import BIN, COMMAND, ROOT

from . import benchmark_inputs as inputs
from .benchmark_timing import Cost, measure, table

SELECTOR_EDIT = (
    '(%s select(.kind == "*WebhookConfiguration") | .webhooks[].namespaceSelector.matchExpressions)'
    ' += [{"key": "kubernetes.io/metadata.name", "operator": "NotIn", "values": ["a"]}]'
)
API_CALL = "import sys; from fix_webhooks import api; api.fix(sys.stdin.buffer.read())"
SUBCOMMANDS = {
    "stream": [],
    "--diff": ["--diff"],
    "check": ["check"],
    "explain": ["explain"],
    "drift": ["drift", "--for=argocd"],
    "patch": ["patch", "--for=flux"],
}


def measure_interfaces(manifests, folder, *, from_kustomize):
    folder.mkdir()
    stream, listed, copy = (folder / name for name in ("stream.yaml", "list.yaml", "copy.yaml"))
    stream.write_bytes(manifests)
    if from_kustomize:
        listed.write_bytes(inputs.as_resource_list(manifests, folder / "kustomization"))
    else:
        listed.write_bytes(inputs.wrapped_in_resource_list(manifests))
    template = ["template", "--include-crds", inputs.as_chart(manifests, folder / "chart")]
    again = [COMMAND, f"--again={stream}"]
    return {
        "yq, stream": measure([tool("yq"), SELECTOR_EDIT % ""], stream),
        "yq, ResourceList": measure([tool("yq"), SELECTOR_EDIT % ".items[] |"], listed),
        "ResourceList": measure([COMMAND], listed),
        **{name: measure([COMMAND, *words], stream) for name, words in SUBCOMMANDS.items()},
        "--write": measure([COMMAND, "--write", copy], before=lambda: copy.write_bytes(manifests)),
        "with a setting": measure([COMMAND, "--set=onConflict=last"], stream),
        "certificates": measure([*again, "--set=certificates=cert-manager"], stream),
        "previous": measure([*again, f"--set=previous={stream}"], stream),
        "the API": measure([sys.executable, "-c", API_CALL], stream),
        "helm alone": measure([tool("helm"), *template]),
        "helm wrapper": measure([BIN / "fix-webhooks-helm", *template]),
    }


def print_interfaces(folder, installs):
    manifests = installs | {
        "10,000 objects": inputs.small_objects(10_000),
        "2,000 configurations": inputs.webhook_configurations(2_000),
        "2,000 with conditions": inputs.with_conditions(2_000),
    }
    start_up = measure([sys.executable, "-c", "import yaml"])
    results = [
        measure_interfaces(data, folder / name, from_kustomize=name == "5 MB install")
        for name, data in manifests.items()
    ]

    def against_yq(result, row):
        ours, yq = result[row], result[f"yq, {row}"]
        return f"{yq.seconds / ours.seconds:.1f}x, {ours.memory / yq.memory:.2f}"

    table(["", *manifests], [[row, *(r[row] for r in results)] for row in results[0]])
    rows = [[row, *(against_yq(r, row) for r in results)] for row in ("stream", "ResourceList")]
    table(["Against yq: speed, share of its memory", *manifests], rows)
    ratios = (results[0][row].seconds / start_up.seconds for row in ("stream", "with a setting"))
    table(["`import yaml`", "Small chart", "With a setting"], [[start_up, *map(times, ratios)]])


def times(ratio):
    return f"{ratio:.2f}x"


def print_builds(folder, installs):
    rows = []
    for name, manifests in installs.items():
        fixed = succeed(COMMAND, stdin=manifests) if name == "Small chart" else manifests
        plain = inputs.as_kustomization(fixed, folder / name / "plain")
        transformed = inputs.with_transformer(fixed, folder / name / "transformed")
        chart = inputs.with_helm_chart(fixed, folder / name / "chart")
        alone, with_helm = (
            measure(["kustomize", "build", "--enable-helm", f]) for f in (plain, chart)
        )
        costs = [
            (measure([COMMAND, "build", plain]), alone),
            (measure(["kustomize", "build", *EXEC_FLAGS, transformed]), alone),
            (measure([COMMAND, "build", chart]), with_helm),
        ]
        rows.append([name, alone, *(times(ours.seconds / own.seconds) for ours, own in costs)])
    table(["", "kustomize build", "build", "As a transformer", "build, with helmCharts"], rows)

    for index in range(50):
        inputs.as_kustomization(inputs.small_objects(100), folder / "apps" / str(index))
    check = [COMMAND, "check", "--build", folder / "apps"]
    one, two = (measure(["taskset", "--cpu-list", cores, *check]) for cores in ("0", "0,1"))
    row = ["50 kustomizations", one, two, times(one.seconds / two.seconds)]
    table(["check --build", "One core", "Two cores", "Gain"], [row])


def print_packages(folder, installs):
    succeed("make", "static", cwd=ROOT)
    podman = Podman(folder)
    podman.build_project("fix-webhooks:benchmark")
    run = [tool("podman"), "run", "--rm", "-i", "--network=none", "--log-driver=none"]
    rows = []
    for name, manifests in installs.items():
        (stream := folder / "stream.yaml").write_bytes(manifests)
        container = measure([*run, "fix-webhooks:benchmark"], stream, podman.env)
        # The container's memory would be that of podman's client.
        rows.append(
            [name, measure([ROOT / "dist/fix-webhooks"], stream), Cost(container.seconds, 0)]
        )
    table(["", "Static executable", "Container"], rows)


def print_scaling(folder, _):
    def in_a_file(make):
        def write(count, path):
            path.write_bytes(make(count))
            return path

        return write

    shapes = {
        "5,000 objects": (in_a_file(inputs.small_objects), 5_000),
        "500 configurations": (in_a_file(inputs.webhook_configurations), 500),
        "500 webhooks in one": (in_a_file(inputs.webhooks_of_one_configuration), 500),
        "500 differing copies": (in_a_file(inputs.differing_copies), 500),
        "200 same-named folders": (inputs.same_named_folders, 200),
    }
    rows = {name: [name] for name in SUBCOMMANDS}
    for shape, (make, count) in shapes.items():
        paths = [make(size, folder / f"{shape} {size}") for size in (count, 10 * count)]
        for name, words in SUBCOMMANDS.items():
            if name == "patch" and shape.endswith(("copies", "folders")):
                rows[name].append("refused")
                continue
            small, large = (measure([COMMAND, *words, path]) for path in paths)
            rows[name].append(
                f"{large.seconds / small.seconds:.1f}x, {large.memory / small.memory:.1f}x"
            )
    table(["Ten times the input: time, memory", *shapes], rows.values())


PARTS = {
    "interfaces": print_interfaces,
    "builds": print_builds,
    "packages": print_packages,
    "scaling": print_scaling,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS, action="append", help="default: all")
    parser.add_argument("--input", type=Path, action="append", default=[], help="one more install")
    options = parser.parse_args()
    installs = {"Small chart": inputs.small_chart(), "5 MB install": inputs.large_install()}
    installs |= {path.stem: path.read_bytes() for path in options.input}
    compileall.compile_dir(ROOT / "function", quiet=1)  # as an installed package has it
    for part in options.only or PARTS:
        with tempfile.TemporaryDirectory() as scratch:
            PARTS[part](Path(scratch), installs)


if __name__ == "__main__":
    main()
