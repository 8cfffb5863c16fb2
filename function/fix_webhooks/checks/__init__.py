"""The rules of `fix-webhooks check`. `rules.py` lists them; the other modules find the cases."""
