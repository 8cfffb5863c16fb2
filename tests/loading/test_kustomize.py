"""Kustomize's own flags, as `build` and the stand-in read them."""

import os

import pytest

from fix_webhooks.krm import UsageError
from fix_webhooks.loading.kustomize import BuildArguments

from ..support import command


@pytest.mark.parametrize("words", ["-o out", "-oout", "-o=out", "--output out", "--output=out"])
def test_each_spelling_of_the_output(words):
    parsed = BuildArguments.parse(["--enable-exec", *words.split(), "app"])
    assert parsed == BuildArguments(["app"], ["--enable-exec"], output="out")


def test_a_flags_value_is_no_folder_and_is_kept_as_it_is():
    flags = ["--load-restrictor", "None", "-e", "=a", "--helm-api-versions=v1"]
    assert BuildArguments.parse([*flags, "--", "-app"]) == BuildArguments(["-app"], flags)


def test_a_helm_command_with_a_folder_holds_from_any_directory():
    assert BuildArguments.parse(["--helm-command", "helm3"]).helm == "helm3"
    assert BuildArguments.parse(["--helm-command=./helm3"]).helm == os.path.abspath("helm3")


def test_a_missing_value():
    with pytest.raises(UsageError, match="--output needs a value"):
        BuildArguments.parse(["--output"])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["a", "--", "b"], "one folder"),
        (["a", "--", "-h"], "kustomize build --help"),
        (["a", "--set=files=b"], "build cannot use files"),
    ],
)
def test_wrong_usage(arguments, cause):
    done = command("build", *arguments)
    assert done.exit_code == 2 and cause in done.stderr
