"""One chart, served from 127.0.0.1."""

import contextlib
import functools
import hashlib
import http.server
import json
import ssl
import threading
from pathlib import Path

from .tools import succeed

MANIFEST_TYPE = "application/vnd.oci.image.manifest.v1+json"


class Handler(http.server.SimpleHTTPRequestHandler):
    def guess_type(self, path):
        return MANIFEST_TYPE if "/manifests/" in path else "application/octet-stream"

    def end_headers(self):
        if "/manifests/" in self.path:  # a tag is a link to the file named by its digest
            digest = Path(self.translate_path(self.path)).resolve().name
            self.send_header("Docker-Content-Digest", digest)
        super().end_headers()

    def log_message(self, *arguments):
        pass


@contextlib.contextmanager
def serving(folder, tls=None):
    handler = functools.partial(Handler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@contextlib.contextmanager
def chart_repository(chart, folder):
    succeed("helm", "package", chart, "--destination", folder)
    succeed("helm", "repo", "index", folder)
    with serving(folder) as host:
        yield f"http://{host}"


@contextlib.contextmanager
def oci_registry(chart, folder):
    """Yields the URL, and the certificate that a client must trust."""
    succeed("helm", "package", chart, "--destination", folder)
    repository = folder / "v2/charts" / chart.name

    def store(place, content, media_type):
        digest = f"sha256:{hashlib.sha256(content).hexdigest()}"
        (repository / place).mkdir(parents=True, exist_ok=True)
        (repository / place / digest).write_bytes(content)
        return {"mediaType": media_type, "digest": digest, "size": len(content)}

    config = json.dumps({"apiVersion": "v2", "name": chart.name, "version": "1.0.0"}).encode()
    archive = next(folder.glob("*.tgz")).read_bytes()
    manifest = {
        "schemaVersion": 2,
        "config": store("blobs", config, "application/vnd.cncf.helm.config.v1+json"),
        "layers": [store("blobs", archive, "application/vnd.cncf.helm.chart.content.v1.tar+gzip")],
    }
    digest = store("manifests", json.dumps(manifest).encode(), MANIFEST_TYPE)["digest"]
    (repository / "manifests/1.0.0").symlink_to(digest)

    certificate, key = folder / "tls.crt", folder / "tls.key"
    succeed(
        *("openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=registry"),
        *("-addext", "subjectAltName=IP:127.0.0.1", "-out", certificate, "-keyout", key),
    )
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with serving(folder, tls) as host:
        yield f"oci://{host}/charts", certificate
