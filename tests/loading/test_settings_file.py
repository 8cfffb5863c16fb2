"""`.fix-webhooks.yaml` is the lowest layer."""

import pytest

from ..support import command, configuration, dump, excluded, load, output, resource_list, webhook

ITEMS = [configuration(webhook())]


def config(**spec):
    return {"apiVersion": "fix-webhooks.fn/v1alpha1", "kind": "FixWebhooks", "spec": spec}


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    file = tmp_path / ".fix-webhooks.yaml"
    file.write_text(dump([config(excludeNamespaces=["file"], selfExclusion="never")]))
    return file


def spared(*arguments, stdin=ITEMS):
    [first] = load(output(*arguments, stdin=stdin))
    return excluded(first.get("items", [first])[0]["webhooks"][0])


def test_every_other_layer_overrides_it_key_by_key(file):
    assert spared() == ["file"]
    assert spared("--set=excludeNamespaces=flag") == ["flag"]
    wrapped = resource_list(ITEMS, functionConfig=config(excludeNamespaces=["spec"]))
    assert spared(stdin=[wrapped]) == ["spec"]


def test_it_is_not_read_with_a_config(file):
    file.write_text("a: [")
    (file.parent / "other").write_text(dump([config()]))
    assert spared("--config=other") == ["guard"]


def test_one_among_the_items_comes_before_the_working_directorys(file):
    metadata = {"name": "a", "annotations": {"config.kubernetes.io/path": file.name}}
    item = config(excludeNamespaces=["item"]) | {"metadata": metadata}
    assert spared(stdin=[resource_list([*ITEMS, item])]) == ["guard", "item"]


def test_comments_alone_set_nothing(file):
    file.write_text("# spec: {}\n")
    assert spared() == ["guard"]


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ({"files": ["a"]}, "cannot set files"),
        ({"helmCharts": [{"name": "a"}]}, "cannot set helmCharts"),
        ({"previous": "a"}, "cannot set previous"),
        ({"platfrom": "aks"}, "did you mean platform"),
    ],
)
def test_a_wrong_key_is_named_with_its_line(file, spec, cause):
    file.write_text(dump([config(**spec)]))
    done = command(stdin=ITEMS)
    assert done.exit_code == 2 and ".fix-webhooks.yaml:4" in done.stderr and cause in done.stderr
