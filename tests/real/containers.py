"""Podman with runc, behind a `docker` command, and a base image that needs no registry."""

import os
import shutil
import sys
from pathlib import Path

from ..support import ROOT
from .tools import call, search_path, succeed, tool

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "fix-webhooks"
BASE = "localhost/fix-webhooks-base"


class Podman:
    def __init__(self, folder):
        prefix = Path(tool("podman")).parent.parent
        helpers = [str(prefix / path) for path in ("bin", "lib/podman", "libexec/podman")]
        (folder / "containers.conf").write_text(
            '[containers]\ndefault_ulimits = ["nofile=1024:1024", "nproc=1024:1024"]\n'
            '[engine]\nruntime = "runc"\ncgroup_manager = "cgroupfs"\nevents_logger = "none"\n'
            f'conmon_path = ["{tool("conmon")}"]\nhelper_binaries_dir = {helpers}\n'
            f'[engine.runtimes]\nrunc = ["{tool("runc")}"]\n'
        )
        (folder / "storage.conf").write_text(
            '[storage]\ndriver = "overlay"\n'
            f'graphroot = "{CACHE}/images"\nrunroot = "{CACHE}/run"\n'
        )
        self.policy = folder / "policy.json"
        self.policy.write_text('{"default": [{"type": "insecureAcceptAnything"}]}')
        docker = folder / "docker"
        docker.write_text(f'#!/bin/sh\nexec "{tool("podman")}" "$@"\n')
        docker.chmod(0o755)
        self.folder = folder
        self.env = {
            "CONTAINERS_CONF": str(folder / "containers.conf"),
            "CONTAINERS_STORAGE_CONF": str(folder / "storage.conf"),
            "PATH": search_path(folder),
        }

    def run(self, *arguments, **options):
        return succeed(
            "podman", "run", "--rm", "-i", "--network=none", *arguments, env=self.env, **options
        )

    def import_folder(self, folder, name):
        archive = self.folder / "image.tar"
        succeed("tar", "-C", folder, "-cf", archive, ".")
        path = "ENV PATH=/usr/local/bin:/usr/bin:/bin"
        flags = [f"--signature-policy={self.policy}", f"--change={path}"]
        succeed("podman", "import", *flags, archive, name, env=self.env)
        archive.unlink()

    def build_project(self, tag):
        """Builds the real Dockerfile on a Debian base, with this machine's network and CAs."""
        if call("podman", "image", "exists", BASE, env=self.env).returncode:
            root = self.folder / "base"
            packages = "--include=python3,python3-venv"
            succeed("debootstrap", "--variant=minbase", packages, "bookworm", root)
            # Like the public Python image, it has no bytecode for the standard library.
            for unneeded in [*root.glob("usr/lib/python3*/**/__pycache__"), root / "var/cache/apt"]:
                shutil.rmtree(unneeded)
            self.import_folder(root, BASE)
            shutil.rmtree(root)
        pip_config = self.folder / "pip.conf"
        settings = succeed(sys.executable, "-m", "pip", "config", "list").decode()
        index = [line.split(".", 1)[1] for line in settings.splitlines() if ".index-url=" in line]
        pip_config.write_text("\n".join(["[global]", "cert=/host-cas", *index]).replace("'", ""))
        succeed(
            *("buildah", "build", "--pull=never", "--network=host", f"--runtime={tool('runc')}"),
            *(f"--signature-policy={self.policy}", f"--build-arg=BASE={BASE}", f"--tag={tag}"),
            "--volume=/etc/ssl/certs/ca-certificates.crt:/host-cas:ro",
            f"--volume={pip_config}:/etc/pip.conf:ro",
            ROOT,
            env=self.env,
        )
        succeed("podman", "image", "prune", "--force", env=self.env)
