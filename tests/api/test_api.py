"""The library, as docs/api.md shows it."""

import re
import subprocess
import sys

import pydantic
import pytest

from fix_webhooks import api
from fix_webhooks.settings import SettingValues

from ..support import (
    EXAMPLES,
    ROOT,
    command,
    configuration,
    dump,
    excluded,
    load,
    resource_list,
    webhook,
)

SENSOR = EXAMPLES / "transformer-files/rendered/sensor.yaml"


def test_the_example_in_the_docs_runs(monkeypatch, capsys):
    [code] = re.findall(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.DOTALL)
    monkeypatch.chdir(SENSOR.parent)
    exec(code, {})
    printed = capsys.readouterr().out
    assert "excluded namespace kube-system" in printed
    assert "self-deadlock True" in printed


def test_the_commands_print_what_the_calls_return():
    manifests = SENSOR.read_bytes()
    assert api.fix(manifests).output == command(stdin=manifests).stdout
    assert api.fix(manifests).diff() == command("--diff", stdin=manifests).stdout
    assert api.drift(manifests, tool="fleet").rules == []
    assert (
        api.patch(manifests, host="flux").output
        == command("patch", "--for=flux", stdin=manifests).stdout
    )


def test_settings_override_a_function_config_key_by_key():
    config = {"kind": "ConfigMap", "data": {"selfExclusion": "never", "excludeNamespaces": "a"}}
    request = dump([resource_list([configuration(webhook())], functionConfig=config)]).encode()
    [answer] = load(api.fix(request, api.Settings(excludeNamespaces=["b"])).output)
    assert excluded(answer["items"][0]["webhooks"][0]) == ["b"]


def test_settings_is_a_pydantic_model_with_the_defaults_of_a_run_without_it():
    assert issubclass(api.Settings, pydantic.BaseModel)
    assert dict(api.Settings()) == vars(SettingValues())
    with pytest.raises(pydantic.ValidationError):
        api.Settings(self_exclusion="sometimes")


def test_the_help_lists_each_setting():
    done = subprocess.run(
        [sys.executable, "-m", "fix_webhooks", "-h"], capture_output=True, text=True
    )
    assert [f for f in api.Settings.model_fields.values() if f"{f.alias}=" not in done.stdout] == []


@pytest.mark.parametrize("call", [api.fix, api.check, api.explain])
def test_an_error_is_raised_with_its_place(call):
    with pytest.raises(api.KrmError, match=r"a\.yaml:2: invalid YAML"):
        call([api.Source("a.yaml", b"a: b\nc: [\n")])
