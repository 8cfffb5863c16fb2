"""Compiles and runs CEL as nearly like the API server as the library allows.

Importing this imports the library.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import cel_expr_python.cel as cel

UNKNOWN = "_unknown"  # never bound, so it spreads as an error does: `false && _unknown` is false

_VARIABLES = ("object", "oldObject", "request", "namespaceObject", "authorizer", UNKNOWN)
_EXTENSIONS = ("optional", "strings", "sets", "lists", "two-var-comprehensions")
_FUNCTION_PREFIXES = ("format", "ip", "optional", "sets", "strings", "lists")  # as in format.uri()
_UNDECLARED = re.compile(r"undeclared reference to '\.?(\w+)")
_NO_OVERLOAD = re.compile(r"No matching overloads found : (?:\(\w+\)\.)?([a-zA-Z]+)\(")
_OF_THE_LIBRARY = ("Non-CEL value", "Iteration budget", "unsupported pattern", "_?._", "_[?_]")
READS_NULL = "it reads a field of null"


def _pattern(text: str) -> re.Pattern[str]:
    """The server uses RE2, whose named classes Python would misread."""
    if "[:" not in text:
        try:
            return re.compile(text, re.ASCII)
        except re.error:
            pass
    raise ValueError("unsupported pattern")


def _find_all(text: str, pattern: str) -> list[str]:
    return [found[0] for found in _pattern(pattern).finditer(text)]


def _method(name: str, on: list[cel.Type], gives: cel.Type, impl: Callable[..., Any]) -> Any:
    return cel.FunctionDecl(name, [cel.Overload(name, gives, on, is_member=True, impl=impl)])


@cache
def _environment() -> cel.Env:
    types = cel.Type
    texts, items = [types.STRING, types.STRING], [types.LIST]
    extensions = ", ".join(f"{{name: {name}}}" for name in _EXTENSIONS)
    return cel.NewEnv(
        config=cel.NewEnvConfigFromYaml(f"extensions: [{extensions}]"),
        variables=dict.fromkeys(_VARIABLES, types.DYN),
        functions=[  # Kubernetes' own, on plain values
            _method("find", texts, types.STRING, lambda *both: [*_find_all(*both), ""][0]),
            _method("findAll", texts, types.List(types.STRING), _find_all),
            _method("isSorted", items, types.BOOL, lambda found: found == sorted(found)),
            *(_method(each.__name__, items, types.DYN, each) for each in (sum, min, max)),
        ],
        options=cel.Options(enable_pratt_parser=True),
    )


@dataclass
class Failure:
    message: str
    is_certain: bool  # False where the API server may well have an answer


@dataclass
class Program:
    code: cel.Expression | None
    fault: str = ""  # why the API server would refuse it
    lacks: str = ""  # what it needs that the library does not have
    is_untyped: bool = False

    def run(self, variables: Mapping[str, Any]) -> bool | Failure:
        if self.code is None:
            return Failure(self.fault or self.lacks, is_certain=False)
        try:
            result = self.code.eval(data=variables)
            value = result.value()
        except RuntimeError as error:
            return Failure(f"cannot be evaluated here ({_first_line(error)})", is_certain=False)
        if isinstance(value, bool):
            return value
        if result.type() != cel.Type.ERROR:
            return Failure("does not give a boolean", is_certain=True)
        if self.lacks:
            return Failure(self.lacks, is_certain=False)
        if function := _NO_OVERLOAD.search(value):
            return Failure(_lacking(function[1]), is_certain=False)
        if any(sign in value for sign in _OF_THE_LIBRARY):
            return Failure("cannot be evaluated here", is_certain=False)
        if key := re.search(r'Key not found in map : "(.*)"', value):
            return Failure(f"no such key: {key[1]}", is_certain=True)
        is_null = "non-message type" in value
        return Failure(READS_NULL if is_null else _first_line(value), True)


@lru_cache(maxsize=4096)
def compiled(expression: str) -> Program:
    environment = _environment()
    try:
        code = environment.compile(expression)
    except RuntimeError as error:
        complaint = str(error)
    else:
        if code.return_type() in (cel.Type.BOOL, cel.Type.DYN):
            return Program(code, is_untyped=code.return_type() == cel.Type.DYN)
        return Program(None, fault="does not give a boolean")
    try:
        code = environment.compile(expression, disable_check=True)
    except RuntimeError as error:
        if re.search(r"limit exceeded|exceeds", line := _first_line(error)):  # its limits are lower
            return Program(None, lacks=f"cannot be evaluated here ({line})")
        return Program(None, fault=f"does not parse: {line}")
    # The server has more functions and a laxer checker, so only an unknown variable is a fault.
    undeclared = [name for name in _UNDECLARED.findall(complaint) if name not in _FUNCTION_PREFIXES]
    for name in undeclared:
        if not re.search(rf"\b{name}\s*\(", expression):
            return Program(None, fault=f"reads {name}, which does not exist")
    return Program(code, lacks=_lacking(undeclared[0]) if undeclared else "")


def _lacking(function: str) -> str:
    return f"calls {function}(), which only the API server can evaluate"


def _first_line(error: object) -> str:
    """Without the library's status code and its list of the tokens that it expected."""
    line = re.sub(r"^[A-Z_]+: (ERROR: <input>:\d+:\d+: )?(Syntax error: )?", "", str(error))
    return re.split(r"\n| expecting | \[[A-Z_]+\]$", line)[0]
