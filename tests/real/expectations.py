"""What the two example charts must come out as, by any route."""

from ..support import configurations, excluded, load

POLICIES = {"sensor": "Fail", "scanner": "Ignore"}


def assert_fixed(text, *charts, namespace=None, more=()):
    objects = load(text)
    ids = [(obj["kind"], obj["metadata"]["name"]) for obj in objects]
    assert len(set(ids)) == len(ids) == 3 * len(charts), ids
    for chart in charts:
        [config] = [c for c in configurations(objects) if c["metadata"]["name"].endswith(chart)]
        [hook] = config["webhooks"]
        expected = namespace or f"{chart}-system"
        assert "namespace" not in config["metadata"]
        assert not [key for key in config["metadata"]["annotations"] if "helm.sh/hook" in key]
        assert hook["failurePolicy"] == POLICIES[chart]
        assert hook["clientConfig"]["caBundle"]
        assert hook["clientConfig"]["service"]["namespace"] == expected
        assert excluded(hook) == [expected, *more]
    return objects


def replicas(objects):
    deployments = (obj for obj in objects if obj["kind"] == "Deployment")
    return {obj["metadata"]["name"]: obj["spec"]["replicas"] for obj in deployments}
