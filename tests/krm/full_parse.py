"""Holds the lazy reader and the editor against PyYAML's parse of the whole text."""

import contextlib
import copy
import json
import random
import re
import zlib
from unittest import mock

import yaml

from fix_webhooks.krm import KrmError, Stream, folding
from fix_webhooks.krm.nodes import to_builtin, unfolded
from fix_webhooks.krm.scalars import resolve

from ..yaml_styles import TRICKY_TEXTS, random_value

NATIVE_SCALARS = [0, -1, 10**20, 0.5, 1.0, 1e-7, 1e22, False, True]
# Valid YAML that is refused on purpose.
REFUSALS = ("not a manifest", "a key is", "template", "second object", "<< needs", "must be a list")


class OutOfScope(Exception):
    """The two readers are not meant to agree on this."""


def value_of(node, depth=0):
    if depth > 40 or not node.tag.startswith("plain"):
        raise OutOfScope
    if isinstance(node, yaml.ScalarNode):
        return node.value if node.style else to_builtin(resolve(node.value))
    if isinstance(node, yaml.SequenceNode):
        return [value_of(item, depth + 1) for item in node.value]
    own, inherited = {}, {}
    for key, item in node.value:
        value = value_of(item, depth + 1)
        if not isinstance(key, yaml.ScalarNode) or key.end_mark.index > node.end_mark.index:
            raise OutOfScope
        if key.start_mark.index < node.start_mark.index or not key.tag.startswith("plain"):
            raise OutOfScope  # an alias or a tag as a key
        if key.value != "<<":
            own[key.value] = value
            continue
        if inherited:
            raise OutOfScope  # a second merge key
        for base in value if isinstance(value, list) else [value]:
            if key.style or not isinstance(base, dict) or own.keys() & base.keys():
                raise OutOfScope
            inherited = base | inherited
    return inherited | own


class Loader(yaml.CBaseLoader):
    def resolve(self, kind, value, implicit):
        return "plain"


def full_parse(data):
    """The objects of a stream, with the items of each list in the list's place."""

    def flatten(node):
        if isinstance(node, dict):
            kind = node.get("kind")
            if "items" not in node or not str(kind).endswith("List"):
                return [node]
            if kind != "List":
                raise OutOfScope
            node = node["items"]
        return [obj for item in node for obj in flatten(item)] if isinstance(node, list) else []

    # Kubernetes' reader ends the last line.
    text = data.decode("utf-8-sig") + ("" if data.endswith(b"\n") else "\n")
    text = re.sub("(?<![^\n\r\x85\u2028\u2029])---#", "--- #", text)
    if "!" in text and any(getattr(e, "tag", "") == "!" for e in yaml.parse(text, Loader)):
        raise OutOfScope  # Kubernetes reads `! null` as text, and PyYAML drops the tag
    return flatten([value_of(node) for node in yaml.compose_all(text, Loader)])


def check(data):
    """Returns whether the input was compared, and not just refused or out of scope."""
    with mock.patch.object(folding, "WORTH_FOLDING", 1):  # small inputs have small blocks
        compare(data)
    return compare(data)


def compare(data):
    try:
        stream = Stream(data)
    except KrmError as error:
        stream, message = None, str(error)
    try:
        expected = full_parse(data)
    except OutOfScope:
        return False
    except (yaml.YAMLError, UnicodeDecodeError) as error:
        is_tolerated = "duplicate anchor" in str(error) or b"Pulled: " in data
        is_tolerated |= b"\n\xef\xbb\xbf" in data or data.lstrip(b"\xef\xbb\xbf \t\r\n")[:1] == b"{"
        assert stream is None or is_tolerated or may_be_json_only(data), error
        return False
    if b"Pulled: " in data or b"\xef\xbb\xbf" in data[1:] or may_be_json_only(data):
        return False
    if stream is None:
        has_odd_directive = re.search(rb"[^\n]%|%(?!YAML 1.1\r?\n---)", data)
        assert has_odd_directive or any(refusal in message for refusal in REFUSALS), message
        return False

    headers = [(obj.kind, obj.name, obj.namespace, obj.api_version) for obj in stream.objects]
    try:
        assert same([obj.root.value for obj in stream.objects], expected)
    except KrmError as error:  # from a part that is parsed only now
        assert any(refusal in str(error) for refusal in REFUSALS), error
        return False
    for obj, header in zip(stream.objects, headers, strict=True):
        metadata = obj.node.get("metadata")
        metadata = metadata if isinstance(metadata, dict) else {}
        found = map(unfolded, (obj.node.get("kind"), *map(metadata.get, ("name", "namespace"))))
        assert header == tuple(map(as_text, (*found, obj.node.get("apiVersion"))))
    is_respelled = data.removeprefix(b"\xef\xbb\xbf").startswith(b"---#") or b"\\/" in data
    assert stream.render() == data or is_respelled or not expected
    check_edits(stream, expected, random.Random(zlib.crc32(data)))
    return True


def may_be_json_only(data):
    """JSON is read as JSON, where YAML would refuse or fold a character."""
    not_yaml = rb"(?i)\\ud|\x7f|\xc2[\x80-\x9f]|\xe2\x80[\xa8\xa9]|\xef\xbf"
    return re.search(rb'\{\s*"', data) and re.search(not_yaml, data)


def as_text(value):
    return "" if value is None or isinstance(value, (dict, list)) else str(value)


def check_edits(stream, expected, rng):
    for obj, mirror in zip(stream.objects, expected, strict=True):
        for _ in range(rng.randint(0, 3)):
            edit(obj.root, mirror, rng, stream.objects)
        if rng.random() < 0.2:
            edit_header(obj, mirror, rng)
    mirrors = dict(zip(stream.objects, expected, strict=True))
    for obj in list(mirrors):
        if rng.random() < 0.1:
            new = {"kind": "New", "spec": random_value(rng)}
            mirrors[added := stream.add(new, after=rng.choice([obj, None]))] = new
            edit(added.root, new, rng, [obj])
        if rng.random() < 0.15:
            obj.remove()
    kept = [obj for obj in stream.objects if not obj.is_removed]
    output = stream.render()
    with contextlib.suppress(OutOfScope):
        assert same(full_parse(output), [mirrors[obj] for obj in kept]), output


def same(left, right):
    """Python's own comparison takes true for 1."""
    return json.dumps(left, sort_keys=True) == json.dumps(right, sort_keys=True)


def edit_header(obj, mirror, rng):
    if isinstance(mirror.get("metadata"), dict):
        key, text = rng.choice(["name", "namespace"]), rng.choice(TRICKY_TEXTS)
        setattr(obj, key, text)
        assert getattr(obj, key) == text
        mirror["metadata"].pop(key, None)
        mirror["metadata"] |= {key: text} if text else {}


def edit(field, mirror, rng, objects):
    """Makes one random edit through the library, and the same one to plain data."""
    children = field.items() if isinstance(mirror, list) else [field[key] for key in mirror]
    children = [child for child in children if child.path not in [("kind",), ("items",)]]
    child = rng.choice(children) if children and rng.random() < 0.85 else None
    step = child.path[-1] if child is not None else None
    if step is not None and isinstance(mirror[step], (dict, list)) and rng.random() < 0.7:
        return edit(child, mirror[step], rng, objects)
    value = random_value(rng, 2) if rng.random() < 0.8 else rng.choice(NATIVE_SCALARS)
    plain = copy.deepcopy(value)
    donor = rng.choice(objects)
    if list(donor) and rng.random() < 0.3:  # a field brings its own text
        value = donor[rng.choice(list(donor))]
        plain = value.value
    if step is not None and rng.random() < 0.5 and len(field.path) + len(mirror) > 1:
        child.delete()
        del mirror[step]
    elif step is not None:
        child.set(value)
        mirror[step] = plain
    elif isinstance(mirror, dict):
        field["new"].set(value)
        mirror["new"] = plain
    else:
        field.append(value)
        mirror.append(plain)
    return None


def mutated(data, rng):
    pieces = [b"\n", b" ", b"- ", b"'", b'"', b"---\n", b"#", b": ", b"|\n", b"[", b"&x ", b"*x"]
    pieces += [b"\r", b"\t", b"? ", b"kind: Other\n", b"\xc2\x85", b"...\n", b"items:\n", b""]
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(data) + 1)
        at = data.rfind(b"\n", 0, at) + 1 if rng.random() < 0.4 else at
        data = data[:at] + rng.choice(pieces) + data[at + rng.choice([0, 0, 1, 2, 9]) :]
    return data
