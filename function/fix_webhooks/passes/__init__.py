"""The edits. Each pass takes the install, yields results, and does no I/O."""
