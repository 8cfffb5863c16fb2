"""A merged hook exists whenever one of its copies did."""

import random

import pytest

from ..support import CASES, command, configuration, load, output, resource, webhook

HOOK, WEIGHT, POLICY = "helm.sh/hook", "helm.sh/hook-weight", "helm.sh/hook-delete-policy"
ARGO, WAVE = "argocd.argoproj.io/hook", "argocd.argoproj.io/sync-wave"


def copy(kind="ServiceAccount", name="a", labels=None, **fields):
    def with_annotations(annotations):
        obj = resource("v1", kind, name, **fields)
        obj["metadata"] |= {"annotations": annotations} | ({"labels": labels} if labels else {})
        return obj

    return with_annotations


account, job = copy(), copy("Job")


def survivor(objects, kind="ServiceAccount"):
    [kept] = [obj for obj in load(output(stdin=objects)) if obj["kind"] == kind]
    return kept["metadata"].get("annotations", {})


def case(name):
    return (CASES / f"merge/{name}.yaml").read_text()


def test_it_keeps_the_lowest_weight():
    kept = survivor(case("hook-weight"))
    assert (kept[HOOK], kept[WEIGHT]) == ("pre-install,post-install", "-5")


def test_it_keeps_the_earliest_event_and_still_lasts():
    kept = survivor(case("hook-event"))
    assert (kept[HOOK], kept[POLICY]) == ("pre-install,post-install", "before-hook-creation")


def test_no_weight_is_weight_zero():
    kept = survivor([account({HOOK: "pre-install"}), account({HOOK: "post-install", WEIGHT: "5"})])
    assert kept[WEIGHT] == "0"


def test_a_job_runs_at_every_event_and_can_be_made_again():
    lasting = job({HOOK: "post-install", POLICY: "hook-failed"})
    kept = survivor([lasting, job({HOOK: "pre-delete", POLICY: "hook-succeeded"})], "Job")
    assert kept == {HOOK: "post-install,pre-delete", POLICY: "hook-failed,before-hook-creation"}


def test_a_plain_job_does_not_swallow_a_hooks_run():
    done = command(stdin=[job({}), job({HOOK: "post-upgrade"})])
    assert len(load(done.stdout)) == 2
    assert "both stay" in done.stderr


def test_a_plain_copy_stays_a_hook_only_for_a_pre_install_job():
    copies = [account({}), account({HOOK: "pre-install", WEIGHT: "-1", POLICY: "hook-succeeded"})]
    assert survivor(copies) == {}
    assert survivor([*copies, job({HOOK: "pre-install"})]) == {HOOK: "pre-install", WEIGHT: "-1"}


def test_helms_events_carry_over_to_argo_cds_annotation():
    kept = survivor(
        [account({HOOK: "pre-install", WEIGHT: "-2"}), account({ARGO: "PostSync", WAVE: "3"})]
    )
    assert (kept[ARGO], kept[WAVE], kept[HOOK]) == ("PreSync,PostSync", "-2", "pre-install")


@pytest.mark.parametrize(
    "copies",
    [
        load(case("hook-annotations")),
        [copy(labels={"a": value})({HOOK: "pre-install"}) for value in "bc"],
    ],
    ids=["annotation", "label"],
)
def test_copies_with_two_values_for_one_key_both_stay(copies):
    done = command(stdin=copies)
    assert load(done.stdout) == copies
    assert "warning" in done.stderr


def test_a_key_that_only_one_copy_has_is_kept():
    kept = survivor([account({HOOK: "pre-install", "role": "a"}), account({HOOK: "post-install"})])
    assert kept["role"] == "a"


@pytest.mark.parametrize("flags", [[], ["--set=promoteHooks=true"]])
def test_a_skipped_copy_never_wins(flags):
    plain, _ = load(case("argo-skip"))
    assert load(output(*flags, stdin=case("argo-skip"))) == [plain]
    skipped = copy(data="other")({HOOK: "post-install", ARGO: "Skip"})
    assert survivor([account({HOOK: "pre-install"}), skipped]) == {HOOK: "pre-install"}


@pytest.mark.parametrize(
    ("annotations", "reason"),
    [
        ({HOOK: "post-install", ARGO: "Skip"}, "never applies"),
        ({HOOK: "post-install", ARGO: "PreSync"}, "pre-install Job"),
        ({HOOK: "pre-install,post-install"}, "pre-install Job"),
        ({HOOK: "post-install", POLICY: "hook-succeeded"}, "not meant to stay"),
    ],
)
def test_promote_hooks_says_why_it_leaves_one(annotations, reason):
    config = configuration(webhook(failurePolicy="Ignore"), annotations=annotations)
    done = command("--set=promoteHooks=true", stdin=[config])
    assert load(done.stdout) == [config]
    assert reason in done.stderr


@pytest.mark.parametrize("seed", range(100))
def test_it_exists_at_each_event_of_each_copy_no_later(seed):
    rng = random.Random(seed)
    events = ["pre-install", "post-install", "pre-upgrade", "pre-delete", "test"]
    make = rng.choice([account, job])
    copies = [
        {HOOK: rng.choice(events), WEIGHT: str(rng.randint(-3, 3))}
        | rng.choice([{}, {POLICY: "hook-succeeded"}])
        for _ in range(rng.randint(2, 4))
    ]
    kept = survivor(list(map(make, copies)), make({})["kind"])
    made_at = kept[HOOK].split(",")
    is_left = POLICY not in kept and make is account and set(made_at) & set(events[:3])
    for annotations in copies:
        assert annotations[HOOK] in made_at or (is_left and annotations[HOOK] in events[3:])
        assert int(kept[WEIGHT]) <= int(annotations[WEIGHT])
