from ..support import backend, configuration, findings, webhook


def cycle_findings(count):
    objects = []
    for index in range(count):
        condition = {"name": "a", "expression": f'"opt-{index}" in object.metadata.labels'}
        hook = webhook(namespace=f"ns-{index}", matchConditions=[condition])
        objects += [configuration(hook, name=f"c{index}"), *backend(f"ns-{index}")]
    return [f["message"] for f in findings(stdin=objects) if f["tags"]["rule"] == "mutual-deadlock"]


def test_past_its_limit_the_search_says_that_it_cannot_tell():
    assert cycle_findings(100) == []
    [message] = cycle_findings(250)
    assert "cannot tell" in message
