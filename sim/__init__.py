"""Plays games. Knows nothing of tables or charts."""
