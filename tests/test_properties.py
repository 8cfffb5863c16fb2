"""Seeded random installs."""

import itertools
import random

import pytest

from fix_webhooks.checks.rules.cycles import _components

from .support import (
    NAME_LABEL,
    backend,
    command,
    configuration,
    configurations,
    excluded,
    findings,
    load,
    resource,
    resource_list,
    rule,
    selector,
    term,
    webhook,
)
from .yaml_styles import Styler

LASTING = [None, None, "pre-install", "post-install", "post-upgrade, post-rollback"]
TRANSIENT = ["post-delete", "test"]


def random_webhook(rng, name):
    namespace = rng.choice(["guard", "123", "no"])
    selectors = [None, {}, selector(term(NAME_LABEL, "NotIn", "x")), {"matchLabels": {"a": "b"}}]
    return webhook(
        name,
        namespace,
        ca=rng.choice(["", "Q0E="]),
        failurePolicy=rng.choice(["Fail", "Ignore"]),
        rules=[rule(rng.choice(["pods", "*", "widgets"]))],
        namespaceSelector=rng.choice(selectors),
    )


def random_install(rng):
    objects, lasting = backend(), set()
    for _ in range(rng.randint(1, 6)):
        hook = rng.choice(LASTING + TRANSIENT)
        annotations = {"helm.sh/hook": hook} if hook else {"cert-manager.io/inject-ca-from": "a/b"}
        names = rng.sample(["a.example.com", "b.example.com", "c.example.com"], rng.randint(0, 3))
        hooks = [random_webhook(rng, name) for name in names]
        name = rng.choice("xy")
        objects.append(configuration(*hooks, name=name, annotations=annotations))
        lasting |= {(name, each) for each in names if hook in LASTING}
        if rng.random() < 0.3:
            objects.append(resource("v1", "ConfigMap", "c", data={"a": rng.choice("bc")}))
            objects[-1]["metadata"]["annotations"] = annotations
    rng.shuffle(objects)
    return objects, lasting


@pytest.mark.parametrize("seed", range(300))
def test_no_lasting_webhook_is_lost_and_a_second_run_changes_nothing(seed):
    rng = random.Random(seed)
    objects, lasting = random_install(rng)
    settings = ["selfExclusion=always", "promoteHooks=true", "platform=aks", "excludeNamespaces=no"]
    flags = [f"--set={each}" for each in [*rng.sample(settings, 2), "onConflict=last"]]

    first = command(*flags, stdin=Styler(rng).stream(objects))
    assert first.exit_code == 0, first.stderr
    fixed = load(first.stdout)
    kept = {
        (c["metadata"]["name"], w["name"]) for c in configurations(fixed) for w in c["webhooks"]
    }
    assert lasting <= kept
    assert fixed == load(command(*flags, stdin=objects).stdout), "the style changed the result"

    second = command(*flags, stdin=first.stdout)
    assert second.stdout == first.stdout
    assert "changed:" not in second.stderr
    assert "self-deadlock" not in {found["tags"]["rule"] for found in findings(stdin=first.stdout)}


def reachable(edges, start):
    seen = [start]
    for node in seen:
        seen += [other for other in edges[node] if other not in seen]
    return set(seen)


def naive_components(edges):
    reach = [reachable(edges, node) for node in range(len(edges))]
    return {frozenset(m for m in reach[n] if n in reach[m]) for n in range(len(edges))}


@pytest.mark.parametrize("seed", range(100))
def test_components_match_plain_reachability(seed):
    rng = random.Random(seed)
    edges = [rng.sample(range(12), rng.randint(0, 2)) for _ in range(12)]

    def first_edge(node, among):
        return next((target for target in edges[node] if among >> target & 1), None)

    found = _components(len(edges), first_edge)
    as_sets = {frozenset(node for node in range(12) if bits >> node & 1) for bits in found}
    assert as_sets == naive_components(edges)


@pytest.mark.parametrize("seed", range(40))
def test_each_group_of_mutual_blockers_is_reported_once(seed):
    rng = random.Random(seed)
    spaces = [f"ns{index}" for index in range(10)]
    teams = [rng.choice(["red", "blue", None]) for _ in spaces]
    objects, edges = [], []
    for name, team in zip(spaces, teams, strict=True):
        targets = rng.sample(range(10), 3)
        if rng.random() < 0.5:
            names = term(NAME_LABEL, "In", *(spaces[target] for target in targets))
        else:
            names = term(NAME_LABEL, "NotIn", *(set(spaces) - {spaces[t] for t in targets}))
        label, admitted = rng.choice(
            [
                (term("team", "Exists"), ["red", "blue"]),
                (term("team", "DoesNotExist"), [None]),
                (term("team", "NotIn", "red"), ["blue", None]),
            ]
        )
        hook = webhook(
            namespace=name, namespaceSelector=selector(names), objectSelector=selector(label)
        )
        objects += [configuration(hook, name=name), *backend(name, team and {"team": team})]
        edges.append([target for target in targets if teams[target] in admitted])

    found = [f for f in findings(stdin=objects) if f["tags"]["rule"] == "mutual-deadlock"]
    groups = [group for group in naive_components(edges) if len(group) > 1]
    assert sorted(f["resourceRef"]["name"] for f in found) == sorted(spaces[min(g)] for g in groups)
    for finding in found:
        cycle = [int(part[0]) for part in finding["message"].split("(ns")[1:]]
        assert all(after in edges[before] for before, after in itertools.pairwise(cycle))


def test_many_services_in_one_namespace_each_find_their_pods():
    objects = []
    for index in range(20):
        service, deployment = backend(labels={"app": f"a{index}", "skip": str(index % 2)})
        service["metadata"]["name"] = deployment["metadata"]["name"] = f"s{index}"
        service["spec"]["selector"] = {"app": f"a{index}"}
        hook = webhook(objectSelector=selector(term("skip", "NotIn", "1")))
        hook["clientConfig"]["service"]["name"] = f"s{index}"
        objects += [service, deployment, configuration(hook, name=f"c{index}")]
    fixed = configurations(load(command(stdin=objects).stdout))
    assert [excluded(config["webhooks"][0]) for config in fixed] == [["guard"], []] * 10


@pytest.mark.parametrize("seed", range(300))
def test_a_resource_list_in_any_style_gives_what_a_stream_gives(seed, tmp_path, monkeypatch):
    rng = random.Random(seed)
    objects, _ = random_install(rng)
    objects = objects if seed % 4 else backend()  # with no webhook there are no results
    split = rng.randint(0, len(objects) - 1)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "more.yaml").write_bytes(Styler(rng).stream(objects[split:]))
    config = {"kind": "ConfigMap", "data": {"files": "more.yaml"}}
    request = Styler(rng).stream([resource_list(objects[:split], functionConfig=config)])
    request = request.rstrip() if seed % 3 else request

    as_stream, as_list = command(stdin=objects), command(stdin=request)
    [answer] = load(as_list.stdout)
    assert as_list.exit_code == as_stream.exit_code
    assert answer["functionConfig"] == config
    assert answer["items"] == (objects[:split] if as_list.exit_code else load(as_stream.stdout))
