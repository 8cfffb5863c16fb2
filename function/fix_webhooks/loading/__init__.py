"""Everything that reads or writes files, or runs another program."""
