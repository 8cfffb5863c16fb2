"""The flags and the help."""

import argparse
from collections.abc import Callable

from .. import __version__

_DESCRIPTIONS = {
    "fix": """\
Merge duplicate admission webhook configurations, keep each webhook from
blocking its own pods, and delete placeholders that cause drift. A ResourceList
in gives a ResourceList out; other manifests give a YAML stream.

other commands, each with its own --help:
  fix-webhooks check      find deadlocks and other faults; changes nothing
  fix-webhooks explain    show what each webhook intercepts and what the fix does
  fix-webhooks drift      print ignore rules for Argo CD, Fleet or Flux
  fix-webhooks-helm       stand in for helm, and fix what `helm template` prints""",
    "check": "Find deadlocks and other faults in the manifests as given. Changes nothing.",
    "explain": "Show what each webhook intercepts, and what the fix will do and why.",
    "drift": "Print the narrowest ignore rules for the fields that change in the cluster.",
}
_EPILOG = """\
settings: selfExclusion=needed|always|never, skipWebhooks=GLOB,...,
  excludeNamespaces=NS,..., onConflict=error|first|last, promoteHooks=true,
  platform=generic|aks, check=true, files=PATH,...

exit codes: 0 done; 1 the manifests have an error; 2 wrong usage or settings"""


def _fix_flags(add: Callable[..., object]) -> None:
    add("--diff", action="store_true", help="print the changes instead of the manifests")


def _check_flags(add: Callable[..., object]) -> None:
    add("--format", choices=("text", "json", "sarif"), help="default: text")
    add("--fail-on", choices=("error", "warning"), help="exit 1 from this level (default: error)")


def _drift_flags(add: Callable[..., object]) -> None:
    add("--for", dest="tool", required=True, choices=("argocd", "argocd-cm", "fleet", "flux"))
    add("--into", metavar="FILE", help="add the rules to this file instead of printing them")
    add("--live", metavar="FILE", help="output of kubectl get -o yaml --show-managed-fields")
    add(
        "--trust",
        dest="trusted",
        action="append",
        metavar="MANAGER",
        help="with --live, also ignore what this field manager wrote",
    )


_OWN_FLAGS = {"fix": _fix_flags, "check": _check_flags, "drift": _drift_flags}


def parser_for(command: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="fix-webhooks" if command == "fix" else f"fix-webhooks {command}",
        description=_DESCRIPTIONS[command],
        epilog=_EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        argument_default=argparse.SUPPRESS,
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("paths", nargs="*", metavar="PATH", help="files or folders (default: standard input)")
    if command in _OWN_FLAGS:
        _OWN_FLAGS[command](add)
    add("--config", metavar="FILE", help="a FixWebhooks config or a ConfigMap")
    add("--set", dest="assignments", action="append", metavar="KEY=VALUE", help="one setting")
    add("-n", "--namespace", metavar="NS", help="the namespace of objects that name none")
    add("-q", "--quiet", action="store_true", help="print only errors on standard error")
    add("--version", action="version", version=f"fix-webhooks {__version__}")
    return parser


def parse_flags(command: str, arguments: list[str]) -> dict[str, object]:
    return vars(parser_for(command).parse_intermixed_args(arguments))
