"""Bounds on input, far above real use. docs/reference.md states them."""

MIB = 1024 * 1024

MAX_INPUT_BYTES = 256 * MIB
MAX_PARSED_VALUES = 4_000_000  # per document
MAX_ALIAS_EXPANSION = 16 * MIB  # characters that one document's aliases stand for
MAX_DEPTH = 1000  # libyaml enforces this one
