import copy
import json
import textwrap

import pytest

from ...pki import b64, chain, install, issue, only, secret, unb64, volume
from ...support import output, resource, webhook

OLD_CA, OLD_LEAF = chain()
OLD = install(OLD_CA, OLD_LEAF)


def fresh():
    return install(*chain())


@pytest.mark.parametrize("has_second_render", [True, False])
def test_the_last_certificates_are_kept(fix, has_second_render):
    outcome = fix(fresh(), previous=OLD, again=fresh() if has_second_render else None)
    assert outcome.objects == OLD
    assert ("--again" in outcome.stderr) != has_second_render


def test_a_first_run_keeps_the_render(fix):
    new = fresh()
    outcome = fix(new, previous=[], again=fresh())
    assert outcome.objects == new
    assert "is empty" in outcome.stderr and "differs" not in outcome.stderr


@pytest.mark.parametrize("style", ["'{}'", '"{}"', "{}", ">-\n    {}"])
def test_the_second_output_is_the_first_to_the_byte(tmp_path, style):
    def render():
        own = issue("own")
        key = textwrap.indent(own.key, " " * 8)
        data = f"data:\n  a.crt: {style.format(b64(own.crt))}\nstringData:\n    a.key: |-\n{key}"
        return f"apiVersion: v1\nkind: Secret\nmetadata: {{name: a}}\n{data}"

    (tmp_path / "last").write_text(first := render())
    assert output(f"--set=previous={tmp_path / 'last'}", stdin=render()).decode() == first


def test_a_second_run_over_the_output_changes_nothing(fix):
    outcome = fix(OLD, previous=OLD)
    assert outcome.objects == OLD and "changed" not in outcome.stderr


def test_live_secrets_are_enough_and_a_new_webhook_gets_the_old_ca(fix):
    def render():
        ca, leaf = chain()
        objects = install(ca, leaf)
        objects[0]["stringData"] = {k: unb64(v) for k, v in objects[0].pop("data").items()}
        del objects[0]["metadata"]["namespace"]
        objects[-1]["webhooks"].insert(0, webhook("new", ca=b64(ca.crt), rules=[]))
        return objects

    live = [{"apiVersion": "v1", "kind": "List", "items": OLD[:1]}]
    objects = fix(render(), previous=live, again=render()).objects
    assert objects[0]["stringData"]["tls.key"] == OLD_LEAF.key
    assert [w["clientConfig"]["caBundle"] for w in objects[-1]["webhooks"]] == [b64(OLD_CA.crt)] * 2


def with_files(**files):
    objects = copy.deepcopy(OLD)
    objects[0]["data"] |= {key.replace("_", "."): b64(text) for key, text in files.items()}
    return objects


AGED_CA = issue("guard-ca", is_ca=True, days=900, age=601)
REPLACED = {
    "is for other names": install(*chain("guard.test.svc")),
    "another subject": install(OLD_CA, issue("other", "guard.guard.svc", by=OLD_CA)),
    "data.tls.crt of Secret/guard-tls in guard has less than a third": install(*chain(age=201)),
    "data.ca.crt of Secret/guard-tls in guard has less than a third": install(
        AGED_CA, issue("guard", "guard.guard.svc", by=AGED_CA)
    ),
    "is not signed by the CA": with_files(ca_crt=chain()[0].crt),
    "would not be the key": with_files(tls_key=chain()[1].key),
    "tls.key of Secret/guard-tls in guard would not": with_files(tls_key="ENC[AES256_GCM]"),
    "nothing usable for data.tls.crt": with_files(tls_crt=""),
    "nothing usable for data.tls.crt of Secret/guard-tls in guard": install(
        OLD_CA, OLD_LEAF, namespace="test"
    ),
}


@pytest.mark.parametrize("reason", REPLACED)
def test_a_family_is_replaced_whole_and_with_the_reason(fix, reason):
    new = fresh()
    outcome = fix(new, previous=REPLACED[reason], again=fresh())
    assert outcome.objects == new
    assert reason in outcome.stderr and "LS0t" not in outcome.stderr


def test_just_over_a_third_is_enough(fix):
    old = install(*chain(age=199))
    assert fix(fresh(), previous=old, again=fresh()).objects == old


def test_each_family_is_judged_alone_and_nothing_else_is_kept(fix):
    def render(host, password):
        _, signing = chain()
        ca, leaf = chain(host)
        files = {"ca.crt": ca.crt, "a.crt": leaf.crt, "a.key": leaf.key}
        return [
            *install(*chain(password[0])),
            secret("db", files | {"pw": password, "jwt": signing.key}),
        ]

    old, new = render("db", "a-hunter2"), render("db", "b-hunter3")
    outcome = fix(new, previous=old, again=render("db", "b-hunter4"))
    assert outcome.objects[:-1] == new[:-1]
    others = {key: new[-1]["data"][key] for key in ("pw", "jwt")}
    assert outcome.objects[-1]["data"] == old[-1]["data"] | others
    assert "Secret/db: differs between two renders: data.pw, data.jwt" in outcome.stderr
    assert "hunter" not in outcome.stderr and b64("b-hunter3") not in outcome.stderr


def test_copies_within_other_text_follow(fix):
    def render(ca, leaf, level):
        data = {
            "yaml": f"level: {level}\nca: |\n{textwrap.indent(ca.crt, '  ')}",
            "json": json.dumps({"ca": ca.crt}),
            "kubeconfig": f"certificate-authority-data: {b64(ca.crt)}\n",
            "bundle": public.crt + ca.crt,
        }
        return [*install(ca, leaf), resource("v1", "ConfigMap", "a", "guard", data=data)]

    public = issue("public", is_ca=True)
    old = render(OLD_CA, OLD_LEAF, "info")
    outcome = fix(render(*chain(), "debug"), previous=old, again=render(*chain(), "debug"))
    assert outcome.objects == render(OLD_CA, OLD_LEAF, "debug")


def test_a_certificate_that_the_user_supplies_takes_effect(fix):
    own = fresh()
    outcome = fix(own, previous=OLD, again=own)
    assert outcome.objects == own and "the same in both renders" in outcome.stderr


def test_under_the_users_own_ca_the_certificate_stays_until_that_ca_changes(fix):
    def under(ca):
        return install(ca, issue("guard", "guard.guard.svc", by=ca))

    assert fix(under(OLD_CA), previous=OLD, again=under(OLD_CA)).objects == OLD
    ca, _ = chain()
    new = under(ca)
    assert fix(new, previous=OLD, again=under(ca)).objects == new


def test_one_render_keeps_neither_a_trust_store_nor_a_certificate_from_an_outside_ca(fix):
    def render():
        _, bought = chain("shop.example.com")
        trust = resource("v1", "ConfigMap", "trust", data={"ca": chain()[0].crt})
        return [trust, secret("shop", {"tls.crt": bought.crt, "tls.key": bought.key})]

    new = render()
    outcome = fix(new, previous=render())
    assert outcome.objects == new and "only --again can tell" in outcome.stderr


def test_a_diff_shows_no_key(fix):
    def render(ca, leaf, kind):
        return [*install(ca, leaf), resource("v1", kind, "copy", stringData={"k": leaf.key})]

    for kind in ("Secret", "ConfigMap"):
        ca, leaf = chain()
        outcome = fix(render(ca, leaf, kind), "--diff", previous=render(OLD_CA, OLD_LEAF, kind))
        shown = outcome.stdout.decode() + outcome.stderr
        assert outcome.exit_code == 0 and ("outside a Secret" in shown) == (kind != "Secret")
        for key in (leaf.key, OLD_LEAF.key):
            assert key.splitlines()[1] not in shown and b64(key)[60:100] not in shown


def test_with_cert_manager_it_keeps_the_other_families(fix):
    def render():
        peer = issue("peer", "peer")
        objects = install(*chain(), volumes=[volume("guard-tls"), volume("peer")])
        return [*objects, secret("peer", {"tls.crt": peer.crt, "tls.key": peer.key})]

    first = fix(render(), "--set=certificates=cert-manager", previous=[], again=render())
    second = fix(
        render(), "--set=certificates=cert-manager", previous=first.objects, again=render()
    )
    assert second.stdout == first.stdout and only(second.objects, "Secret", "peer")
