"""Two products that claim one configuration name."""

import pytest

from ..support import CASES, command, configuration, excluded, load, output, resource, webhook

INJECTED = {"cert-manager.io/inject-ca-from": "a/b"}


def product(name, service=None, **metadata):
    hook = webhook(f"{name}.example.com", namespace=name)
    hook["clientConfig"]["service"]["name"] = service or name
    return configuration(hook, **metadata)


CERTGEN = {"template": {"spec": {"containers": [{"args": ["patch", "--webhook-name=guard"]}]}}}
WRONG_CA = {
    "two injectors": (CASES / "merge/two-injectors.yaml").read_text(),
    "a CA of its own": (CASES / "merge/two-products.yaml").read_text(),
    "a common Service name": [product("a", "hook", annotations=INJECTED), product("b", "hook")],
    "two kinds of injector": [
        product("a", annotations=INJECTED),
        product("b", annotations={"service.beta.openshift.io/inject-cabundle": "true"}),
    ],
    "certgen": [product("a"), product("b"), resource("batch/v1", "Job", "a", spec=CERTGEN)],
}


@pytest.mark.parametrize("flags", [[], ["--set=onConflict=last"]])
@pytest.mark.parametrize("name", WRONG_CA)
def test_a_merge_that_would_inject_a_wrong_ca_is_refused(name, flags):
    done = command(*flags, stdin=WRONG_CA[name])
    assert (done.exit_code, done.stdout) == (1, b"")
    assert "wrong CA" in done.stderr


def test_unrelated_lists_merge_with_a_warning():
    done = command(stdin=[product("a"), product("b")])
    [merged] = load(done.stdout)
    assert len(merged["webhooks"]) == 2
    assert "[name-collision]" in done.stderr
    assert "collision" not in command(stdin=[product("a", "one"), product("b", "one")]).stderr


def test_one_injector_serves_its_own_products_copies():
    other = configuration(webhook("other.example.com"))
    [merged] = load(output(stdin=[configuration(webhook(), annotations=INJECTED), other]))
    assert merged["metadata"]["annotations"].items() >= INJECTED.items()


def test_each_copys_record_survives_and_follows_a_move():
    [merged] = load(output(stdin=[load(output(stdin=[product(name)]))[0] for name in "ab"]))
    for hook in merged["webhooks"]:
        hook["clientConfig"]["service"]["namespace"] = "prod"
    [moved] = load(output(stdin=[merged]))
    assert [excluded(hook) for hook in moved["webhooks"]] == [["prod"], ["prod"]]
