"""Third-party installs whose certificates are made at render time."""

import pytest

from ..real.tools import CORPUS
from ..support import findings, load, output

PAIRS = sorted(path.name for path in CORPUS.glob("second/*.yaml")) or ["the corpus is missing"]
SINGLES = ["aws-load-balancer-controller", "falcon-sensor-1.17.9", "falcon-sensor-1.27.1"]
ON = "--set=certificates=cert-manager"
CERTIFICATE_RULES = {
    *("bad-certificate", "certificate-reference", "missing-ca", "placeholder-ca"),
    *("rendered-certificate", "self-deadlock"),
}


def renders(name):
    return CORPUS / name, CORPUS / "second" / name


def rules(text):
    return {finding["tags"]["rule"] for finding in findings(stdin=text)}


@pytest.mark.parametrize("name", PAIRS)
def test_previous_gives_the_same_output(name, tmp_path):
    (one, two), last = renders(name), tmp_path / "last.yaml"
    last.write_bytes(b"")
    last.write_bytes(first := output(one, "--again", two, f"--set=previous={last}"))
    assert output(two, "--again", one, f"--set=previous={last}") == first


@pytest.mark.parametrize("name", PAIRS)
def test_cert_manager_gives_the_same_endpoints(name):
    def endpoints(one, two):
        kinds = ("WebhookConfiguration", "APIService", "Certificate", "Issuer")
        return [o for o in load(output(ON, one, "--again", two)) if o["kind"].endswith(kinds)]

    assert endpoints(*renders(name)) == endpoints(*reversed(renders(name)))


@pytest.mark.parametrize("name", [*PAIRS, *(f"{name}.yaml" for name in SINGLES)])
def test_cert_manager_leaves_no_key_and_nothing_to_do(name):
    original = (CORPUS / name).read_bytes()
    converted = output(ON, stdin=original)
    assert "rendered-certificate" in rules(original)
    assert rules(converted).isdisjoint(CERTIFICATE_RULES)
    assert output(ON, stdin=converted) == converted
