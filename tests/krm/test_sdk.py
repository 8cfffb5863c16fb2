"""What docs/sdk.md promises, on plain manifests and on a ResourceList."""

import enum
import os

import pytest

from fix_webhooks import krm

from ..support import dump, load, resource, resource_list

WEB = resource("apps/v1", "Deployment", "web", spec={"size": 0, "paused": False, "ids": [1, 2, 3]})
MAP = resource("v1", "ConfigMap", "08", data={"a": "on", "b": "two\nlines\n"})


@pytest.fixture(params=["stream", "ResourceList"])
def apply(request):
    """Runs `edit(resources, the first item)`, and gives the objects afterwards."""

    def run(edit):
        is_wrapped = request.param == "ResourceList"
        data = dump([resource_list([WEB]) if is_wrapped else WEB]).encode()
        objects = load(krm.run(lambda resources: edit(resources, resources.items[0]), data).output)
        return objects[0]["items"] if is_wrapped else objects

    return run


def test_false_and_zero_are_themselves(apply):
    def read(_, obj):
        size, paused = obj["spec"]["size"], obj["spec"]["paused"]
        assert (size == 0, size.integer(default=1), bool(size), size.exists) == (
            True,
            0,
            False,
            True,
        )
        assert (paused.boolean(default=True), paused.value, bool(paused)) == (False, False, False)
        assert obj["no"]["such"].integer(default=7) == 7
        assert [item.value for item in obj["spec"]["ids"]] == [1, 2, 3]
        assert (list(obj), len(obj["spec"]), len(obj["no"])) == (list(WEB), 3, 0)

    assert apply(read) == [WEB]


def test_native_values_are_written(apply):
    class Color(str, enum.Enum):  # noqa: UP042 - its str() is not its value
        RED = "red"

    def edit(_, obj):
        obj["spec"] = {"ids": obj["spec"]["ids"], "all": [3, 0.5, True, None, "3", Color.RED]}
        obj["a"]["b"]["c"] = False

    spec = {"ids": [1, 2, 3], "all": [3, 0.5, True, None, "3", "red"]}
    assert apply(edit) == [WEB | {"spec": spec, "a": {"b": {"c": False}}}]


def test_the_header_follows_every_kind_of_edit(apply):
    def edit(_, obj):
        obj.name, obj.namespace = "no", "123"
        assert obj["metadata"] == {"name": "no", "namespace": "123"}
        obj["kind"] = "Job"
        obj.namespace = ""
        assert (obj.kind, obj.name, obj.namespace) == ("Job", "no", "")
        obj.root.set(MAP)
        assert (obj.api_version, obj.name) == ("v1", "08")

    assert apply(edit) == [MAP]


def test_objects_are_added_and_removed(apply):
    def edit(resources, obj):
        resources.add(WEB).remove()
        resources.add(MAP, after=resources.add(MAP, after=obj)).name = "last"
        obj.remove()
        obj.remove()
        assert [item.name for item in resources.items] == ["08", "last"]

    assert apply(edit) == [MAP, MAP | {"metadata": {"name": "last"}}]


def test_deleting_in_a_loop_deletes_the_right_items(apply):
    def edit(_, obj):
        for item in obj["spec"]["ids"]:
            if item.integer() < 3:
                item.delete()
            else:
                item.set(4)
                assert item.changed("").path == ("spec", "ids", 0)

    assert apply(edit)[0]["spec"]["ids"] == [4]


def test_a_field_follows_its_item_through_nested_lists(apply):
    def edit(_, obj):
        obj["rows"] = [[1], [2, 3, 4]]
        last = obj.root.at("rows", 1, 2)
        del obj["rows"][1][0]
        del obj["rows"][0]
        last.set(5)

    assert apply(edit)[0]["rows"] == [[3, 5]]


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda _, obj: obj.labels.update(a="b"), "set_metadata"),
        (lambda resources, _: resources.items.append(MAP), "resources.add"),
        (lambda _, obj: obj.set_metadata("labels", "a", 1), "needs a string"),
        (lambda _, obj: obj["a"].set({1}), "cannot hold this set"),
        (lambda resources, _: resources, "returns only results"),
    ],
)
def test_a_mistake_is_not_lost_in_silence(apply, mistake, message):
    with pytest.raises(TypeError, match=message):
        apply(mistake)


@pytest.mark.parametrize("is_raised", [True, False])
def test_an_error_gives_the_items_back_as_they_were(is_raised):
    def function(resources):
        [obj] = resources.items
        obj.name = "other"
        resources.add(MAP)
        if is_raised:
            obj["spec"]["paused"].integer()
        yield obj["spec"]["paused"].result("error", "spec.paused must be an integer")

    with pytest.raises(krm.KrmError, match=r"spec\.paused must be an integer") as caught:
        krm.run(function, dump([resource_list([WEB])]).encode())
    [returned] = load(caught.value.output)
    assert returned["items"] == [WEB]
    assert [result["field"] for result in returned["results"]] == [{"path": "spec.paused"}]


def test_a_library_call_never_forks(monkeypatch):
    monkeypatch.setattr(os, "fork", lambda: pytest.fail("forked"))
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0, 1, 2, 3}, raising=False)
    data = ("---\n" + dump([MAP | {"text": "word " * 20_000}])).encode() * 40
    assert krm.run(lambda _: None, data).output == data
