"""Every module here is loaded. A rule is a function that `rule` decorates."""
