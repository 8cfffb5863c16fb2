"""`fix-webhooks check`: the rules, and what applies them."""
