"""Everything that reads files or runs helm."""
