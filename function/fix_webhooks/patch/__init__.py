"""The fix as JSON patches, for hosts that run no plugin."""
