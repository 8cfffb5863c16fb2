"""The commands. Each module parses its flags, calls the API and prints."""
