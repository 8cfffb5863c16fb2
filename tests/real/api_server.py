"""etcd and kube-apiserver on 127.0.0.1.

With aggregator routing and no endpoints, the server dials nothing, and a fail-closed webhook
that matches a request gives an error that names it.
"""

import contextlib
import http.client
import json
import secrets
import socket
import ssl
import subprocess
import time

from .tools import succeed, tool

ADMISSION = "/apis/admissionregistration.k8s.io/v1"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(condition, what):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, f"timed out waiting for {what}"
        time.sleep(0.2)


def collection_of(obj):
    version = obj["apiVersion"]
    namespace = obj["metadata"].get("namespace")
    root = f"/apis/{version}" if "/" in version else f"/api/{version}"
    plural = f"{obj['kind'].lower().removesuffix('s')}s"
    return f"{root}{f'/namespaces/{namespace}' if namespace else ''}/{plural}"


def path_of(obj):
    return f"{collection_of(obj)}/{obj['metadata']['name']}"


class ApiServer:
    def __init__(self, folder):
        self.folder = folder
        self.port = free_port()
        self.token = secrets.token_hex()
        self.connection = None

    def request(self, method, path, body=None, content_type="application/json", user=None):
        if not self.connection:
            context = ssl.create_default_context(cafile=self.folder / "apiserver.crt")
            context.verify_flags &= ~ssl.VERIFY_X509_STRICT
            self.connection = http.client.HTTPSConnection("127.0.0.1", self.port, context=context)
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": content_type}
        headers |= {"Impersonate-User": user} if user else {}
        try:
            self.connection.request(method, path, body and json.dumps(body), headers)
            response = self.connection.getresponse()
            answer = response.read()
            return response.status, answer if path == "/readyz" else json.loads(answer)
        except OSError:
            self.connection = None
            raise

    def disconnect(self):
        """The server drops a connection that is idle while other tests run."""
        self.connection.close()
        self.connection = None

    def must(self, *arguments):
        status, answer = self.request(*arguments)
        assert status < 300, answer
        return answer

    def apply(self, obj, manager="git"):
        """A forced server-side apply, as Config Sync makes it."""
        path = f"{path_of(obj)}?fieldManager={manager}&force=true"
        return self.must("PATCH", path, obj, "application/apply-patch+yaml")

    def update(self, obj, change, manager):
        live = self.must("GET", path_of(obj))
        change(live)
        return self.must("PUT", f"{path_of(obj)}?fieldManager={manager}", live)

    def blocking_webhook(self, method, path, body=None):
        """The name of the webhook that a dry run of the request meets, or None."""
        status, answer = self.request(method, f"{path}?dryRun=All", body)
        _, found, rest = answer.get("message", "").partition('failed calling webhook "')
        assert found or status < 300, answer
        return rest.partition('"')[0] or None

    def fate(self, method, path, body=None, user=None):
        """`intercepted`, `spared`, or `failed` where a match condition gives an error."""
        is_exec = path.endswith("/exec")  # it has no dry run, and stops at a pod without a node
        query = "command=ls&stdout=true" if is_exec else "dryRun=All"
        status, answer = self.request(method, f"{path}?{query}", body, user=user)
        message = answer.get("message", "")
        if "failed calling webhook" in message:
            return "intercepted"
        if "resulted in error" in message:
            return "failed"
        assert status < 300 or (is_exec and "does not have a host" in message), answer
        return "spared"

    @contextlib.contextmanager
    def running_beside(self, program, *flags):
        """The controller manager or the scheduler. It listens on no port."""
        address = {"server": f"https://127.0.0.1:{self.port}"}
        address["certificate-authority"] = str(self.folder / "apiserver.crt")
        config = {
            "clusters": [{"name": "test", "cluster": address}],
            "users": [{"name": "test", "user": {"token": self.token}}],
            "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
            "current-context": "test",
        }
        path = self.folder / f"{program}.json"
        path.write_text(json.dumps({"apiVersion": "v1", "kind": "Config"} | config))
        command = [tool(program), f"--kubeconfig={path}", "--secure-port=0", "--leader-elect=false"]
        with (
            open(self.folder / f"{program}.log", "wb") as log,
            subprocess.Popen([*command, *flags], stdout=log, stderr=log) as process,
        ):
            try:
                yield
            finally:
                process.kill()

    def remove_webhooks(self):
        for kind in ("mutating", "validating"):
            self.must("DELETE", f"{ADMISSION}/{kind}webhookconfigurations")

    def is_ready(self):
        """The server exits if a webhook blocks the objects that it makes while it starts."""
        with contextlib.suppress(OSError):
            paths = "/readyz", "/api/v1/namespaces/default"
            return all(self.request("GET", path)[0] == 200 for path in paths)
        return False


@contextlib.contextmanager
def running(folder):
    server = ApiServer(folder)
    client, peer = (f"http://127.0.0.1:{free_port()}" for _ in range(2))
    (folder / "tokens").write_text(f"{server.token},test,test,system:masters\n")
    succeed("openssl", "genrsa", "-out", folder / "sa.key", "2048")
    etcd = {
        "data-dir": folder / "etcd",
        "listen-client-urls": client,
        "advertise-client-urls": client,
        "listen-peer-urls": peer,
        "initial-advertise-peer-urls": peer,
        "initial-cluster": f"default={peer}",
    }
    api = {
        "etcd-servers": client,
        "bind-address": "127.0.0.1",
        "advertise-address": "127.0.0.1",
        "secure-port": server.port,
        "cert-dir": folder,
        "endpoint-reconciler-type": "none",
        "service-cluster-ip-range": "10.96.0.0/24",
        "service-account-key-file": folder / "sa.key",
        "service-account-signing-key-file": folder / "sa.key",
        "service-account-issuer": "https://127.0.0.1",
        "token-auth-file": folder / "tokens",
        "authorization-mode": "RBAC",
        "disable-admission-plugins": "ServiceAccount",
        "enable-aggregator-routing": "true",
    }
    with contextlib.ExitStack() as stack:
        for name, flags in (("etcd", etcd), ("kube-apiserver", api)):
            log = stack.enter_context(open(folder / f"{name}.log", "wb"))
            command = [tool(name), *(f"--{flag}={value}" for flag, value in flags.items())]
            process = stack.enter_context(subprocess.Popen(command, stdout=log, stderr=log))
            stack.callback(process.kill)
        wait_for(server.is_ready, f"the API server, whose logs are in {folder}")
        yield server
