"""The local server of `play`."""
